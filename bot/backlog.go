package bot

import (
	"bytes"
	"io"
	"net"
	"sync"
	"time"
)

const (
	// maxBacklogBytes is more than the bot gets through in the time that an interaction may wait.
	maxBacklogBytes = 8 << 20

	// maxOnTicket bounds how many interactions have left the backlog and have yet to be dispatched.
	maxOnTicket = 64
)

// backlog holds what the relay has passed on until the session reads it. It is safe for concurrent use.
//
// A busy bot falls behind with its frames. If they waited in the socket, or in
// Discord's end of it, an old interaction would pass for a new one. So the
// relay reads the socket at once, and interactions wait here with their times.
type backlog struct {
	cloakroom *cloakroom

	mu      sync.Mutex
	changed sync.Cond
	waiting []waitingItem
	bytes   int
	idle    bool // The session has dealt with all that it took, and waits for more.
	closed  bool
}

// waitingItem is either an interaction, or bytes for the session to read as they are.
type waitingItem struct {
	interaction heldPayload
	verbatim    []byte
}

func (i waitingItem) size() int { return len(i.interaction.raw) + len(i.verbatim) }

func newBacklog(cloakroom *cloakroom) *backlog {
	b := &backlog{cloakroom: cloakroom}
	b.changed.L = &b.mu
	return b
}

// add waits only while the backlog is full.
func (b *backlog) add(item waitingItem) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.bytes >= maxBacklogBytes && !b.closed {
		b.changed.Wait()
	}
	if b.closed {
		return io.ErrClosedPipe
	}
	b.waiting, b.bytes = append(b.waiting, item), b.bytes+item.size()
	b.changed.Broadcast()
	return nil
}

// next waits for the session's next bytes. Interactions that have queued up together go on one ticket.
func (b *backlog) next() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.waiting) == 0 && !b.closed {
		b.idle = true
		b.changed.Broadcast()
		b.changed.Wait()
	}
	b.idle = false
	if b.closed {
		return nil, io.EOF
	}
	defer b.changed.Broadcast()
	if b.waiting[0].verbatim != nil {
		return b.shift().verbatim, nil
	}
	together := make([]heldPayload, 0, min(len(b.waiting), maxOnTicket))
	for len(together) < cap(together) && b.waiting[0].verbatim == nil {
		together = append(together, b.shift().interaction)
	}
	return shortTextFrame(b.cloakroom.checkIn(together)), nil
}

// shift takes the first item. The caller holds b.mu.
func (b *backlog) shift() waitingItem {
	first := b.waiting[0]
	b.waiting[0] = waitingItem{}
	b.waiting, b.bytes = b.waiting[1:], b.bytes-first.size()
	return first
}

// shortTextFrame makes a server's websocket frame of a text that has at most 125 bytes.
func shortTextFrame(text []byte) []byte {
	const finalText = 0x81
	return append([]byte{finalText, byte(len(text))}, text...)
}

// drain waits until the session has dispatched all that is waiting, or never will.
func (b *backlog) drain() {
	const patience = 5 * time.Second // No interaction may wait nearly as long, so a session that does is stuck.
	defer time.AfterFunc(patience, b.close).Stop()
	b.mu.Lock()
	defer b.mu.Unlock()
	for (len(b.waiting) > 0 || !b.idle) && !b.closed {
		b.changed.Wait()
	}
}

func (b *backlog) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.changed.Broadcast()
}

// pipe is net.Pipe, except that what goes to the session goes through the backlog.
func (b *backlog) pipe() (link, session net.Conn) {
	link, session = net.Pipe()
	return linkEnd{pipeEnd{link, b}}, &sessionEnd{pipeEnd: pipeEnd{session, b}}
}

type pipeEnd struct {
	net.Conn
	backlog *backlog
}

func (e pipeEnd) Close() error {
	e.backlog.close()
	return e.Conn.Close()
}

type linkEnd struct{ pipeEnd }

func (e linkEnd) Write(data []byte) (int, error) {
	if len(data) == 0 {
		return 0, nil
	}
	if err := e.backlog.add(waitingItem{verbatim: bytes.Clone(data)}); err != nil {
		return 0, err
	}
	return len(data), nil
}

type sessionEnd struct {
	pipeEnd
	unread []byte
}

func (e *sessionEnd) Read(buffer []byte) (n int, err error) {
	if len(e.unread) == 0 {
		e.unread, err = e.backlog.next()
	}
	n = copy(buffer, e.unread)
	e.unread = e.unread[n:]
	return n, err
}
