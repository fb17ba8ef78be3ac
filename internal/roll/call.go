package roll

import (
	"time"

	"wingit/internal/chat"
	"wingit/rules"
)

// Call is a referee's request that the whole party make a check. Each answer
// is a Roll whose Parent is the call.
type Call struct {
	ID         chat.InteractionID
	Server     chat.ServerID
	Channel    chat.ChannelID
	User       chat.UserID
	UserName   string
	Label      string
	Visibility Visibility
	Time       time.Time
	Closed     bool
	Request    CallRequest
}

// CallRequest is the check as it was called. Each character adds a score and a
// level. The JSON names are part of the stored format.
type CallRequest struct {
	Ability rules.Ability   `json:"ability"`
	Dice    rules.CheckDice `json:"dice"`
	Terms   rules.Terms     `json:"terms"`
}

// For gives the spec of one character's answer.
func (c CallRequest) For(score, level int) Spec {
	check := Check{Ability: c.Ability, Score: score, Dice: c.Dice, Terms: c.Terms}
	check.Terms.Level = level
	return Spec{Check: &check}
}
