package table

import (
	"regexp"
	"strings"

	"wingit/rules/dice"
)

// Entry is the text of one cell, cut into what is shown and what is rolled.
type Entry []Part

// Part is a stretch of an entry. It is plain text unless Dice, Link or Chance is set.
type Part struct {
	Text string // as it was written, less any brackets that only marked it

	Dice *dice.Roll
	Link *Link

	// Chance is a roll with a test, written "25%:" or "2-in-6:". Then counts only if it passes.
	Chance *dice.Roll
	Then   Entry
}

const chancePattern = `(\d{1,3} ?%|\d{1,3}[- ]in[- ]\d{1,4})(?: chance)?: ?`

var (
	// An entry has chances only if one starts a clause, so that "humidity 80%: dripping" stays text.
	chanceClause = regexp.MustCompile(`(?i)(?:^|[;,.] |[;(]|\b(?:and|plus|with) )` + chancePattern)
	chanceMark   = regexp.MustCompile(`(?i)(?:^|[;,.] |[;( ]| (?:and|plus|with) )` + chancePattern)

	// clauseEnd ends what a chance governs: a semicolon, or a full stop at the end of a sentence.
	clauseEnd = regexp.MustCompile(`;|\.$|\. \p{Lu}`)
)

// ParseEntry reads the cell under a heading. It can't fail, because whatever it
// does not understand stays text.
//
// An entry can hold dice, links to tables, and chances. A chance governs the
// text up to the next chance, semicolon or sentence, or the bracket that it stands in.
func ParseEntry(text, heading string) (entry Entry) {
	if roll, ok := readLoneRange(text, heading); ok {
		return Entry{{Text: text, Dice: &roll}}
	}
	reader := entryReader{rangesAreDice: !hasRunOfRanges(text)}
	if !strings.Contains(text, ":") || !chanceClause.MatchString(text) {
		return reader.read(text)
	}
	marks := chanceMark.FindAllStringSubmatchIndex(text, -1)
	read := 0
	for i, mark := range marks {
		written := text[mark[2]:mark[3]]
		chance, ok := readDice(written)
		if !ok || mark[2] < read {
			continue
		}
		governed := text[mark[1]:]
		if i+1 < len(marks) {
			governed = text[mark[1]:marks[i+1][0]]
		}
		governed = firstClause(governed)
		entry = append(entry, reader.read(text[read:mark[2]])...)
		entry = append(entry, Part{Text: written, Chance: &chance, Then: reader.read(governed)})
		read = mark[1] + len(governed)
	}
	return append(entry, reader.read(text[read:])...)
}

func firstClause(text string) string {
	if end := clauseEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	depth := 0
	for i, r := range text {
		if r == '(' {
			depth++
		} else if r == ')' {
			depth--
		}
		if depth < 0 {
			return text[:i]
		}
	}
	return strings.TrimRight(text, " ")
}

// entryReader finds the links and dice in a stretch of an entry.
type entryReader struct{ rangesAreDice bool }

// marked matches what someone has put in brackets to be rolled: [[this]], [this] or {this}.
var marked = regexp.MustCompile(doubleBrackets.String() + `|\[([^\[\]]{1,60})\]|\{([^{}]{1,60})\}`)

func (r entryReader) read(text string) (entry Entry) {
	read := 0
	for _, match := range marked.FindAllStringIndex(text, -1) {
		part, ok := r.readMarked(text[match[0]:match[1]])
		if ok {
			entry = append(append(entry, r.readProse(text[read:match[0]])...), part)
			read = match[1]
		}
	}
	return append(entry, r.readProse(text[read:])...)
}

func (r entryReader) readMarked(bracketed string) (Part, bool) {
	inside := strings.TrimSpace(strings.Trim(bracketed, "[]{}"))
	double := strings.HasPrefix(bracketed, "[[")
	if double {
		if link, ok := readLink(inside); ok {
			return Part{Text: link.Shown, Link: &link}, true
		}
	}
	// Single brackets hold other things too, such as "AC 6 [13]" or "[25%]".
	roll, ok := readDice(inside)
	return Part{Text: inside, Dice: &roll}, ok && (double || proseDice.FindString(inside) == inside || r.rangesAreDice && isRange(inside))
}

// String gives the part back as text, with nothing rolled.
func (p Part) String() string {
	if p.Chance == nil {
		return p.Text
	}
	text := p.Text + ": "
	for _, part := range p.Then {
		text += part.Text
	}
	return text
}
