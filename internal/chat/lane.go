package chat

import (
	"context"
	"runtime"
	"time"
)

// Lane is how much work a command is.
type Lane int

const (
	Quick     Lane = iota
	Computing      // up to a fraction of a second of processor time
	Scanning       // reads a whole log
	Patient        // long, but mostly waiting
)

func (l Lane) timeLimit() time.Duration {
	if l == Scanning || l == Patient {
		return 5 * time.Minute
	}
	return 15 * time.Second
}

const maxWaitingInLane = 32

// TakeTurns makes heavy commands queue, so that they hold up neither rolls nor
// the other heavy lane. A command gives up its turn while it waits for Discord.
func TakeTurns() Middleware {
	atOnce := max(1, runtime.GOMAXPROCS(0)/2)
	type queue struct{ admitted, running chan struct{} }
	queues := map[Lane]queue{}
	for _, lane := range []Lane{Computing, Scanning} {
		queues[lane] = queue{make(chan struct{}, atOnce+maxWaitingInLane), make(chan struct{}, atOnce)}
	}
	busy := Refuse("I'm busy with other charts and exports. Try again in a moment; rolls still work.")
	return func(next Flow) Flow {
		return func(ctx context.Context, x *Exchange) error {
			queue, heavy := queues[x.Needs.Lane]
			if !heavy {
				return next(ctx, x)
			}
			select {
			case queue.admitted <- struct{}{}:
				defer func() { <-queue.admitted }()
			default:
				return busy
			}
			select {
			case queue.running <- struct{}{}:
				defer func() { <-queue.running }()
			case <-ctx.Done():
				return busy
			}
			inTurn := *x
			inTurn.Send = func(reply Reply) error {
				<-queue.running
				<-queue.admitted
				defer func() {
					queue.admitted <- struct{}{}
					queue.running <- struct{}{}
				}()
				return x.Send(reply)
			}
			return next(ctx, &inTurn)
		}
	}
}
