package redraw

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"wingit/internal/chat"
)

// Each press adds one to a count that a message shows. Updates take a random time there, and another back.
func TestTheMessageEndsCurrentAfterFewRequests(t *testing.T) {
	const presses = 100
	for seed := range uint64(60) {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			var showing chat.Markdown
			var count, requests atomic.Int32
			random := rand.New(rand.NewPCG(seed, 0))
			pause := func(most time.Duration) {
				mu.Lock()
				d := time.Duration(random.Int64N(int64(most) + 1))
				mu.Unlock()
				time.Sleep(d)
			}
			processes := make([]Tracker, 1+seed%2)
			draw := func(context.Context) (chat.Message, error) {
				defer pause(time.Millisecond)
				return chat.Message{To: chat.Update, Body: chat.Format("%d", count.Load())}, nil
			}
			press := chat.WithoutOptions(func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
				count.Add(1)
				return processes[int(r.ID)%len(processes)].Redraw(ctx, 7, draw)
			})
			router := chat.NewRouter(chat.Routes{Commands: []chat.Command{{Name: "press", Run: press}}}, slog.Default())
			var players sync.WaitGroup
			for n := range chat.InteractionID(presses) {
				players.Go(func() {
					router.Handle(t.Context(), &chat.Request{ID: n, Kind: chat.Slash, Command: "press", Place: chat.Place{Kind: chat.Channel}}, func(reply chat.Reply) error {
						requests.Add(1)
						pause(200 * time.Millisecond)
						mu.Lock()
						showing = reply.Messages[0].Body
						mu.Unlock()
						pause(200 * time.Millisecond)
						return nil
					})
				})
				pause([]time.Duration{0, 200 * time.Millisecond, time.Second}[seed%3])
			}
			players.Wait()
			if showing != "100" || requests.Load() > 2*presses || len(processes[0].underWay) > 0 {
				t.Errorf("seed %d: the message shows %s after %d requests", seed, showing, requests.Load())
			}
		})
	}
}
