package bot

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"reflect"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"wingit/internal/chat"
)

func TestABodyWithFilesSaysWhatTheStandardLibraryWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "plain words ", `"`, `\`, "\n", "\r\n--", "\x00", "\x1f", "\x7f", "<@1>&", "é", "🎲", "\u2028", "\xff", "\xe2\x80"}
	text := func() string {
		var text strings.Builder
		for range random.IntN(1 << random.IntN(10)) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 500 {
		m := chat.Message{Title: chat.Markdown(text()), Body: chat.Markdown(text()), File: &chat.File{Name: "log.csv", Data: []byte(text())}}
		if random.IntN(2) == 0 {
			m.Picture = &chat.Picture{Alt: text(), PNG: bytes.Repeat([]byte(text()), 20)}
		}
		for range random.IntN(8) {
			m.Buttons = append(m.Buttons, chat.Button{Label: text(), Action: chat.ActionID(text())})
		}
		want := callback[message]{Type: discordgo.InteractionResponseUpdateMessage, Data: encodeMessage(m)}
		parts := partsOf(t, responseBody(want.Type, want.Data))

		var got, standard any
		json.Unmarshal(jsonBody(want).data, &standard)
		if err := json.Unmarshal(parts["payload_json"], &got); err != nil || !reflect.DeepEqual(got, standard) {
			t.Fatalf("got %s (%v), want %s", parts["payload_json"], err, jsonBody(want).data)
		}
		for _, file := range want.Data.Attachments {
			if data, found := parts["files["+file.ID+"]"]; !found || !bytes.Equal(data, file.data) {
				t.Fatalf("%s is %q, want %q", file.Filename, data, file.data)
			}
		}
	}
}

func partsOf(t *testing.T, content body) map[string][]byte {
	parts, reader := map[string][]byte{}, multipart.NewReader(bytes.NewReader(content.data), boundary)
	for {
		part, err := reader.NextPart()
		if err == io.EOF {
			return parts
		}
		if err == nil {
			parts[part.FormName()], err = io.ReadAll(part)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
