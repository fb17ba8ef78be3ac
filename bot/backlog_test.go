package bot

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheBacklogKnowsWhenEachFrameArrived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b backlog
		discord, socket := net.Pipe()
		conn := b.readAhead(socket)
		defer conn.Close()
		for _, frame := range []string{"first", "later"} { // A pipe takes nothing until it is read.
			discord.Write([]byte(frame))
			time.Sleep(time.Second)
		}
		discord.Close()
		for _, want := range []struct {
			text string
			age  time.Duration
		}{{"fir", 2 * time.Second}, {"st", 2 * time.Second}, {"lat", time.Second}, {"er", time.Second}} {
			buffer := make([]byte, 3)
			n, err := conn.Read(buffer)
			if age := time.Since(b.arrival()); err != nil || string(buffer[:n]) != want.text || age != want.age {
				t.Errorf("read %q, %v old, with the error %v; want %+v", buffer[:n], age, err, want)
			}
		}
		if _, err := conn.Read(make([]byte, 1)); err != io.EOF {
			t.Errorf("the end was %v", err)
		}
	})
}

func TestClosingEndsAFullBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		discord, socket := net.Pipe()
		conn := new(backlog).readAhead(socket)
		for range maxChunks + 1 {
			discord.Write([]byte("x"))
		}
		conn.Close()
		synctest.Wait()
		if held, err := io.ReadAll(conn); len(held) != maxChunks || err != net.ErrClosed {
			t.Errorf("%d bytes were held, and then came %v", len(held), err)
		}
	})
}
