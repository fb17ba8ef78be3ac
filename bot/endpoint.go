package bot

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxRequestBytes = 256 << 10
	timestampWindow = 5 * time.Minute
)

// endpoint replies through the callback route and answers the request with 202,
// as Discord allows. An inline reply could not learn whether it arrived.
func (b *Bot) endpoint() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /interactions", func(w http.ResponseWriter, r *http.Request) {
		raw, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, "request too large", http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil || !signed(b.config.PublicKey, r.Header, raw) {
			http.Error(w, "invalid request signature", http.StatusUnauthorized)
			return
		}
		var head struct{ Type discordgo.InteractionType }
		settled := make(chan struct{})
		switch {
		case json.Unmarshal(raw, &head) != nil:
			http.Error(w, "not an interaction", http.StatusBadRequest)
		case head.Type == discordgo.InteractionPing:
			w.Header().Set("Content-Type", "application/json")
			w.Write(jsonBody(callback[deferral]{Type: discordgo.InteractionResponsePong}).data)
		case !b.dispatch(raw, sync.OnceFunc(func() { close(settled) })):
			http.Error(w, "too busy", http.StatusServiceUnavailable)
		default:
			select {
			case <-settled:
			case <-r.Context().Done():
			}
			w.WriteHeader(http.StatusAccepted)
		}
	})
	return mux
}

func signed(key ed25519.PublicKey, header http.Header, body []byte) bool {
	timestamp := header.Get("X-Signature-Timestamp")
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || time.Since(time.Unix(seconds, 0)).Abs() > timestampWindow {
		return false
	}
	signature, err := hex.DecodeString(header.Get("X-Signature-Ed25519"))
	return err == nil && ed25519.Verify(key, append([]byte(timestamp), body...), signature)
}
