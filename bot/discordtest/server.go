// Package discordtest is a fake Discord on loopback: REST, the gateway and a CDN.
// It refuses what Discord would, and keeps each refusal as a fault.
//
// When DISCORD_OPENAPI names a copy of Discord's openapi.json, requests are
// validated against that too.
package discordtest

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Token is the only bot token that the fake accepts.
const Token = "fake.bot-token.for-tests"

const applicationID = "900000000000000001"

// Options describes the application. Zero values give an ordinary small one.
type Options struct {
	Shards         int
	MaxConcurrency int
	SessionStarts  int // left today
	Heartbeat      time.Duration
	UserInstall    bool
}

// Server is safe for concurrent use.
type Server struct {
	options Options
	http    *httptest.Server
	key     ed25519.PrivateKey

	mu           sync.Mutex
	lastID       int64
	faults       []string
	intercept    func(http.ResponseWriter, *http.Request, http.Handler)
	script       func(Stage, *Link) bool
	commands     []definition
	interactions map[string]*Interaction // by token
	messages     map[int64]Message
	channels     map[string]Place
	files        map[string][]byte
	sessions     map[string]*session
	shards       map[int]*session
	shardCount   int
	links        map[*Link]bool
	identifies   []Identify
}

// New starts a Server, which the caller closes.
func New(options Options) *Server {
	s := &Server{
		options: options, interactions: map[string]*Interaction{}, messages: map[int64]Message{}, channels: map[string]Place{},
		files: map[string][]byte{}, sessions: map[string]*session{}, shards: map[int]*session{}, links: map[*Link]bool{},
	}
	_, s.key, _ = ed25519.GenerateKey(nil)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /gateway/", s.serveGateway)
	mux.HandleFunc("GET /resume/", s.serveGateway)
	mux.HandleFunc("GET /attachments/{name}", s.serveFile)
	for pattern, handle := range map[string]func(*http.Request, []byte) (object, *apiError){
		"GET /gateway":                                     s.getGateway,
		"GET /gateway/bot":                                 s.asBot(s.getGateway),
		"GET /applications/@me":                            s.asBot(s.getApplication),
		"GET /channels/{id}":                               s.asBot(s.getChannel),
		"PUT /applications/{app}/commands":                 s.asBot(s.putCommands),
		"PUT /applications/{app}/guilds/{guild}/commands":  s.asBot(s.putCommands),
		"POST /interactions/{id}/{token}/callback":         s.postCallback,
		"POST /webhooks/{app}/{token}":                     s.useWebhook,
		"PATCH /webhooks/{app}/{token}/messages/@original": s.useWebhook,
	} {
		mux.HandleFunc(strings.Replace(pattern, " ", " /api/{version}", 1), s.rest(pattern, handle))
	}
	s.http = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		intercept := s.intercept
		s.mu.Unlock()
		if intercept == nil {
			mux.ServeHTTP(w, r)
		} else {
			intercept(w, r, mux)
		}
	}))
	s.http.Start()
	return s
}

// Env is the variables that point wingit at the fake.
func (s *Server) Env() []string {
	return []string{"DISCORD_TOKEN=" + Token, "DISCORD_API_URL=" + s.http.URL + "/api", "DISCORD_PUBLIC_KEY=" + hex.EncodeToString(s.key.Public().(ed25519.PublicKey))}
}

// Close drops every connection.
func (s *Server) Close() {
	for _, link := range s.Links() {
		link.Drop()
	}
	s.http.CloseClientConnections()
	s.http.Close()
}

// Faults lists what the bot did that Discord would refuse or frown on.
func (s *Server) Faults() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.faults)
}

// Intercept puts a function in front of every HTTP request, to fail or delay some. Nil removes it.
func (s *Server) Intercept(intercept func(w http.ResponseWriter, r *http.Request, next http.Handler)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = intercept
}

// object is JSON that the fake sends.
type object map[string]any

type apiError struct {
	status, code int
	message      string
}

func invalid(err error) *apiError { return &apiError{http.StatusBadRequest, 50035, err.Error()} }

func (s *Server) rest(pattern string, handle func(*http.Request, []byte) (object, *apiError)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		answer, refusal := handle(r, body)
		status := http.StatusOK
		if refusal != nil {
			status, answer = refusal.status, object{"code": refusal.code, "message": refusal.message}
			if refusal.code != 0 {
				s.fault("%s: %s", pattern, refusal.message)
			}
		} else if answer == nil {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		json.NewEncoder(w).Encode(answer)
	}
}

func (s *Server) fault(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, fmt.Sprintf(format, args...))
}

func (s *Server) asBot(handle func(*http.Request, []byte) (object, *apiError)) func(*http.Request, []byte) (object, *apiError) {
	return func(r *http.Request, body []byte) (object, *apiError) {
		if r.Header.Get("Authorization") != "Bot "+Token {
			return nil, &apiError{http.StatusUnauthorized, 0, "401: Unauthorized"}
		}
		return handle(r, body)
	}
}

// newID needs the lock.
func (s *Server) newID() int64 {
	const discordEpoch = 1420070400000
	s.lastID = max(s.lastID+1, (time.Now().UnixMilli()-discordEpoch)<<22)
	return s.lastID
}

func text(id int64) string { return strconv.FormatInt(id, 10) }

func (s *Server) websocketURL(path string) string {
	return "ws" + strings.TrimPrefix(s.http.URL, "http") + path
}

func (s *Server) getGateway(*http.Request, []byte) (object, *apiError) {
	return object{"url": s.websocketURL("/gateway"), "shards": max(s.options.Shards, 1), "session_start_limit": object{
		"total": 1000, "remaining": cmp.Or(s.options.SessionStarts, 1000) - len(s.Identifies()),
		"reset_after": time.Hour.Milliseconds(), "max_concurrency": max(s.options.MaxConcurrency, 1),
	}}, nil
}

func (s *Server) getApplication(*http.Request, []byte) (object, *apiError) {
	installs := object{"0": object{}}
	if s.options.UserInstall {
		installs["1"] = object{}
	}
	return object{"id": applicationID, "integration_types_config": installs}, nil
}

// AddChannel lets the bot look a channel up.
func (s *Server) AddChannel(place Place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channels[text(place.Channel)] = place
}

func (s *Server) getChannel(r *http.Request, _ []byte) (object, *apiError) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if place, ok := s.channels[r.PathValue("id")]; ok {
		return place.channel(), nil
	}
	return nil, &apiError{http.StatusForbidden, 0, "Missing Access"}
}

// AddFile uploads a file, for an attachment option to name.
func (s *Server) AddFile(name string, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[name] = data
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		s.fault("the bot token was sent to the CDN")
	}
	s.mu.Lock()
	data, ok := s.files[r.PathValue("name")]
	s.mu.Unlock()
	if !ok || r.URL.Query().Get("hm") == "" {
		w.WriteHeader(http.StatusNotFound)
	}
	w.Write(data)
}
