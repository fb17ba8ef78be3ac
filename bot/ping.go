package bot

import (
	"fmt"

	"wingit/internal/chat"
)

// allowedMentions says which mentions in a message's content notify anyone. The zero value allows none.
type allowedMentions struct {
	Parse [0]string `json:"parse"` // It is always empty, so only an ID that is listed below is notified.
	Users []string  `json:"users,omitempty"`
	Roles []string  `json:"roles,omitempty"`
}

// encodeWithPing is encodeMessage with the mention that the message notifies, if there is one, at the start of its content.
func (r *responder) encodeWithPing(m chat.Message) message {
	encoded := encodeMessage(m)
	who, pings := m.PingOn(chat.ServerID(r.in.Guild))
	if !pings {
		return encoded
	}
	encoded.Content = chat.Join(" ", who.Mention(), encoded.Content)
	if who.Role != 0 {
		encoded.Mentions.Roles = []string{fmt.Sprint(who.Role)}
	} else {
		encoded.Mentions.Users = []string{fmt.Sprint(who.User)}
	}
	return encoded
}
