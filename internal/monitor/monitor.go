// Package monitor counts what the bot does, and serves /healthz and /metrics.
package monitor

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics never name a command, button, user or channel: a host may be a
// player, and a count of retries would tell them about hidden rolls.
type Metrics struct {
	registry *prometheus.Registry

	Interactions *prometheus.CounterVec // by kind and outcome
	Seconds      prometheus.Histogram
	InFlight     prometheus.Gauge
	Dropped      *prometheus.CounterVec // by reason
	Deferred     prometheus.Counter
	Retries      prometheus.Counter
	Shards       prometheus.Gauge
	Connections  *prometheus.CounterVec // by handshake
}

// New makes metrics that start at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Metrics{
		registry:     registry,
		Interactions: counter("wingit_interactions_total", "Interactions handled.", "kind", "outcome"),
		Dropped:      counter("wingit_dropped_total", "Interactions left unanswered and unrolled.", "reason"),
		Deferred:     counter("wingit_deferred_total", "Replies deferred to meet Discord's deadline.").WithLabelValues(),
		Retries:      counter("wingit_discord_retries_total", "Requests to Discord sent again.").WithLabelValues(),
		Connections:  counter("wingit_gateway_sessions_total", "Gateway sessions started or resumed.", "handshake"),
		InFlight:     with.NewGauge(prometheus.GaugeOpts{Name: "wingit_in_flight", Help: "Interactions being handled."}),
		Shards:       with.NewGauge(prometheus.GaugeOpts{Name: "wingit_shards_connected", Help: "Shards that are ready."}),
		Seconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "wingit_interaction_seconds", Help: "Time from arrival to the last reply.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.25, 0.5, 1, 1.5, 3, 10},
		}),
	}
}

// Handler serves /metrics, and /healthz from the two checks.
func (m *Metrics) Handler(connected func() bool, pingStore func(context.Context) error) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		switch {
		case !connected():
			http.Error(w, "not connected to Discord", http.StatusServiceUnavailable)
		case pingStore(ctx) != nil:
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	return mux
}
