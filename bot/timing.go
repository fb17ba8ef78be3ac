package bot

import (
	"context"
	"math/rand/v2"
	"time"
)

// timings holds the long waits in connecting to Discord, so that a test can shorten them.
//
// Tests of a whole connection can't use testing/synctest instead: discordgo's Close
// sleeps with the session's mutex held, and a wait for a mutex stops the simulated clock.
type timings struct {
	helloTimeout time.Duration // for the socket to open, and again for Hello to follow
	readyTimeout time.Duration // from Hello to READY or RESUMED

	identifyInterval time.Duration // Discord's least gap between identifies in one bucket of shards
	attemptRefill    time.Duration // for one failed identify to be allowed again

	firstBackoff time.Duration
	maxBackoff   time.Duration
}

var defaultTimings = timings{
	helloTimeout:     5 * time.Second,
	readyTimeout:     20 * time.Second,
	identifyInterval: 5 * time.Second,
	attemptRefill:    2 * time.Minute,
	firstBackoff:     time.Second,
	maxBackoff:       2 * time.Minute,
}

// backoff returns how long to wait after so many failures in a row. The wait doubles
// from firstBackoff to maxBackoff, and up to a quarter more is added at random.
func (t timings) backoff(failures int) time.Duration {
	if failures <= 0 {
		return 0
	}
	wait := min(t.firstBackoff<<min(failures-1, 10), t.maxBackoff)
	return wait + rand.N(wait/4)
}

// sleep waits for d to pass. It reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
