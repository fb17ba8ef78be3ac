// Package rules is the game: the level bonus, the check, reaction tables and
// the three-dice d20. It does no I/O, and randomness is passed in.
package rules

// Progression is how levels turn into a bonus.
type Progression string

const (
	Plain  Progression = "plain"  // the bonus rises at levels 3, 6, 9 with a step of 3
	Matrix Progression = "matrix" // at 4, 7, 10, like the columns of the attack matrix
)

// Terms is what helps or hinders a roll. A plus always helps the character.
type Terms struct {
	Level       int
	MinLevel    int
	Modifier    int
	Step        int // levels for each +1; at least 1
	Progression Progression
}

// Bonus is the bonus for level.
func (t Terms) Bonus() int {
	if t.Progression == Matrix {
		return max(t.Level-1, 0) / t.Step
	}
	return t.Level / t.Step
}

// Penalty is 1 for every 3 levels, or part of them, short of the minimum level.
func (t Terms) Penalty() int { return (max(t.MinLevel-t.Level, 0) + 2) / 3 }

func (t Terms) sum() int { return t.Bonus() - t.Penalty() + t.Modifier }
