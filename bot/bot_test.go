package bot

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/segmentio/encoding/json"

	"wingit/internal/chat"
)

// identifiesInADay has shards identify as fast as the pacer allows, with the same outcome each time.
func identifiesInADay(t *testing.T, shards int, outcome handshake, remaining func(used int) int) int {
	var used atomic.Int32
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 24*time.Hour)
		defer cancel()
		p, _ := newPacer(ctx, func(context.Context) (info gatewayInfo, err error) {
			info.Limit.Remaining, info.Limit.ResetAfter, info.Limit.MaxConcurrency = remaining(int(used.Load())), time.Hour.Milliseconds(), 16
			return info, nil
		}, slog.New(slog.DiscardHandler))
		var group sync.WaitGroup
		for shard := range shards {
			group.Go(func() {
				for ctx.Err() == nil {
					if _, done, err := p.turn(ctx, shard); err == nil {
						used.Add(1)
						done(outcome)
					}
				}
			})
		}
		group.Wait()
	})
	return int(used.Load())
}

func TestUnderAThousandIdentifiesADay(t *testing.T) {
	for _, shards := range []int{1, 64} {
		// Even if Discord's own count never moves.
		if got := identifiesInADay(t, shards, notAccepted, func(int) int { return 1000 }); got < 100 || got > 730 {
			t.Errorf("%d shards, always refused: %d identifies", shards, got)
		}
	}
	if got := identifiesInADay(t, 1, accepted, func(used int) int { return 1000 - used }); got != 999 {
		t.Errorf("sessions that die at once: %d identifies", got)
	}
}

func TestSessionsThatDoNotLastAreSlowed(t *testing.T) {
	for _, lifetime := range []time.Duration{time.Second, time.Minute, time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			var c churn
			var wait time.Duration
			sessions := 0
			for start := time.Now(); time.Since(start) < 24*time.Hour; sessions++ {
				wait = c.next()
				time.Sleep(wait + lifetime)
			}
			if sessions > 740 || lifetime == time.Hour && wait > 0 {
				t.Errorf("lasting %v each: %d sessions in a day, the last after %v", lifetime, sessions, wait)
			}
		})
	}
}

func TestWorkInFlightIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		work, release := newWorkload(), make(chan struct{})
		var started atomic.Int32
		accepted := 0
		for range 10_000 {
			if work.start(func(context.Context) { started.Add(1); <-release }) {
				accepted++
			}
		}
		if synctest.Wait(); started.Load() != maxInFlight || accepted != maxInFlight+maxWaiting {
			t.Errorf("%d running of %d accepted", started.Load(), accepted)
		}
		close(release)
		if work.finish(); int(started.Load()) != accepted || work.start(nil) {
			t.Error("finish must run what was accepted, and take no more")
		}
	})
}

func TestRepeatsAreRememberedInBoundedMemory(t *testing.T) {
	work := newWorkload()
	for id := range snowflake(100_000) {
		if work.isRepeat(id) || !work.isRepeat(max(id-1000, 0)) {
			t.Fatalf("wrong at %d", id)
		}
	}
	if kept := len(work.newer) + len(work.older); kept > remembered {
		t.Errorf("%d IDs are kept", kept)
	}
}

func TestDecodingWhatDiscordMaySend(t *testing.T) {
	var in interaction
	err := json.Unmarshal([]byte(`{"id":"5","type":4,"guild_id":"6","channel_id":"7","channel":{"id":"7","type":0,"parent_id":null},"message":null,
		"member":{"nick":"\u202eAnn\n","user":{"id":"8","global_name":null},"roles":["9"],"permissions":"36893488147419103248"},
		"data":{"name":"odds","options":[{"name":"check","type":1,"options":[
			{"name":"level","type":4,"value":"","focused":true},{"name":"modifier","type":4,"value":-2},{"name":"ability","type":3,"value":"a\"\u00e9"}]}]}}`), &in)
	if err != nil {
		t.Fatal(err)
	}
	r := (&Bot{}).request(t.Context(), &in, time.Time{})
	if r.Command != "odds check" || r.Focused != "level" || r.Text("modifier") != "-2" || r.Text("ability") != `a"é` || in.Message != nil ||
		r.Place != (chat.Place{Kind: chat.Channel, Server: 6, Channel: 7}) ||
		r.User.Name != "Ann" || r.User.Roles[0] != 9 || !r.User.ManagesChannel || r.User.ManagesServer {
		t.Errorf("%+v", r)
	}
}
