package discordtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// Stage is a moment in a gateway connection at which a script can step in.
type Stage int

const (
	BeforeHello Stage = iota
	OnIdentify
	OnResume
	OnHeartbeat
)

// Script runs at each stage. When it returns true, the fake leaves out its own answer. Nil removes it.
func (s *Server) Script(script func(Stage, *Link) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = script
}

// Identify is one that the fake received.
type Identify struct {
	Time  time.Time
	Shard int
}

// Identifies lists them all, refused ones too.
func (s *Server) Identifies() []Identify {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.identifies)
}

// Link is one gateway connection.
type Link struct {
	mu   sync.Mutex
	conn *websocket.Conn
}

// Links lists the open connections.
func (s *Server) Links() []*Link {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.links))
}

// Send writes a frame, such as {"op":7,"d":null}. A broken connection loses it.
func (l *Link) Send(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conn.WriteMessage(websocket.TextMessage, frame)
}

// Close sends a close code.
func (l *Link) Close(code int) {
	l.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}

// Drop cuts the connection without a word.
func (l *Link) Drop() { l.conn.Close() }

// session outlives its connections, and keeps its latest events to replay.
type session struct {
	mu       sync.Mutex
	link     *Link
	sequence int
	kept     [256][]byte
}

func (s *session) dispatch(name string, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sequence++
	kept := &s.kept[s.sequence%len(s.kept)]
	*kept = fmt.Appendf((*kept)[:0], `{"t":%q,"s":%d,"op":0,"d":%s}`, name, s.sequence, data)
	s.link.Send(*kept)
}

// Dispatch sends an interaction's JSON to the shard that has the guild. With no session there, it is lost.
func (s *Server) Dispatch(guild int64, payload []byte) {
	s.mu.Lock()
	session := s.shards[int(guild>>22)%max(s.shardCount, 1)]
	s.mu.Unlock()
	if session != nil {
		session.dispatch("INTERACTION_CREATE", payload)
	}
}

type greeting struct {
	Token     string
	Intents   int
	Shard     [2]int
	SessionID string `json:"session_id"`
	Seq       int
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	link, sessionID := &Link{conn: conn}, ""
	s.mu.Lock()
	s.links[link] = true
	s.mu.Unlock()
	scripted := func(stage Stage) bool {
		s.mu.Lock()
		script := s.script
		s.mu.Unlock()
		return script != nil && script(stage, link)
	}
	if !scripted(BeforeHello) {
		link.Send(fmt.Appendf(nil, `{"t":null,"s":null,"op":10,"d":{"heartbeat_interval":%d}}`, cmp.Or(s.options.Heartbeat.Milliseconds(), 41250)))
	}
	for {
		var frame struct {
			Op int
			D  json.RawMessage
		}
		if err = conn.ReadJSON(&frame); err != nil {
			break
		}
		var hello greeting
		json.Unmarshal(frame.D, &hello) // a heartbeat's is a number
		switch {
		case frame.Op == 1:
			if !scripted(OnHeartbeat) {
				link.Send([]byte(`{"t":null,"s":null,"op":11,"d":null}`))
			}
		case strings.TrimPrefix(hello.Token, "Bot ") != Token:
			link.Close(4004)
		case frame.Op == 2:
			s.mu.Lock()
			s.identifies = append(s.identifies, Identify{time.Now(), hello.Shard[0]})
			s.mu.Unlock()
			if !scripted(OnIdentify) {
				sessionID = s.identify(link, hello)
			}
		case frame.Op == 6 && !scripted(OnResume):
			if r.URL.Path != "/resume/" {
				s.fault("a resume did not use resume_gateway_url")
			}
			sessionID = s.resume(link, hello)
		}
	}
	conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.links, link)
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code <= websocket.CloseGoingAway {
		delete(s.sessions, sessionID)
	}
}

func (s *Server) identify(link *Link, hello greeting) (sessionID string) {
	const privileged = 1<<1 | 1<<8 | 1<<15
	if hello.Intents&privileged != 0 {
		link.Close(4014)
		return ""
	}
	started := &session{link: link}
	s.mu.Lock()
	sessionID = text(s.newID())
	s.sessions[sessionID], s.shards[hello.Shard[0]], s.shardCount = started, started, hello.Shard[1]
	s.mu.Unlock()
	started.dispatch("READY", mustMarshal(object{
		"v": 10, "session_id": sessionID, "resume_gateway_url": s.websocketURL("/resume"), "guilds": []object{},
		"user": object{"id": applicationID, "username": "Wing It"}, "application": object{"id": applicationID},
	}))
	return sessionID
}

func (s *Server) resume(link *Link, hello greeting) (sessionID string) {
	s.mu.Lock()
	resumed := s.sessions[hello.SessionID]
	s.mu.Unlock()
	if resumed == nil {
		link.Send([]byte(`{"op":9,"d":false}`))
		return ""
	}
	resumed.mu.Lock()
	resumed.link = link
	for n := max(hello.Seq, resumed.sequence-len(resumed.kept)) + 1; n <= resumed.sequence; n++ {
		link.Send(resumed.kept[n%len(resumed.kept)])
	}
	resumed.mu.Unlock()
	resumed.dispatch("RESUMED", []byte("{}"))
	return hello.SessionID
}
