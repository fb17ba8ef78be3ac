package rules

import (
	"fmt"
	"strconv"
)

// HitDice is a monster's, such as 3+1. The zero value is half a die.
type HitDice struct {
	Dice int `json:"dice"` // 0 for ½
	Plus int `json:"plus,omitempty"`
}

// String writes them as the books do.
func (h HitDice) String() string {
	dice := "½"
	if h.Dice > 0 {
		dice = strconv.Itoa(h.Dice)
	}
	return dice + h.signedPlus()
}

// HitPoints is what to roll for them, in dice notation. A monster has at least 1 whatever comes up.
func (h HitDice) HitPoints() string {
	if h.Dice == 0 {
		return "1d4" + h.signedPlus()
	}
	return fmt.Sprint(h.Dice, "d8", h.signedPlus())
}

func (h HitDice) signedPlus() string {
	if h.Plus == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", h.Plus)
}

// THAC0 is that of a monster for which none is printed. Any plus counts as one more die.
func (h HitDice) THAC0() int {
	dice := h.Dice
	if h.Plus > 0 {
		dice++
	}
	if dice <= 7 {
		return 20 - max(dice, 1)
	}
	return max(16-dice/2, 5)
}

// Morale is a monster's score, from 2 to 12. Zero means that none is known.
type Morale int

// These two scores need no dice.
const (
	NeverFights Morale = 2
	NeverFails  Morale = 12
)

// Holds reports whether a total on 2d6 passes a check.
func (m Morale) Holds(total int) bool { return m > NeverFights && total <= int(m) }
