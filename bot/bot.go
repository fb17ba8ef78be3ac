// Package bot is Discord in and out: it registers the commands, receives
// interactions from the gateway or over HTTP, and sends the router's replies.
package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"

	"wingit/internal/chat"
	"wingit/internal/config"
	"wingit/internal/httpserve"
	"wingit/internal/monitor"
)

var errBadToken = errors.New("DISCORD_TOKEN was refused by Discord: copy a new one from the Bot page at https://discord.com/developers/applications")

// Bot is one process's part in a Discord application.
type Bot struct {
	config  config.Config
	router  *chat.Router
	metrics *monitor.Metrics
	log     *slog.Logger
	rest    *restClient
	work    *workload

	linksWanted, linksUp atomic.Int32 // shards, or the one HTTP listener
	lastDropLog          atomic.Int64
}

// New makes a Bot, which does nothing until it is run.
func New(settings config.Config, router *chat.Router, metrics *monitor.Metrics, log *slog.Logger) *Bot {
	return &Bot{config: settings, router: router, metrics: metrics, log: log, rest: newRESTClient(settings, metrics), work: newWorkload()}
}

// Connected reports whether interactions can reach every part of this process.
func (b *Bot) Connected() bool {
	up := b.linksUp.Load()
	return up > 0 && up == b.linksWanted.Load()
}

// Run serves until ctx ends or Discord refuses for good, then finishes the work in flight.
func (b *Bot) Run(ctx context.Context) error {
	defer b.work.finish()
	err := b.register(ctx)
	switch {
	case err != nil:
	case b.config.InteractionsAddr != "":
		err = b.serveHTTP(ctx)
	default:
		err = b.serveGateway(ctx)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (b *Bot) serveHTTP(ctx context.Context) error {
	listener, err := net.Listen("tcp", b.config.InteractionsAddr)
	if err != nil {
		return fmt.Errorf("INTERACTIONS_ADDR: %w", err)
	}
	b.linksWanted.Store(1)
	b.linksUp.Store(1)
	defer context.AfterFunc(ctx, func() { b.linksUp.Store(0) })()
	b.log.Info("serving interactions", "addr", listener.Addr().String())
	return httpserve.Serve(ctx, listener, b.endpoint())
}
