package bot

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// usualIntake is how many interactions may await their first response before
	// there is any record to go by. At a second's latency, that is 512 a second.
	usualIntake = 512
	leastIntake = 8

	// maxAwaitedBytes bounds the payloads of those interactions.
	maxAwaitedBytes = 16 << 20

	// maxIntakeWait leaves two of Discord's three seconds for the work and the reply.
	maxIntakeWait = time.Second

	// That much is for a burst. In a flood that lasts, a long queue only makes every answer late.
	// So the wait is short for floodMemory after anything is dropped, or many come too late.
	floodIntakeWait = 100 * time.Millisecond
	floodMemory     = 2 * time.Second

	intakeWindow = 250 * time.Millisecond

	// An interaction may expect to queue for this long, on top of Discord's own latency.
	queueAllowance = 300 * time.Millisecond

	// lateAfter is close enough to Discord's deadline to count as a warning.
	lateAfter = 2500 * time.Millisecond
)

// intake decides whether an interaction can still be answered in time, before
// any work is done on it. One that can't is dropped unrolled, which leaves the
// bot's whole strength for the rest. It is safe for concurrent use.
//
// It limits how many await their first response. The limit is as many as
// Discord has lately taken in the time that one may wait, so it rises with
// Discord's latency and not with the bot's own backlog. While first responses
// come late or not at all, the limit is cut further.
type intake struct {
	room      chan struct{} // wakes one who waits
	floodedAt atomic.Pointer[time.Time]

	mu           sync.Mutex
	awaited      int
	awaitedBytes int
	limit        int
	trust        float64       // the share of the limit that is used, up to 1
	perSecond    float64       // first responses that were on time
	latency      time.Duration // Discord's, at its quickest lately
	window       window
}

// window is the record of the first responses since the limit was last set.
type window struct {
	began        time.Time
	onTime, late int

	// These are the least that any spent at Discord, and from admission to the end.
	leastSending, leastInAll time.Duration
}

func newIntake() *intake {
	return &intake{room: make(chan struct{}, 1), limit: usualIntake, trust: 1, window: window{began: time.Now()}}
}

// admit reports whether to take on an interaction. If so, the caller must call
// settle once. It waits for room until the interaction is too old to start, so
// that a burst is answered whole.
func (in *intake) admit(bytes int, arrived time.Time) bool {
	for left := in.timeToStart(arrived); left > 0; left = in.timeToStart(arrived) {
		if in.tryAdmit(bytes) {
			return true
		}
		select {
		case <-in.room:
		case <-time.After(min(left, intakeWindow)):
		}
	}
	return false
}

// timeToStart is how much longer an interaction may wait. If that is nothing, the caller must drop it.
func (in *intake) timeToStart(arrived time.Time) time.Duration {
	now, maxWait := time.Now(), maxIntakeWait
	if floodedAt := in.floodedAt.Load(); floodedAt != nil && now.Sub(*floodedAt) < floodMemory {
		maxWait = floodIntakeWait
	}
	left := maxWait - now.Sub(arrived)
	if left <= 0 {
		in.floodedAt.Store(new(now))
	}
	return left
}

func (in *intake) tryAdmit(bytes int) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.review()
	if in.awaited >= in.limit || in.awaitedBytes+bytes > maxAwaitedBytes {
		return false
	}
	in.awaited, in.awaitedBytes = in.awaited+1, in.awaitedBytes+bytes
	return true
}

// timing is how long a first response took.
type timing struct {
	sinceArrival   time.Duration
	sinceAdmission time.Duration // zero for a deferral, which waits on purpose and tells of no backlog
	sending        time.Duration // zero if none was attempted
	expired        bool          // Discord said that it came too late
}

// settle says that an interaction has had its first response, or never will.
func (in *intake) settle(bytes int, took timing) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.awaited, in.awaitedBytes = in.awaited-1, in.awaitedBytes-bytes
	select {
	case in.room <- struct{}{}:
	default:
	}
	w := &in.window
	switch {
	case took.sending == 0:
	case took.sinceArrival > lateAfter || took.expired:
		w.late++
	default:
		w.onTime++
		w.leastSending = min(cmp.Or(w.leastSending, took.sending), took.sending)
		if took.sinceAdmission > 0 {
			w.leastInAll = min(cmp.Or(w.leastInAll, took.sinceAdmission), took.sinceAdmission)
		}
	}
}

// review sets the limit anew at the end of each window.
func (in *intake) review() {
	w := in.window
	length := time.Since(w.began)
	if length < intakeWindow {
		return
	}
	backlog := w.leastInAll - w.leastSending // If even the quickest had to queue, they all did.
	switch {
	case length > 2*responseDeadline: // Nothing has come for so long that the record says nothing of now.
		in.trust = 1
	case w.late*10 > w.onTime, backlog > 4*queueAllowance: // A few stuck requests among many say nothing of the rest.
		in.trust = max(in.trust/2, float64(leastIntake)/usualIntake)
	case w.onTime > 0 && backlog < queueAllowance:
		in.trust = min(in.trust*2, 1)
	}
	if w.late >= leastIntake && w.late*10 > w.onTime { // One late response on a quiet bot is no flood.
		in.floodedAt.Store(new(time.Now()))
	}
	in.perSecond = (in.perSecond + float64(w.onTime)/length.Seconds()) / 2
	in.latency = cmp.Or(w.leastSending, in.latency)
	mayWait := min(in.latency*3/2+queueAllowance, lateAfter)
	in.limit = int(in.trust * max(usualIntake, in.perSecond*mayWait.Seconds()))
	in.window = window{began: time.Now()}
}
