package bot

import (
	"context"
	"net"
	"sync/atomic"
	"time"
)

// backlog knows how long what is read from a socket may have been waiting in
// it. A busy bot falls behind in reading the gateway, and would otherwise take
// an old interaction for a new one. It needs no clock but the host's own.
type backlog struct {
	oldest atomic.Pointer[time.Time] // nothing that was last read arrived before this
}

// arrival is the earliest that the frame being handled can have arrived.
func (b *backlog) arrival() time.Time {
	if oldest := b.oldest.Load(); oldest != nil {
		return *oldest
	}
	return time.Now()
}

// dial opens a connection that keeps the backlog up to date.
func (b *backlog) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return b.watch(conn), nil
}

func (b *backlog) watch(conn net.Conn) net.Conn {
	return &watchedConn{Conn: conn, backlog: b, emptyAt: time.Now()}
}

type watchedConn struct {
	net.Conn
	backlog *backlog
	emptyAt time.Time // when the socket last had nothing in it
}

// Read learns that the socket is empty in two ways: it has to wait, or it gets less than it asked for.
func (c *watchedConn) Read(buffer []byte) (int, error) {
	const surelyWaited = 20 * time.Millisecond
	began := time.Now()
	n, err := c.Conn.Read(buffer)
	now := time.Now()
	if now.Sub(began) > surelyWaited {
		c.emptyAt = now
	}
	c.backlog.oldest.Store(new(c.emptyAt))
	if n < len(buffer) {
		c.emptyAt = now
	}
	return n, err
}
