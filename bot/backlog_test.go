package bot

import (
	"net"
	"testing"
	"testing/synctest"
	"time"
)

// scriptedConn gives so many bytes, after so long a wait.
type scriptedConn struct {
	net.Conn
	wait time.Duration
	n    int
}

func (c *scriptedConn) Read([]byte) (int, error) {
	time.Sleep(c.wait)
	return c.n, nil
}

func TestTheBacklogKnowsHowOldAFrameMayBe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const full, short = 100, 40
		var b backlog
		script := &scriptedConn{}
		conn := b.watch(script)
		for i, step := range []struct {
			busy, wait time.Duration
			n          int
			age        time.Duration
		}{
			{0, time.Minute, short, 0},
			{time.Second, 0, full, time.Second},
			{time.Second, 0, full, 2 * time.Second},
			{time.Second, 0, short, 3 * time.Second},
			{time.Millisecond, 0, full, time.Millisecond},
			{0, time.Minute, full, 0}, // The read before happened to take exactly all there was.
		} {
			time.Sleep(step.busy)
			script.wait, script.n = step.wait, step.n
			conn.Read(make([]byte, full))
			if age := time.Since(b.arrival()); age != step.age {
				t.Errorf("read %d may be %v old, want %v", i+1, age, step.age)
			}
		}
	})
}
