package bot

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	identifyInterval = 5 * time.Second // Discord's, for each bucket of shards
	maxBackoff       = 2 * time.Minute

	// Identifies that end without READY come from a small stock, which refills
	// slowly: 8 at once and 720 a day, however many shards there are.
	refusalStock  = 8
	refusalRefill = 2 * time.Minute
)

// backoff is nothing before the first failure, then 1, 2, 4 seconds and so on, with jitter.
func backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	wait := min(time.Second<<min(failures-1, 10), maxBackoff)
	return wait + rand.N(wait/4)
}

// churn slows a shard whose sessions start but don't last. Each new session adds
// maxBackoff to a debt that time pays off, which caps them at about 720 a day.
type churn struct{ paidOff time.Time }

// next counts a new session, and says how long to wait before it.
func (c *churn) next() time.Duration {
	const free = 2
	debt := max(time.Until(c.paidOff), 0)
	c.paidOff = time.Now().Add(debt + maxBackoff)
	return backoff(max(int(debt/maxBackoff)-free, 0))
}

// gatewayInfo is Discord's answer to GET /gateway/bot.
type gatewayInfo struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Remaining      int   `json:"remaining"`
		ResetAfter     int64 `json:"reset_after"` // milliseconds
		MaxConcurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// pacer decides when a shard may identify. At 1,000 in a day Discord resets the token.
type pacer struct {
	fetch   func(context.Context) (gatewayInfo, error)
	log     *slog.Logger
	buckets []chan struct{}
	stock   chan struct{}

	asking  sync.Mutex
	info    gatewayInfo
	fetched time.Time

	refilling  sync.Mutex
	lastRefill time.Time
}

func newPacer(ctx context.Context, fetch func(context.Context) (gatewayInfo, error), log *slog.Logger) (*pacer, error) {
	info, err := fetch(ctx)
	p := &pacer{fetch: fetch, log: log, stock: make(chan struct{}, refusalStock), info: info, fetched: time.Now()}
	for range max(info.Limit.MaxConcurrency, 1) {
		p.buckets = append(p.buckets, make(chan struct{}, 1))
	}
	return p, err
}

// handshake is how far a connection got.
type handshake int

const (
	notSent handshake = iota
	notAccepted
	accepted
)

// turn waits until shard may identify. The caller connects to url and then calls done.
func (p *pacer) turn(ctx context.Context, shard int) (url string, done func(handshake), err error) {
	bucket := p.buckets[shard%len(p.buckets)]
	for _, slots := range []chan struct{}{bucket, p.stock} {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return "", nil, ctx.Err()
		}
	}
	url, err = p.spendSessionStart(ctx)
	return url, func(got handshake) {
		var bucketAfter, stockAfter time.Duration
		if got != notSent {
			bucketAfter = identifyInterval
		}
		if got == notAccepted {
			stockAfter = p.nextRefill()
		}
		time.AfterFunc(bucketAfter, func() { <-bucket })
		time.AfterFunc(stockAfter, func() { <-p.stock })
	}, err
}

func (p *pacer) nextRefill() time.Duration {
	p.refilling.Lock()
	defer p.refilling.Unlock()
	wait := max(time.Until(p.lastRefill), 0) + refusalRefill
	p.lastRefill = time.Now().Add(wait)
	return wait
}

// spendSessionStart goes by Discord's own count, which covers other processes
// and earlier runs too. It never spends the last one.
func (p *pacer) spendSessionStart(ctx context.Context) (url string, err error) {
	p.asking.Lock()
	defer p.asking.Unlock()
	for {
		if time.Since(p.fetched) >= identifyInterval {
			if p.info, err = p.fetch(ctx); err != nil {
				return "", err
			}
			p.fetched = time.Now()
		}
		if p.info.Limit.Remaining > 1 {
			p.info.Limit.Remaining--
			return p.info.URL, nil
		}
		wait := max(time.Duration(p.info.Limit.ResetAfter)*time.Millisecond, identifyInterval)
		p.log.Warn("Discord's daily limit on new sessions is used up", "retry_in", wait.Round(time.Second).String())
		if !sleep(ctx, wait) {
			return "", ctx.Err()
		}
	}
}
