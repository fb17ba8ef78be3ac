package rules

import "wingit/rules/dice"

// Saves is the five saving throws, in the books' order: death and poison,
// wands, paralysis and petrification, breath, and spells.
type Saves [5]int

// Danger is what a saving throw is made against.
type Danger string

// Dangers lists them in the order of Saves.
func Dangers() []Danger {
	return []Danger{"death", "poison", "wands", "paralysis", "petrification", "breath", "spells"}
}

var saveOfDanger = map[Danger]int{"death": 0, "poison": 0, "wands": 1, "paralysis": 2, "petrification": 2, "breath": 3, "spells": 4}

// Against is the number that saves against one of the Dangers.
func (s Saves) Against(danger Danger) int { return s[saveOfDanger[danger]] }

// Save is a saving throw on a d20. No face succeeds or fails by itself.
type Save struct {
	Needed   int `json:"needed"`
	Modifier int `json:"modifier,omitempty"`
}

// Passes reports whether a face of the d20 saves.
func (s Save) Passes(face int) bool { return face+s.Modifier >= s.Needed }

// Chance is the chance of success.
func (s Save) Chance() dice.Chance { return chanceOnD20(s.Passes) }
