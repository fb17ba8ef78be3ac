package bot

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	helloTimeout = 5 * time.Second
	readyTimeout = 20 * time.Second
	writeTimeout = 5 * time.Second

	closeToResume = 4000 // any code but 1000 and 1001 keeps the session

	// rawInteraction is the name under which the session dispatches interactions. Not
	// knowing it, the session skips its own decoding, which is slow and goes unused.
	rawInteraction = "interaction_create"
)

type opcode int

const (
	opDispatch       opcode = 0
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opHeartbeatACK   opcode = 11
)

var (
	errReconnect      = errors.New("asked to reconnect")
	errInvalidSession = errors.New("the session is not valid")
)

// link is one connection, relayed between Discord and a discordgo session
// through a pipe in memory. Left to itself, discordgo deadlocks on an early op 7
// or 11, answers op 9 with a storm of identifies, waits for ever on a silent
// socket, hides close codes, ignores the resume URL, and ends the session when
// it means to resume. Behind a link, every one of those is a plain dropped connection.
type link struct {
	ready     chan struct{} // closed at READY or RESUMED
	resumeURL string        // set before ready, by READY

	ended chan struct{}
	got   handshake // these two are set before ended
	err   error
}

// openLink connects session to the gateway at address, and returns without waiting for READY.
func openLink(ctx context.Context, address string, session *discordgo.Session) *link {
	l := &link{ready: make(chan struct{}), ended: make(chan struct{})}
	go func() {
		defer close(l.ended)
		l.err = l.run(ctx, address, session)
	}()
	return l
}

func (l *link) run(ctx context.Context, address string, session *discordgo.Session) error {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: helloTimeout, ReadBufferSize: 32 << 10}
	discord, _, err := dialer.DialContext(ctx, strings.TrimRight(address, "/")+"/?v="+apiVersion+"&encoding=json", nil)
	if err != nil {
		return err
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	hangUp := func(code int) {
		discord.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
		discord.Close()
	}
	defer hangUp(closeToResume)
	defer context.AfterFunc(ctx, func() { hangUp(websocket.CloseNormalClosure) })()
	discord.SetCloseHandler(func(int, string) error { return nil }) // an echoed 1001 would end the session

	near, far := net.Pipe()
	defer near.Close()
	session.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return far, nil }}
	helpers.Go(func() {
		if session.Open() != nil {
			far.Close()
		}
	})
	inner, err := acceptWebsocket(near)
	if err != nil {
		return err
	}
	helpers.Go(func() {
		for {
			kind, frame, err := inner.ReadMessage()
			if err != nil {
				hangUp(closeToResume)
				return
			}
			// After a failed write, the reader still has the close code to find.
			discord.SetWriteDeadline(time.Now().Add(writeTimeout))
			discord.WriteMessage(kind, frame)
		}
	})
	return l.relay(discord, inner)
}

type gatewayFrame struct {
	Op   opcode          `json:"op"`
	Type string          `json:"t"`
	Data json.RawMessage `json:"d"`
}

// relay passes on what the session can safely be given, until the connection must end.
func (l *link) relay(discord, inner *websocket.Conn) error {
	const largestControlFrame = 256
	var heartbeat time.Duration
	var buffer bytes.Buffer
	dispatched := false
	discord.SetReadDeadline(time.Now().Add(helloTimeout))
	for {
		_, reader, err := discord.NextReader()
		if buffer.Reset(); err == nil {
			_, err = buffer.ReadFrom(reader)
		}
		if err != nil {
			return err
		}
		var frame gatewayFrame
		if l.got != accepted || buffer.Len() <= largestControlFrame {
			if json.Unmarshal(buffer.Bytes(), &frame) != nil || frame.Op == opDispatch && frame.Type == "" {
				continue
			}
		}
		var fields struct {
			Heartbeat float64 `json:"heartbeat_interval"`
			ResumeURL string  `json:"resume_gateway_url"`
		}
		if l.got != accepted {
			json.Unmarshal(frame.Data, &fields) // most frames have neither
		}
		switch {
		case frame.Op == opInvalidSession && string(frame.Data) != "true":
			return errInvalidSession
		case frame.Op == opReconnect, frame.Op == opInvalidSession:
			return errReconnect
		case l.got == notSent && (frame.Op != opHello || fields.Heartbeat < 1):
			return fmt.Errorf("op %d came in place of Hello", frame.Op)
		case l.got == notSent:
			l.got, heartbeat = notAccepted, time.Duration(fields.Heartbeat)*time.Millisecond
			discord.SetReadDeadline(time.Now().Add(readyTimeout))
		case frame.Op == opHeartbeatACK && !dispatched:
			continue
		case frame.Op == opDispatch && l.got != accepted && (frame.Type == "READY" || frame.Type == "RESUMED"):
			l.got, l.resumeURL = accepted, fields.ResumeURL
			close(l.ready)
			fallthrough
		case frame.Op == opHeartbeatACK && l.got == accepted:
			// By then the next heartbeat has gone a whole interval without its ACK.
			discord.SetReadDeadline(time.Now().Add(2 * heartbeat))
		}
		dispatched = dispatched || frame.Op == opDispatch
		if i := bytes.Index(buffer.Bytes(), []byte(`"t":"INTERACTION_CREATE"`)); i >= 0 {
			copy(buffer.Bytes()[i:], `"t":"`+rawInteraction)
		}
		if err := inner.WriteMessage(websocket.TextMessage, buffer.Bytes()); err != nil {
			return err
		}
	}
}

// acceptWebsocket plays the server's part in the session's opening handshake.
func acceptWebsocket(conn net.Conn) (*websocket.Conn, error) {
	reader := bufio.NewReader(conn)
	request, err := http.ReadRequest(reader)
	if err != nil {
		return nil, err
	}
	return (&websocket.Upgrader{}).Upgrade(hijacked{conn: conn, reader: reader}, request, nil)
}

// hijacked is the ResponseWriter of a handshake that cannot be refused, so only Hijack is called.
type hijacked struct {
	http.ResponseWriter
	conn   net.Conn
	reader *bufio.Reader
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.conn, bufio.NewReadWriter(h.reader, bufio.NewWriter(h.conn)), nil
}
