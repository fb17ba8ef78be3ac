// Package sheet describes a player's character, their pad of named rolls and
// the party. It knows nothing of storage or display.
package sheet

import (
	"cmp"
	"maps"

	"wingit/rules"
)

// The highest values that a character, or a typed roll, can have.
const (
	MaxScore = 30
	MaxLevel = 99
	MaxSave  = 30
)

// Character is what a player has told the bot about one character. Whatever
// was never given is absent: a nil number, or no entry in Scores.
//
// The JSON names are part of the stored format, and of /privacy export.
type Character struct {
	Name   string                `json:"name"`
	Level  *int                  `json:"level,omitempty"`
	Scores map[rules.Ability]int `json:"scores"`
	Gold   int                   `json:"gold,omitempty"` // as rolled at the start

	Class rules.Class `json:"class,omitempty"`
	HP    *int        `json:"hp,omitempty"` // see HitPoints
	MaxHP *int        `json:"max_hp,omitempty"`
	AC    *int        `json:"ac,omitempty"` // descending, however it was typed

	// These were typed, and win over those of the class.
	OwnTHAC0 *int         `json:"thac0,omitempty"`
	OwnSaves *rules.Saves `json:"saves,omitempty"`
}

// Prowess gives what the class and level give. A character with no level counts as first level.
func (c Character) Prowess() (prowess rules.Prowess, known bool) {
	return c.Class.At(*cmp.Or(c.Level, new(1)))
}

// THAC0 is the typed one, or else that of the class. If neither is known, it is rules.UsualTHAC0.
func (c Character) THAC0() (thac0 int, known bool) {
	if c.OwnTHAC0 != nil {
		return *c.OwnTHAC0, true
	}
	if prowess, known := c.Prowess(); known {
		return prowess.THAC0, true
	}
	return rules.UsualTHAC0, false
}

// Saves is the typed ones, or else those of the class.
func (c Character) Saves() (saves rules.Saves, known bool) {
	if c.OwnSaves != nil {
		return *c.OwnSaves, true
	}
	prowess, known := c.Prowess()
	return prowess.Saves, known
}

// Update copies all that is given in changes, apart from the name and the gold.
func (c *Character) Update(changes Character) {
	c.Level, c.Class, c.AC = cmp.Or(changes.Level, c.Level), cmp.Or(changes.Class, c.Class), cmp.Or(changes.AC, c.AC)
	c.OwnTHAC0, c.OwnSaves = cmp.Or(changes.OwnTHAC0, c.OwnTHAC0), cmp.Or(changes.OwnSaves, c.OwnSaves)
	c.HP, c.MaxHP = cmp.Or(changes.HP, c.HP), cmp.Or(changes.MaxHP, c.MaxHP)
	if c.HP != nil {
		c.SetHitPoints(*c.HP)
	}
	maps.Copy(c.Scores, changes.Scores)
}
