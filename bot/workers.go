package bot

import (
	"context"
	"sync"
	"time"
)

const (
	maxJobs        = 4096 // This bounds memory. The intake turns work away long before.
	maxIdleWorkers = 256
	drainLimit     = 25 * time.Second // how long a shutdown waits for the work in flight
)

// workerPool runs each job at once, on a goroutine of its own. It keeps some of
// those, because growing a new stack for each roll is slow. It is safe for concurrent use.
type workerPool struct {
	jobs       chan func(context.Context) // has a job for each idle worker that has been spoken for
	jobContext context.Context
	cancelJobs context.CancelFunc
	running    sync.WaitGroup

	mu         sync.Mutex // guards the fields below
	idle       int
	unfinished int
	finishing  bool
}

func newWorkerPool() *workerPool {
	p := &workerPool{jobs: make(chan func(context.Context), maxIdleWorkers)}
	p.jobContext, p.cancelJobs = context.WithCancel(context.Background())
	return p
}

// submit starts a job, or reports false if the pool is full or finishing. It never waits for a job.
func (p *workerPool) submit(job func(context.Context)) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.finishing || p.unfinished == maxJobs {
		return false
	}
	p.unfinished++
	if p.idle == 0 {
		p.running.Go(func() { p.work(job) })
		return true
	}
	p.idle--
	p.jobs <- job
	return true
}

func (p *workerPool) work(job func(context.Context)) {
	for job != nil {
		job(p.jobContext)
		if !p.becomeIdle() {
			return
		}
		job = <-p.jobs
	}
}

// becomeIdle counts a job as finished, and reports whether its worker is worth keeping.
func (p *workerPool) becomeIdle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unfinished--
	if p.idle+len(p.jobs) >= maxIdleWorkers {
		return false
	}
	p.idle++
	return true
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
