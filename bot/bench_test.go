package bot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"mime/multipart"
	"testing"

	"github.com/bwmarrin/discordgo"
	fastjson "github.com/segmentio/encoding/json"

	"wingit/bot/discordtest"
	"wingit/internal/chat"
)

// checkPayload returns the JSON of a /check, as the fake Discord sends it.
func checkPayload(b testing.TB) []byte {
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
	b.Run("segmentio with exact keys", measure(func(data []byte, into any) error {
		_, err := fastjson.Parse(data, into, fastjson.DontMatchCaseInsensitiveStructFields)
		return err
	}))
	b.Run("standard", measure(json.Unmarshal))
}

// BenchmarkCloakroom sets the cost of a ticket against that of the session's decoding the whole event.
func BenchmarkCloakroom(b *testing.B) {
	frame := fmt.Appendf(nil, `{"t":"INTERACTION_CREATE","s":2,"op":0,"d":%s}`, checkPayload(b))
	decode := func(b *testing.B, frame []byte) (event discordgo.Event) {
		if err := json.NewDecoder(bytes.NewReader(frame)).Decode(&event); err != nil {
			b.Fatal(err)
		}
		return event
	}
	b.Run("ticket", func(b *testing.B) {
		b.ReportAllocs()
		var room cloakroom
		for b.Loop() {
			payload, _ := splitInteraction(frame)
			room.claim(decode(b, room.checkIn([]heldPayload{payload})).RawData)
		}
	})
	b.Run("whole", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := json.Unmarshal(decode(b, frame).RawData, new(discordgo.InteractionCreate)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkResponseBody sets a roll's body against one made with the standard library.
func BenchmarkResponseBody(b *testing.B) {
	const kind = discordgo.InteractionResponseChannelMessageWithSource
	reply := encodeMessage(chat.Message{
		Title:   "Ann · Ability check",
		Body:    "Success: rolled **11**, needed 15 or less (95.4%)\n3 + 4 + 4 · Ability 13, +2 for level 7",
		Picture: &chat.Picture{Alt: "Dice showing 3, 4 and 4", PNG: make([]byte, 2400)},
		Buttons: []chat.Button{{Label: "Roll again", Action: "again:1234567890123456789"}},
	})
	b.Run("ours", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			responseBody(kind, reply)
		}
	})
	b.Run("standard", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			form := multipart.NewWriter(new(bytes.Buffer))
			form.WriteField("payload_json", string(jsonBody(callback[message]{Type: kind, Data: reply}).data))
			file, _ := form.CreateFormFile("files[0]", pictureName)
			file.Write(reply.Attachments[0].data)
			form.Close()
		}
	})
}
