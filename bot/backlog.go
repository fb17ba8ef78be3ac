package bot

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// backlog knows when the frame that is being handled arrived. It needs no clock but the host's own.
//
// A busy bot falls behind with its frames. If they waited in the socket, or in
// Discord's end of it, an old interaction would pass for a new one. So the
// socket is always read at once, and what comes waits here with its time.
type backlog struct {
	latest atomic.Pointer[time.Time] // of the bytes that were last passed on

	// dropIfStale reports whether an interaction is too old to start, and if so counts it as dropped.
	dropIfStale func(arrived time.Time) bool
}

func (b *backlog) arrival() time.Time {
	if latest := b.latest.Load(); latest != nil {
		return *latest
	}
	return time.Now()
}

// dial opens a connection that keeps the backlog.
func (b *backlog) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return b.readAhead(conn), nil
}

// The backlog holds up to 8 MiB, which is more than the bot gets through in the time that a frame may wait.
const (
	chunkSize = 32 << 10
	maxChunks = 256
)

// chunk is what one read of the socket gave.
type chunk struct {
	buffer  [chunkSize]byte
	unread  []byte
	arrived time.Time
}

var spareChunks = sync.Pool{New: func() any { return new(chunk) }}

// readAheadConn is a connection whose reads have been made already.
type readAheadConn struct {
	net.Conn
	backlog *backlog
	chunks  chan *chunk
	current *chunk
	err     error // why chunks was closed

	closed    chan struct{}
	closeOnce sync.Once
}

func (b *backlog) readAhead(conn net.Conn) net.Conn {
	c := &readAheadConn{Conn: conn, backlog: b, chunks: make(chan *chunk, maxChunks), closed: make(chan struct{})}
	go c.fill()
	return c
}

func (c *readAheadConn) fill() {
	defer close(c.chunks)
	for c.err == nil {
		next := spareChunks.Get().(*chunk)
		n, err := c.Conn.Read(next.buffer[:])
		next.unread, next.arrived, c.err = next.buffer[:n], time.Now(), err
		select {
		case c.chunks <- next:
		case <-c.closed:
			c.err = net.ErrClosed
		}
	}
}

// Read gives all that came before a failure, and then that failure for good.
func (c *readAheadConn) Read(buffer []byte) (int, error) {
	for c.current == nil || len(c.current.unread) == 0 {
		if c.current != nil {
			spareChunks.Put(c.current)
		}
		c.current = <-c.chunks
		if c.current == nil {
			return 0, c.err
		}
		c.backlog.latest.Store(new(c.current.arrived))
	}
	n := copy(buffer, c.current.unread)
	c.current.unread = c.current.unread[n:]
	return n, nil
}

func (c *readAheadConn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return c.Conn.Close()
}
