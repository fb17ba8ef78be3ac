package chat

import (
	"context"
	"runtime"
	"time"
)

// Lane is how much work a command is. Heavy kinds take turns, so that they hold
// up neither rolls nor each other.
type Lane int

const (
	Quick     Lane = iota
	Computing      // up to a fraction of a second of processor time
	Scanning       // reads a whole log
	Patient        // long, but mostly waiting
)

const maxWaitingInLane = 32

type lane struct {
	timeLimit         time.Duration
	admitted, running chan struct{} // nil if it takes no turns
}

func newLanes() map[Lane]lane {
	inTurns := func(timeLimit time.Duration) lane {
		running := max(1, runtime.GOMAXPROCS(0)/2)
		return lane{timeLimit, make(chan struct{}, running+maxWaitingInLane), make(chan struct{}, running)}
	}
	return map[Lane]lane{
		Quick: {timeLimit: 15 * time.Second}, Computing: inTurns(15 * time.Second),
		Scanning: inTurns(5 * time.Minute), Patient: {timeLimit: 5 * time.Minute},
	}
}

// run does one step of a handler, in its turn and within the time limit.
func (l lane) run(ctx context.Context, work step) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, l.timeLimit)
	defer cancel()
	if l.running == nil {
		return work(ctx)
	}
	busy := Refuse("I'm busy with other charts and exports. Try again in a moment; rolls still work.")
	select {
	case l.admitted <- struct{}{}:
		defer func() { <-l.admitted }()
	default:
		return Reply{}, busy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return work(ctx)
	case <-ctx.Done():
		return Reply{}, busy
	}
}
