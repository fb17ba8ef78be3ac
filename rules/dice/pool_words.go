package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// String is the standard spelling of the pool, such as "4d6r1kh3". Advantage is
// left to the Roll, which spells it after the whole sum.
func (p *pool) String() string {
	if p.fate {
		return strconv.Itoa(p.count) + "dF"
	}
	text := strconv.Itoa(p.count) + "d" + strconv.Itoa(p.sides*p.ones())
	switch {
	case p.explodes:
		text += "!"
	case p.rerollOnce:
		text += "ro" + strings.TrimPrefix(p.reroll.comparison(), "=")
	case !p.reroll.empty():
		text += "r" + strings.TrimPrefix(p.reroll.comparison(), "=")
	}
	if p.least > 0 {
		text += "mi" + strconv.Itoa(p.least)
	}
	if p.most > 0 {
		text += "ma" + strconv.Itoa(p.most)
	}
	if p.selection.count > 0 {
		verb, end := p.selection.words()
		text += verb[:1] + end[:1] + strconv.Itoa(p.selection.count)
	}
	switch {
	case p.successes.high == p.sides:
		text += "t" + strconv.Itoa(p.successes.low)
	case p.counts():
		text += "cs" + p.successes.comparison()
	}
	switch {
	case p.failures.low == 1:
		text += "f" + strconv.Itoa(p.failures.high)
	case !p.failures.empty():
		text += "f" + p.failures.comparison()
	}
	return text
}

// words describes the selection, as in "keeping" the "highest". The first
// letters of the two words are its notation.
func (s selection) words() (verb, end string) {
	verb, end = "keeping", "lowest"
	if s.drop {
		verb = "dropping"
	}
	if s.highest {
		end = "highest"
	}
	return verb, end
}

// notes puts in words whatever makes the pool more than a plain sum.
func (p *pool) notes() []string {
	var notes []string
	switch {
	case p.digits == 2:
		notes = append(notes, "d66 is two dice read as tens and units")
	case p.digits == 3:
		notes = append(notes, "d666 is three dice read as hundreds, tens and units")
	case p.explodes:
		notes = append(notes, fmt.Sprintf("each %d explodes", p.sides))
	case p.rerollOnce:
		notes = append(notes, fmt.Sprintf("rerolling %s once", p.reroll))
	case !p.reroll.empty():
		notes = append(notes, fmt.Sprintf("rerolling %s", p.reroll))
	}
	if p.least > 0 {
		notes = append(notes, fmt.Sprintf("each die at least %d", p.least))
	}
	if p.most > 0 {
		notes = append(notes, fmt.Sprintf("each die at most %d", p.most))
	}
	if p.selection.count > 0 {
		verb, end := p.selection.words()
		notes = append(notes, fmt.Sprintf("%s the %s %d", verb, end, p.selection.count))
	}
	switch {
	case p.successes.high == p.sides && p.successes.size() > 1:
		notes = append(notes, fmt.Sprintf("counting dice of %d or more", p.successes.low))
	case p.successes.size() > 1:
		notes = append(notes, fmt.Sprintf("counting dice of %d or less", p.successes.high))
	case p.counts():
		notes = append(notes, fmt.Sprintf("counting %s", p.successes))
	}
	switch {
	case p.failures.size() == 1:
		notes = append(notes, fmt.Sprintf("less one for each %d", p.failures.low))
	case !p.failures.empty():
		notes = append(notes, fmt.Sprintf("less one for each of %s", p.failures))
	}
	if p.twice != "" {
		notes = append(notes, fmt.Sprintf("the %s of two %s", p.twice, strings.TrimPrefix(p.String(), "1")))
	}
	return notes
}

// working lists at most limit of the dice as they fell, and passes dropped ones
// through strike.
func (p *pool) working(thrown Thrown, limit int, strike func(face string) string) string {
	separator := " + "
	switch {
	case p.fate:
		separator = " "
	case p.counts(), p.twice != "" && p.count == 1 && !p.explodes:
		separator = ", "
	}
	var text strings.Builder
	shown := min(len(thrown.Faces), limit*p.digits)
	for i, face := range thrown.Faces[:shown] {
		if i > 0 && i%p.digits == 0 {
			text.WriteString(separator)
		}
		written := strconv.Itoa(face)
		if p.fate {
			written = [...]string{"−", "0", "+"}[face+1]
		}
		_, dropped := slices.BinarySearch(thrown.Dropped, i)
		switch {
		case dropped:
			written = strike(written)
		case !p.fate && !p.counts() && p.worth(face) != face:
			written += "→" + strconv.Itoa(p.worth(face))
		}
		text.WriteString(written)
	}
	if shown < len(thrown.Faces) {
		fmt.Fprintf(&text, "%s… %d more", separator, len(thrown.Faces)-shown)
	}
	return text.String()
}
