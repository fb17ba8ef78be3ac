package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

// maxResumes is how many times in a row a resume may fail before a new session is tried.
const maxResumes = 4

var fatalCloseCodes = map[int]error{
	4004: errBadToken,
	4010: errors.New("the shard is not valid: check SHARD_COUNT and SHARD_IDS"),
	4011: errors.New("the bot needs more shards: raise SHARD_COUNT, or leave it unset"),
	4012: errors.New("this version of the gateway is no longer served: upgrade wingit"),
	4013: errors.New("the intents are not valid: upgrade wingit"),
	4014: errors.New("an intent is not allowed: check the Bot page of the developer portal"),
}

// serveGateway runs this process's shards until ctx ends or one is refused for good.
func (b *Bot) serveGateway(ctx context.Context) error {
	pacer, err := newPacer(ctx, func(ctx context.Context) (info gatewayInfo, err error) {
		err = b.persist(ctx, func() (err error) {
			info, err = get[gatewayInfo](ctx, b.rest, "/gateway/bot", 0)
			return err
		})
		return info, err
	}, b.log)
	if err != nil {
		return err
	}
	count, ids := cmp.Or(b.config.ShardCount, pacer.info.Shards, 1), b.config.ShardIDs
	if ids == nil {
		for id := range count {
			ids = append(ids, id)
		}
	}
	if last := ids[len(ids)-1]; last >= count {
		return fmt.Errorf("SHARD_IDS names shard %d, but there are only %d: set SHARD_COUNT", last, count)
	}
	b.linksWanted.Store(int32(len(ids)))
	group, ctx := errgroup.WithContext(ctx)
	for _, id := range ids {
		s := &shard{Bot: b, id: id, count: count, pacer: pacer, log: b.log.With("shard", id)}
		group.Go(func() error { return s.supervise(ctx) })
	}
	return group.Wait()
}

// shard supervises a discordgo session, which identifies, resumes, sends
// heartbeats and dispatches events, but never reconnects by itself.
type shard struct {
	*Bot
	id, count int
	pacer     *pacer
	log       *slog.Logger

	session   *discordgo.Session // nil when there is none to resume
	resumeURL string
	churn     churn
}

func (s *shard) supervise(ctx context.Context) error {
	for failures := 0; ; { // connections in a row that never became ready
		wait := backoff(max(failures-1, 0))
		if s.session == nil {
			wait = max(wait, s.churn.next())
		}
		if !sleep(ctx, wait) {
			return nil
		}
		link, err := s.connect(ctx)
		if err != nil || ctx.Err() != nil {
			return err
		}
		code := 0
		if closed, ok := errors.AsType[*websocket.CloseError](link.err); ok {
			code = closed.Code
		}
		if fatal := fatalCloseCodes[code]; fatal != nil {
			return fmt.Errorf("the gateway closed with code %d: %w", code, fatal)
		}
		if failures++; link.got == accepted {
			failures = 0
		}
		if s.resumeURL == "" || code == 4007 || code == 4009 || errors.Is(link.err, errInvalidSession) || failures >= maxResumes {
			s.session, s.resumeURL = nil, ""
		}
		s.log.Warn("gateway connection lost", "cause", link.err, "will_resume", s.session != nil)
	}
}

// connect makes one connection, and returns when it has ended.
func (s *shard) connect(ctx context.Context) (l *link, err error) {
	address, kind, done := s.resumeURL, "resume", func(handshake) {}
	if s.session == nil {
		if address, done, err = s.pacer.turn(ctx, s.id); err != nil {
			return nil, err
		}
		s.session, kind = s.newSession(), "identify"
	}
	l = openLink(ctx, address, s.session)
	select {
	case <-l.ready:
		done(accepted)
		s.resumeURL = cmp.Or(l.resumeURL, address)
		s.metrics.Connections.WithLabelValues(kind).Inc()
		s.linksUp.Add(1)
		s.metrics.Shards.Inc()
		s.log.Info("connected", "handshake", kind)
		<-l.ended
		s.linksUp.Add(-1)
		s.metrics.Shards.Dec()
	case <-l.ended:
		done(l.got)
	}
	if ctx.Err() == nil {
		s.session.Close() // takes a second, and leaves the session ready to resume
	}
	return l, nil
}

func (s *shard) newSession() *discordgo.Session {
	session, _ := discordgo.New("Bot " + string(s.config.Token)) // which has no error to give
	session.ShardID, session.ShardCount = s.id, s.count
	session.Identify.Intents = discordgo.IntentsNone
	session.ShouldReconnectOnError, session.StateEnabled, session.Compress = false, false, false
	session.SyncEvents = true // dispatch never blocks, and bounds the goroutines itself
	session.LogLevel = -1     // its messages can quote payloads and tokens
	session.Client = &http.Client{Transport: linkDirectory{}}
	session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		if strings.EqualFold(event.Type, rawInteraction) {
			s.dispatch(event.RawData, func() {})
		}
	})
	return session
}

// linkDirectory answers the session's one REST request, for the gateway's
// address. Any will do, since its dialer always leads to the link.
type linkDirectory struct{}

func (linkDirectory) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://link.invalid"}`))}, nil
}
