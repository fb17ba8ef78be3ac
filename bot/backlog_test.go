package bot

import (
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheBacklogKeepsTheOrderAndSharesTickets(t *testing.T) {
	var room cloakroom
	b := newBacklog(&room)
	link, session := b.pipe()
	sequence := int64(0)
	arrive := func(count int) {
		for range count {
			sequence++
			b.add(waitingItem{interaction: heldPayload{raw: []byte("{}"), sequence: sequence}})
		}
	}
	arrive(2)
	link.Write([]byte("RESUMED"))
	arrive(maxOnTicket + 1)
	var got []string
	var onTickets []int
	for range 4 {
		buffer := make([]byte, 125)
		n, _ := session.Read(buffer)
		got = append(got, string(buffer[:n]))
		if _, ticket, found := strings.Cut(string(buffer[:n-1]), `"d":`); found {
			onTickets = append(onTickets, len(room.claim([]byte(ticket))))
		}
	}
	want := []string{
		"\x81\x2d" + `{"t":"interaction_ticket","s":2,"op":0,"d":1}`, "RESUMED",
		"\x81\x2e" + `{"t":"interaction_ticket","s":66,"op":0,"d":2}`,
		"\x81\x2e" + `{"t":"interaction_ticket","s":67,"op":0,"d":3}`,
	}
	if !slices.Equal(got, want) || !slices.Equal(onTickets, []int{2, maxOnTicket, 1}) || b.bytes != 0 {
		t.Errorf("the session read %q, for %v interactions, and %d bytes are left", got, onTickets, b.bytes)
	}
}

func TestAFullBacklogWaitsForRoomOrForTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBacklog(new(cloakroom))
		link, session := b.pipe()
		outcomes := make(chan error, 3)
		go func() {
			for range cap(outcomes) {
				_, err := link.Write(make([]byte, maxBacklogBytes))
				outcomes <- err
			}
			b.drain()
		}()
		expectWrites := func(want int) {
			if synctest.Wait(); len(outcomes) != want {
				t.Fatalf("%d writes have ended, want %d", len(outcomes), want)
			}
		}
		expectWrites(1)
		session.Read(make([]byte, maxBacklogBytes))
		expectWrites(2)
		session.Close()
		expectWrites(3)
		if got := []error{<-outcomes, <-outcomes, <-outcomes}; !slices.Equal(got, []error{nil, nil, io.ErrClosedPipe}) {
			t.Errorf("the writes ended with %v", got)
		}
	})
}

func TestDrainingWaitsForTheLastTicketToBeDispatched(t *testing.T) {
	for dispatching, want := range map[time.Duration]time.Duration{time.Second: time.Second, time.Hour: 5 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			b, began := newBacklog(new(cloakroom)), time.Now()
			b.add(waitingItem{interaction: heldPayload{raw: []byte("{}")}})
			var session sync.WaitGroup
			session.Go(func() {
				b.next()
				time.Sleep(dispatching)
				b.next()
			})
			b.drain()
			if took := time.Since(began); took != want {
				t.Errorf("draining took %v of simulated time, want %v", took, want)
			}
			b.close()
			session.Wait()
		})
	}
}
