package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"wingit/bot/discordtest"
)

type misdeed func(*discordtest.Link)

func frames(texts ...string) misdeed {
	return func(link *discordtest.Link) {
		for _, text := range texts {
			link.Send([]byte(text))
		}
	}
}

func closing(code int) misdeed { return func(link *discordtest.Link) { link.Close(code) } }

var (
	op7, op9, op9Resumable = frames(`{"op":7,"d":null}`), frames(`{"op":9,"d":false}`), frames(`{"op":9,"d":true}`)
	drop, silence          = misdeed((*discordtest.Link).Drop), frames()
)

// once does a misdeed in place of the fake's next answer at a stage.
func (w *world) once(at discordtest.Stage, do misdeed) {
	var done atomic.Bool
	w.Script(func(stage discordtest.Stage, link *discordtest.Link) bool {
		if stage != at || done.Swap(true) {
			return false
		}
		do(link)
		return true
	})
}

func TestTheBotAnswersAgainAfter(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		now        misdeed
		stage      discordtest.Stage // of the next connection
		then       misdeed
		identifies int
	}{
		"a dropped link":       {now: drop, identifies: 1},
		"close 4000":           {now: closing(4000), identifies: 1},
		"close 1001":           {now: closing(1001), identifies: 1},
		"close 4007":           {now: closing(4007), identifies: 2},
		"close 4009":           {now: closing(4009), identifies: 2},
		"op 7":                 {now: op7, identifies: 1},
		"op 9":                 {now: op9, identifies: 2},
		"a resumable op 9":     {now: op9Resumable, identifies: 1},
		"nonsense":             {now: frames("null", "[", `{"op":99}`, `{"op":7}`), identifies: 1},
		"op 7 before Hello":    {drop, discordtest.BeforeHello, op7, 1},
		"a silent socket":      {drop, discordtest.BeforeHello, silence, 1},
		"op 7 to a resume":     {drop, discordtest.OnResume, op7, 1},
		"op 9 to a resume":     {drop, discordtest.OnResume, op9, 2},
		"op 7 to an identify":  {op9, discordtest.OnIdentify, op7, 3},
		"op 11 and then op 7":  {drop, discordtest.OnResume, frames(`{"op":11}`, `{"op":7}`), 1},
		"silence for a resume": {drop, discordtest.OnResume, silence, 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := ordinaryWorld(t)
			p := w.start()
			if c.then != nil {
				w.once(c.stage, c.then)
			}
			c.now(w.Links()[0])
			p.awaitConnections(2)
			w.faces(w.do(ann, table, "/roll dice:d6"))
			if got := len(w.Identifies()); got != c.identifies {
				t.Errorf("%d identifies, want %d", got, c.identifies)
			}
		})
	}
}

func TestOp7BeforeTheFirstHello(t *testing.T) {
	w := ordinaryWorld(t)
	w.once(discordtest.BeforeHello, op7)
	w.start()
	w.faces(w.do(ann, table, "/roll dice:d6"))
}

func TestARollMadeWhileTheLinkIsDownIsReplayed(t *testing.T) {
	w := ordinaryWorld(t)
	w.start()
	missed := w.Slash(ann, table, "/roll dice:d6")
	w.Script(func(stage discordtest.Stage, _ *discordtest.Link) bool {
		if stage == discordtest.BeforeHello {
			missed.Send()
		}
		return false
	})
	drop(w.Links()[0])
	w.faces(w.await(missed, 1))
}

func TestLostHeartbeatACKsResume(t *testing.T) {
	t.Parallel()
	w := newWorld(t, discordtest.Options{Heartbeat: time.Second})
	p := w.start()
	zombie := w.Links()[0]
	w.Script(func(_ discordtest.Stage, link *discordtest.Link) bool { return link == zombie })
	p.awaitConnections(2)
	w.faces(w.do(ann, table, "/roll dice:d6"))
	if len(w.Identifies()) != 1 {
		t.Error("the session was not resumed")
	}
}

func TestFatalCloseCodesStopTheProcess(t *testing.T) {
	t.Parallel()
	for _, code := range []int{4004, 4010, 4011, 4012, 4013, 4014} {
		for _, atOnce := range []bool{true, false} {
			w := newWorld(t, discordtest.Options{})
			if atOnce {
				w.once(discordtest.OnIdentify, closing(code))
			}
			p := w.launch(nil)
			if !atOnce {
				p.awaitConnections(1)
				w.Links()[0].Close(code)
			}
			if p.exitCode() != 1 || !strings.Contains(p.log.String(), fmt.Sprint("wingit: the gateway closed with code ", code, ": ")) || len(w.Identifies()) != 1 {
				t.Errorf("code %d: exit %d after %d identifies", code, p.exitCode(), len(w.Identifies()))
			}
		}
	}
}

func TestAWrongTokenGivesOneLine(t *testing.T) {
	p := ordinaryWorld(t).launch([]string{"DISCORD_TOKEN=wrong.secret"})
	if p.exitCode() != 1 || !strings.HasPrefix(p.log.String(), "wingit: DISCORD_TOKEN was refused") || strings.Count(p.log.String(), "\n") != 1 || strings.Contains(p.log.String(), "secret") {
		t.Errorf("exit %d", p.exitCode())
	}
}

func TestStartingWhileDiscordIsDown(t *testing.T) {
	w := ordinaryWorld(t)
	w.Intercept(func(response http.ResponseWriter, _ *http.Request, _ http.Handler) {
		response.WriteHeader(http.StatusBadGateway)
	})
	p := w.launch(nil)
	w.eventually("a warning", func() bool { return strings.Contains(p.log.String(), "can't reach Discord") })
	w.Intercept(nil)
	p.awaitConnections(1)
}

// The limit for a whole day is tested on the pacer, with a simulated clock.
func TestAGatewayThatRefusesEveryIdentify(t *testing.T) {
	t.Parallel()
	limits := map[*world]int{
		newWorld(t, discordtest.Options{}):                               10,
		newWorld(t, discordtest.Options{Shards: 32, MaxConcurrency: 16}): 10,
		newWorld(t, discordtest.Options{SessionStarts: 3}):               2,
	}
	for w := range limits {
		w.Script(func(stage discordtest.Stage, link *discordtest.Link) bool {
			if stage == discordtest.OnIdentify {
				op9(link)
			}
			return stage == discordtest.OnIdentify
		})
		w.launch(nil)
	}
	time.Sleep(30 * time.Second)
	for w, limit := range limits {
		if got := len(w.Identifies()); got < 2 || got > limit {
			t.Errorf("%d identifies in 30 seconds, want 2 to %d", got, limit)
		}
	}
}

func TestShards(t *testing.T) {
	t.Parallel()
	for name, processes := range map[string][][]string{
		"in one process": {nil},
		"split":          {{"SHARD_COUNT=4", "SHARD_IDS=0,2"}, {"SHARD_COUNT=4", "SHARD_IDS=1,3"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, discordtest.Options{Shards: 4, MaxConcurrency: 2})
			var running []*process
			for _, env := range processes {
				running = append(running, w.start(env...))
			}
			for _, p := range running {
				p.awaitConnections(4 / len(running))
			}
			for shard := range int64(4) {
				w.faces(w.do(ann, discordtest.Place{Guild: id + shard<<22, Channel: id + shard}, "/roll dice:d6"))
			}
			identifies := w.Identifies()
			slices.SortFunc(identifies, func(a, b discordtest.Identify) int { return a.Shard - b.Shard })
			for bucket := range 2 {
				if gap := identifies[bucket].Time.Sub(identifies[bucket+2].Time).Abs(); gap < 5*time.Second || len(identifies) != 4 {
					t.Errorf("bucket %d identified twice within %v; %d identifies in all", bucket, gap, len(identifies))
				}
			}
		})
	}
}
