package bot

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// serveGateway runs this process's shards until ctx ends or Discord turns one away for good.
func (b *Bot) serveGateway(ctx context.Context) error {
	pacer, err := newPacer(ctx, b.fetchGatewayInfo, b.timings, b.log)
	if err != nil {
		return err
	}
	count := cmp.Or(b.config.ShardCount, pacer.info.Shards, 1)
	ids := b.config.ShardIDs
	if ids == nil {
		for id := range count {
			ids = append(ids, id)
		}
	}
	if last := ids[len(ids)-1]; last >= count {
		return fmt.Errorf("SHARD_IDS names shard %d, but there are only %d: set SHARD_COUNT", last, count)
	}
	b.inputsWanted.Store(int32(len(ids)))
	group, ctx := errgroup.WithContext(ctx)
	for _, id := range ids {
		s := &shard{Bot: b, id: id, count: count, pacer: pacer, log: b.log.With("shard", id)}
		group.Go(func() error { return s.supervise(ctx) })
	}
	return group.Wait()
}

func (b *Bot) fetchGatewayInfo(ctx context.Context) (gatewayInfo, error) {
	return getPatiently[gatewayInfo](ctx, b, "asking for the gateway's address", "/gateway/bot")
}
