package store

import (
	"time"

	"wingit/internal/chat"
	"wingit/rules"
	"wingit/rules/dice"
)

// Visibility is whom a roll was made for.
type Visibility string

const (
	Public Visibility = "public"
	Hidden Visibility = "hidden"
	Blind  Visibility = "blind"
)

// Tier is where a channel's referees came from when a roll was made.
type Tier int

const (
	NamedForChannel Tier = iota + 1
	NamedForServer
	ChannelManagers
)

// Roll is one use of a command. Only what identifies people, and Revealed, ever change.
type Roll struct {
	ID         chat.InteractionID
	Server     chat.ServerID
	Channel    chat.ChannelID
	User       chat.UserID
	UserName   string
	Character  string
	Owner      chat.UserID // whose character or label it has, if not User's
	Command    string
	Label      string
	Visibility Visibility
	Tier       Tier
	Time       time.Time
	Revealed   bool

	// Parent is the call answered or the attempt before. Each Turn on it is taken once.
	Parent chat.InteractionID
	Turn   string

	Result Result
}

// Result is what came up, and the words it was given then. It names nobody.
type Result struct {
	Subject string        `json:"subject"` // "Strength check"; never depends on the dice
	Text    chat.Markdown `json:"text"`    // the verdict and every term
	Tone    chat.Tone     `json:"tone,omitempty"`
	Totals  []Total       `json:"totals"`
	Entered bool          `json:"entered,omitempty"` // real dice, typed in
	Attempt *Attempt      `json:"attempt,omitempty"`
}

// Total is one number rolled.
type Total struct {
	Dice    string        `json:"dice"`
	Thrown  []dice.Thrown `json:"thrown"`
	Total   int64         `json:"total"`
	Target  *int64        `json:"target,omitempty"`
	Outcome string        `json:"outcome,omitempty"`
}

// Attempt is what trying a reaction again needs.
type Attempt struct {
	Number   int         `json:"number"`
	Table    string      `json:"table"`
	Terms    rules.Terms `json:"terms"`
	MayRetry bool        `json:"may_retry,omitempty"`

	// Secrets are the earlier attempts that were unrevealed when this one was rolled.
	Secrets []chat.InteractionID `json:"secrets,omitempty"`
}
