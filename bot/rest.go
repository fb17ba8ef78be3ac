package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"wingit/internal/chat"
	"wingit/internal/config"
	"wingit/internal/monitor"
)

const (
	apiVersion     = "10"
	userAgent      = "DiscordBot (wingit, 1)"
	attemptTimeout = 10 * time.Second
	uploadTimeout  = time.Minute
)

// restClient stands in for discordgo's, which keeps a bucket for every
// interaction for ever, and makes all edits wait on one lock.
type restClient struct {
	transport *http.Transport
	base      *url.URL
	prefix    string
	token     config.Token
	metrics   *monitor.Metrics
}

func newRESTClient(settings config.Config, metrics *monitor.Metrics) *restClient {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = maxInFlight, maxInFlight
	transport.WriteBufferSize = 8 << 10 // a roll and its picture in one write
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second}
	return &restClient{transport, settings.APIURL, settings.APIURL.String() + "/v" + apiVersion, settings.Token, metrics}
}

// call is one request. Its path may hold an interaction's token, so no error repeats it.
type call struct {
	method, path string
	body         body
	asBot        bool
	retryUntil   time.Time
}

type body struct {
	contentType string
	data        []byte
}

func jsonBody[Payload any](payload Payload) body {
	data, _ := json.Marshal(payload) // payloads hold nothing that can fail
	return body{"application/json", data}
}

// refusal is an answer from Discord other than success.
type refusal struct {
	status     int
	Code       int     `json:"code"`
	RetryAfter float64 `json:"retry_after"`
	afterDoubt bool    // an earlier attempt failed in a way that may have got through
}

func (r *refusal) Error() string {
	return fmt.Sprintf("HTTP %d from Discord (code %d)", r.status, r.Code)
}

func (r *refusal) final() bool { return r.status < 500 && r.status != http.StatusTooManyRequests }

// do sends the same bytes again after a 429, a 5xx or a network fault, while there is time.
func (c *restClient) do(ctx context.Context, call call) ([]byte, error) {
	doubt := false
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		answer, err := c.attempt(ctx, call)
		if err == nil {
			return answer, nil
		}
		wait := min(pause, max(time.Until(call.retryUntil)/2, 50*time.Millisecond))
		refused, ok := errors.AsType[*refusal](err)
		if ok {
			refused.afterDoubt = doubt
			wait = max(wait, time.Duration(refused.RetryAfter*float64(time.Second)))
		}
		if ok && refused.final() || time.Now().Add(wait).After(call.retryUntil) || !sleep(ctx, wait) {
			return nil, err
		}
		doubt = doubt || !ok || refused.status >= 500
		c.metrics.Retries.Inc()
	}
}

func (c *restClient) attempt(ctx context.Context, call call) ([]byte, error) {
	timeout := attemptTimeout
	if len(call.body.data) > largeFile {
		timeout = uploadTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, call.method, c.prefix+call.path, bytes.NewReader(call.body.data))
	if err != nil {
		return nil, &refusal{status: http.StatusBadRequest}
	}
	request.Header.Set("User-Agent", userAgent)
	if call.body.data != nil {
		request.Header.Set("Content-Type", call.body.contentType)
	}
	if call.asBot {
		request.Header.Set("Authorization", "Bot "+string(c.token))
	}
	// Unlike http.Client, the transport follows no redirect and leaves the URL out of its errors.
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNoContent {
		return nil, nil
	}
	answer, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if response.StatusCode/100 == 2 {
		return answer, err
	}
	refused := &refusal{status: response.StatusCode}
	refused.RetryAfter, _ = strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	json.Unmarshal(answer, refused) // a proxy's page says no more than its status
	return nil, refused
}

func get[Answer any](ctx context.Context, c *restClient, path string, patience time.Duration) (answer Answer, err error) {
	data, err := c.do(ctx, call{method: http.MethodGet, path: path, asBot: true, retryUntil: time.Now().Add(patience)})
	if err == nil {
		err = json.Unmarshal(data, &answer)
	}
	return answer, err
}

// upload fetches an attachment, from Discord's CDN or the API's own host only, and without the token.
func (c *restClient) upload(address string) chat.Upload {
	return func(ctx context.Context, limit int) ([]byte, error) {
		failed := chat.Refuse("I couldn't fetch that file from Discord. Try again, or leave `file` out and paste it.")
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, failed
		}
		switch request.URL.Scheme + "://" + request.URL.Host {
		case "https://cdn.discordapp.com", "https://media.discordapp.net", c.base.Scheme + "://" + c.base.Host:
		default:
			return nil, failed
		}
		request.Header.Set("User-Agent", userAgent)
		response, err := c.transport.RoundTrip(request)
		if err != nil {
			return nil, failed
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return nil, failed
		}
		return chat.ReadUpload(response.Body, limit)
	}
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
