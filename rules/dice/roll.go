package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Roll is one expression, to be thrown Repeat times.
type Roll struct {
	Repeat int
	Test   *Test // nil when the total is not tested
	expr   *node
	pools  []*pool
}

// Result is one throw of a Roll.
type Result struct {
	Total   int64
	Rounded bool     // the exact value was a fraction
	Dice    []Thrown // one for each term with dice, from left to right
}

// Throw rolls the expression once. Arithmetic is exact; only the total is rounded, down.
func (r Roll) Throw(roll Source) Result {
	var result Result
	value := r.expr.value(func(p *pool) int64 {
		thrown, total := p.throw(roll)
		result.Dice = append(result.Dice, thrown)
		return total
	})
	result.Total, result.Rounded = floor(value), !value.IsInt()
	return result
}

// String is one throw in its standard spelling, which Parse reads back.
func (r Roll) String() string {
	text := r.expr.format((*pool).String)
	if r.Test != nil {
		text += fmt.Sprintf(" %s %d", r.Test.compare, r.Test.Target)
	}
	return text
}

// Notes explains in words how the roll was read, where its spelling may not be enough.
func (r Roll) Notes() []string {
	var notes []string
	if r.Repeat > 1 {
		notes = append(notes, fmt.Sprintf("repeated %d times", r.Repeat))
	}
	for _, pool := range r.pools {
		for _, note := range pool.notes() {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// Working is the expression with the result's faces in place of its dice. It
// lists at most limit faces of each term, and passes dropped ones through strike.
func (r Roll) Working(result Result, limit int, strike func(face string) string) string {
	rest := result.Dice
	return r.expr.format(func(p *pool) string {
		thrown := rest[0]
		rest = rest[1:]
		var text strings.Builder
		shown := min(len(thrown.Faces), limit*p.digits)
		for i, face := range thrown.Faces[:shown] {
			if i > 0 && i%p.digits == 0 {
				text.WriteString(" + ")
			}
			if _, dropped := slices.BinarySearch(thrown.Dropped, i); dropped {
				text.WriteString(strike(strconv.Itoa(face)))
			} else {
				text.WriteString(strconv.Itoa(face))
			}
		}
		if shown < len(thrown.Faces) {
			fmt.Fprintf(&text, " + … %d more", len(thrown.Faces)-shown)
		}
		if r.expr.op == throw {
			return text.String()
		}
		return "[" + text.String() + "]"
	})
}
