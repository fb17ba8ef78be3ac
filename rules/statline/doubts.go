package statline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// OnlyOne is the note for a name in the plural that has no number. It does not hold for an encounter, which rolls the number appearing.
const OnlyOne = "No number is printed, so there is one."

// Sure reports whether the name is plainly a name, nothing doubtful was assumed, and no word left over could be one of its numbers.
func (m Monster) Sure() bool { return len(m.Doubts) == 0 && !slices.Contains(m.Notes, OnlyOne) }

func (r *reader) doubt(format string, args ...any) { r.record(&r.Doubts, fmt.Sprintf(format, args...)) }

// leave reports printed words that could have changed the reading.
func (r *reader) leave(words string) { r.recordUnused(&r.Doubts, words) }

// passOver reports printed words that could not.
func (r *reader) passOver(words string) { r.recordUnused(&r.Notes, words) }

// passOverUnlessNumbers is for a remark on a number that every blow depends on.
func (r *reader) passOverUnlessNumbers(label, remark string) {
	if digits.MatchString(remark) {
		r.leave(label + " (" + remark + ")")
	}
}

func (r *reader) recordUnused(list *[]string, words string) {
	if words = strings.Trim(words, " ,;.:#\n"); strings.ContainsFunc(words, isWordy) {
		r.record(list, "Not used: "+words)
	}
}

func (r *reader) record(list *[]string, sentence string) {
	switch sentence = r.unquote(sentence, maxNote); {
	case slices.Contains(*list, sentence):
	case len(*list) < maxNotes:
		*list = append(*list, sentence)
	default:
		(*list)[maxNotes-1] = "There is more that I did not use. Check the rest against your module."
	}
}

// wordsBetween gives what stands in a part of the text, unless that only joins one monster to the next.
func (s source) wordsBetween(start, end int) string {
	words := strings.TrimFunc(s.flat[start:max(start, end)], func(c rune) bool { return !isWordy(c) })
	if slices.Contains([]string{"and", "with", "led by"}, words) {
		return ""
	}
	return words
}

// accountForWords goes through all of the monster's text that no reader took.
func (r *reader) accountForWords() {
	if r.name == "" && (r.from > 0 || r.fields[0].kind >= special) {
		r.doubt("I find no name for it.")
	} else if !r.plain {
		r.doubt("I took its name and number from “%s”.", shorten(r.flat[r.Start:r.End], maxNote-40))
	}
	before := r.wordsBetween(r.from, r.Start)
	if !r.isMarked(Extent{Start: r.Start - len(r.behind(r.Start))}) && (r.from == 0 || !r.isFinished(r.Start)) && before != "" {
		r.doubt("Before its name is “%s”.", shorten(before, maxNote-40))
	}
	end, seen := r.End, map[kind]bool{}
	for i, f := range r.fields {
		if words := r.wordsBetween(end, f.start); i > 0 || !r.isFinished(f.start) || r.doubtsDescription(end, f.start) {
			r.leave(words)
		}
		switch printed := r.flat[f.start:f.end]; {
		case f.kind == unread, f.kind < special && seen[f.kind], f.kind == number && r.number != Extent{}:
			r.leave(printed)
		case f.kind == special && nothing.FindString(f.value) != f.value:
			r.passOver(printed)
		}
		end, seen[f.kind] = f.end, true
	}
	restOfLine, _, _ := strings.Cut(r.text[end:max(end, r.to)], "\n")
	r.leave(r.wordsBetween(end, end+len(restOfLine)))
	if end += len(restOfLine); r.doubtsDescription(end, r.to) {
		r.leave(r.wordsBetween(end, r.to))
	}
	for _, f := range r.after {
		switch printed := r.flat[f.start:f.end]; {
		case f.start < end:
		case f.kind == armour, f.kind < appearing && !f.trails && !r.has(f.kind):
			r.leave(printed)
		case f.kind <= hitPoints: // It is a leader's, or a victim's.
			r.passOver(printed)
		}
	}
}

var (
	moreOfTheLine = regexp.MustCompile(`^[ ;#]*\n[\p{Ll}\d(+]`)
	countedLine   = regexp.MustCompile(`(?m)^[; ]*` + amount + `(?: x)?(?: \pL+){1,3}\.?$|^[; ]*\pL+(?: \pL+)?,? ` + someDice + `(?: each)?$`)
)

// doubtsDescription reports whether some lines of prose may be more of the stat line, more monsters, or the damage that was assumed.
func (r *reader) doubtsDescription(start, end int) bool {
	prose := r.text[start:max(start, end)]
	return moreOfTheLine.MatchString(prose) || countedLine.MatchString(prose) || r.Assumed.Has(AssumedDamage) && laterDice.MatchString(prose)
}

var (
	oddAttackName = regexp.MustCompile(`[^\pL' -]|\b(?:dam|dmg|damage|mv|move|twice|thrice)\b|\S+ \S+ \S+ `) // a number, another field or a sentence
	oddEffect     = regexp.MustCompile(`(?i)\d|\b(?:see|varies|variable|or|bonus)\b`)                        // It may hide damage.
	oddPhrases    = regexp.MustCompile(`\+ bonus|, (?:poison|venom) \(?\d`)                                  // a bonus with no number, or a poison listed as an attack is
)

// isOdd is for an attack from free text, in which any words are taken for something.
func isOdd(attack Attack, printed string) bool {
	return oddAttackName.MatchString(attack.Name) || oddEffect.MatchString(attack.Effect) || oddPhrases.MatchString(printed) ||
		attack.Damage == "" && attack.Effect != "" && !strings.Contains(printed, "(0 + ")
}

func (r *reader) checkAttacks(printed string) {
	r.doubt("Check its attacks against “%s”.", shorten(printed, maxNote-40))
}
