package bot

import (
	"context"
	"errors"
	"time"
)

// attemptResult is how one attempt at a request ended.
type attemptResult struct {
	data []byte
	err  error
}

// attemptOrResend sends a request. If that has had no answer by request.resendAt, it sends a
// copy on another connection, and takes whichever works. The first is left running, because
// Discord may only be slow. That is safe for a first response, of which Discord takes just one.
func (c *restClient) attemptOrResend(ctx context.Context, request apiRequest) ([]byte, error) {
	const leastPatience = 500 * time.Millisecond
	ctx, stopBoth := context.WithTimeout(ctx, request.timeout())
	defer stopBoth()
	wait := max(time.Until(request.resendAt), leastPatience)
	if request.resendAt.IsZero() || wait >= time.Until(request.retryUntil) {
		return c.attempt(ctx, c.transport, request)
	}
	copyEnded := make(chan attemptResult, 1)
	timer := time.AfterFunc(wait, func() {
		c.metrics.Retries.Inc()
		data, err := c.attempt(ctx, c.spare, request)
		copyEnded <- attemptResult{data, err}
		if err == nil || hasCode(err, codeAlreadyAcknowledged) {
			stopBoth()
		}
	})
	data, err := c.attempt(ctx, c.transport, request)
	if timer.Stop() || err == nil {
		return data, err
	}
	copied := <-copyEnded
	if copied.err == nil {
		return copied.data, nil
	}
	// Of two failures, Discord's own verdict says the most.
	verdict, other := err, copied.err
	if !isPermanent(err) {
		verdict, other = copied.err, err
	}
	if response, ok := errors.AsType[*apiError](verdict); ok {
		response.mayHaveArrived = mayHaveArrived(other)
	}
	return nil, verdict
}
