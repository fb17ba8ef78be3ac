package bot

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"testing"

	"github.com/bwmarrin/discordgo"
	fastjson "github.com/segmentio/encoding/json"

	"wingit/bot/discordtest"
)

// checkPayload returns the JSON of a /check, as the fake Discord sends it.
func checkPayload(b *testing.B) []byte {
	fake := discordtest.New(discordtest.Options{})
	defer fake.Close()
	if err := newTestBot(b, fake, slog.New(slog.DiscardHandler)).register(b.Context()); err != nil {
		b.Fatal(err)
	}
	return fake.Slash(ann, table, "/check ability:13 level:7").Payload()
}

// BenchmarkDecodeInteraction shows what segmentio/encoding saves for each interaction.
func BenchmarkDecodeInteraction(b *testing.B) {
	payload := checkPayload(b)
	measure := func(unmarshal func([]byte, any) error) func(*testing.B) {
		return func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := unmarshal(payload, new(interaction)); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	b.Run("segmentio", measure(fastjson.Unmarshal))
	b.Run("standard", measure(json.Unmarshal))
}

// BenchmarkRenameInteraction sets the cost of renaming an event against the decoding that it spares the session.
func BenchmarkRenameInteraction(b *testing.B) {
	payload := checkPayload(b)
	b.Run("rename", func(b *testing.B) {
		b.ReportAllocs()
		original := fmt.Appendf(nil, `{"t":"INTERACTION_CREATE","s":2,"op":0,"d":%s}`, payload)
		frame := make([]byte, len(original))
		for b.Loop() {
			copy(frame, original)
			renameInteraction(frame)
		}
	})
	b.Run("discordgo decodes", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := json.Unmarshal(payload, new(discordgo.InteractionCreate)); err != nil {
				b.Fatal(err)
			}
		}
	})
}
