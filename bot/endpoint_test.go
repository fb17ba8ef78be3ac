package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

// pipeListener accepts connections in memory, whose deadlines follow the simulated clock.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	conn, open := <-l
	if !open {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

func TestTheEndpointGivesUpOnASlowClient(t *testing.T) {
	for name, sent := range map[string]string{
		"in the header": "POST /interactions HTTP/1.1\r\n",
		"in the body":   "POST /interactions HTTP/1.1\r\nHost: wingit\r\nContent-Length: 10\r\n\r\n{",
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			b, listener, stopped := &Bot{log: slog.New(slog.DiscardHandler)}, make(pipeListener), make(chan error)
			go func() { stopped <- b.serveEndpoint(ctx, listener) }()
			client, server := net.Pipe()
			defer client.Close()
			listener <- server

			client.SetDeadline(time.Now().Add(6 * time.Second))
			fmt.Fprint(client, sent)
			if _, err := io.ReadAll(client); err != nil {
				t.Errorf("a client that stalled %s was not cut off: %v", name, err)
			}
			stop()
			if err := <-stopped; err != nil {
				t.Error(err)
			}
		})
	}
}
