package bot

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	fastjson "github.com/segmentio/encoding/json"
)

// cloakroom holds interactions' payloads while the session dispatches a small
// ticket in their place. The session still counts the events and calls our handler,
// but does not copy each payload four times, or decode it into types that the bot
// would not use. BenchmarkCloakroom measures what that saves. It is safe for concurrent use.
type cloakroom struct {
	mu         sync.Mutex
	held       []deposit // in the order of their tickets
	lastTicket int64
}

type deposit struct {
	ticket   int64
	payloads []heldPayload
}

// heldPayload is an interaction, perhaps followed by the rest of its frame.
type heldPayload struct {
	raw      []byte
	sequence int64 // of its event in the session
	arrived  time.Time
}

const (
	interactionEvent = "INTERACTION_CREATE"

	// ticketEvent stands for payloads in the cloakroom. Its data is the ticket.
	ticketEvent = "interaction_ticket"
)

// An interaction's frame usually starts with these, around its sequence number. It then need not be read twice.
const (
	beforeSequence = `{"t":"` + interactionEvent + `","s":`
	afterSequence  = `,"op":0,"d":`
)

// splitInteraction copies the payload out of an interaction's frame. It reports false for any other frame.
func splitInteraction(frame []byte) (payload heldPayload, ok bool) {
	if rest, found := bytes.CutPrefix(frame, []byte(beforeSequence)); found {
		digits, raw, _ := bytes.Cut(rest, []byte(afterSequence))
		if sequence, err := strconv.ParseInt(string(digits), 10, 64); err == nil {
			return heldPayload{raw: bytes.Clone(raw), sequence: sequence}, true
		}
	}
	var event struct {
		Type     string              `json:"t"`
		Sequence int64               `json:"s"`
		Data     fastjson.RawMessage `json:"d"`
	}
	err := fastjson.Unmarshal(frame, &event)
	return heldPayload{raw: event.Data, sequence: event.Sequence}, err == nil && event.Type == interactionEvent
}

// checkIn keeps the payloads of events that follow one another, and gives the event to send in their place.
func (c *cloakroom) checkIn(payloads []heldPayload) (event []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastTicket++
	c.held = append(c.held, deposit{c.lastTicket, payloads})
	return fmt.Appendf(nil, `{"t":"%s","s":%d,"op":0,"d":%d}`, ticketEvent, payloads[len(payloads)-1].sequence, c.lastTicket)
}

// claim gives the payloads for a ticket. It discards any from before it, whose
// tickets were lost with a link. The session never counted those, so a resume replays them.
func (c *cloakroom) claim(data []byte) []heldPayload {
	ticket, _ := strconv.ParseInt(string(data), 10, 64)
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.held, func(held deposit) bool { return held.ticket == ticket })
	if i < 0 {
		return nil
	}
	payloads := c.held[i].payloads
	c.held = slices.Delete(c.held, 0, i+1)
	return payloads
}
