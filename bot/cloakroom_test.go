package bot

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestAnInteractionComesBackForItsTicketInAnyLayout(t *testing.T) {
	payload := checkPayload(t)
	want, _ := decodeInteraction(payload)
	var room cloakroom
	for _, layout := range []string{
		`{"t":"INTERACTION_CREATE","s":42,"op":0,"d":%s}`,
		`{"d":%s,"op":0,"s":42,"t":"INTERACTION_CREATE"}`,
		`{ "op": 0, "t": "INTERACTION_CREATE", "d": %s, "s": 42 }`,
	} {
		room.checkIn([]heldPayload{{sequence: 42}}) // Its ticket is lost.
		frame := fmt.Appendf(nil, layout, payload)
		split, _ := splitInteraction(frame)
		clear(frame)
		var event discordgo.Event
		if err := json.Unmarshal(room.checkIn([]heldPayload{split}), &event); err != nil {
			t.Fatal(err)
		}
		held := room.claim(event.RawData)[0]
		if got, ok := decodeInteraction(held.raw); !ok || got.Token != want.Token || event.Sequence != 42 || len(room.held) > 0 {
			t.Errorf("%s: got %+v as event %d, and %d are still held", layout, got, event.Sequence, len(room.held))
		}
	}
	if _, ok := splitInteraction([]byte(`{"t":"GUILD_CREATE","s":1,"op":0,"d":{"t":"INTERACTION_CREATE"}}`)); ok {
		t.Error("another event was taken for an interaction")
	}
}
