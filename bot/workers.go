package bot

import (
	"context"
	"sync"
	"time"
)

const (
	maxInFlight = 256
	maxWaiting  = 4096             // A longer queue could not be answered within Discord's deadline.
	drainLimit  = 25 * time.Second // how long a shutdown waits for the work in flight
)

// workerPool runs up to maxInFlight jobs at once, and queues up to maxWaiting more.
// It keeps its goroutines, because growing a new stack for each roll is slow.
// It is safe for concurrent use.
type workerPool struct {
	jobs       chan func(context.Context)
	jobContext context.Context
	cancelJobs context.CancelFunc
	running    sync.WaitGroup

	mu         sync.Mutex // guards the fields below
	workers    int
	unfinished int // jobs that are running or queued
	finishing  bool
}

func newWorkerPool() *workerPool {
	p := &workerPool{jobs: make(chan func(context.Context), maxInFlight+maxWaiting)}
	p.jobContext, p.cancelJobs = context.WithCancel(context.Background())
	return p
}

// submit queues a job, or reports false if the pool is full or finishing. It never blocks.
func (p *workerPool) submit(job func(context.Context)) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.finishing || p.unfinished == cap(p.jobs) {
		return false
	}
	p.unfinished++
	if p.workers < min(p.unfinished, maxInFlight) {
		p.workers++
		p.running.Go(p.work)
	}
	p.jobs <- job
	return true
}

func (p *workerPool) work() {
	for job := range p.jobs {
		job(p.jobContext)
		p.mu.Lock()
		p.unfinished--
		p.mu.Unlock()
	}
}

// finish takes no more jobs and waits for the rest. After drainLimit it cancels their context.
func (p *workerPool) finish() {
	p.mu.Lock()
	p.finishing = true
	close(p.jobs)
	p.mu.Unlock()
	timer := time.AfterFunc(drainLimit, p.cancelJobs)
	defer timer.Stop()
	p.running.Wait()
}
