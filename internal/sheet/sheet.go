// Package sheet describes a player's character. It knows nothing of storage or display.
package sheet

import "wingit/rules"

// The highest values that a character, or a typed roll, can have.
const (
	MaxScore = 30
	MaxLevel = 99
)

// Character is what a player has told the bot about one character. Whatever
// was never given is absent: a nil Level, or no entry in Scores.
//
// The JSON names are part of the stored format, and of /privacy export.
type Character struct {
	Name   string                `json:"name"`
	Level  *int                  `json:"level,omitempty"`
	Scores map[rules.Ability]int `json:"scores"`
	Gold   int                   `json:"gold,omitempty"` // as rolled at the start
}
