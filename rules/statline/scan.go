package statline

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// field is a value, with its label if it has one. Its places are in the plain text.
type field struct {
	kind       kind
	value      string // on one line
	start, end int    // of the label and the value together
	valueStart int
	pattern    *regexp.Regexp // of its value; nil for free text

	trails bool // The value comes before its label, as in "14 hp". Prose says that too.
	bare   bool // It has no label, and is known by its shape and by the field before it.
}

// maxValue is the most bytes of one field's value. It keeps the scan's time in step with the text's length.
const maxValue = 400

var (
	afterLabel = regexp.MustCompile(`^(?:,\b|(?:\(s\))?[ .:=;]{0,12})`)
	separator  = regexp.MustCompile(`^(?:\. |[ ,;]{0,4}\n?)`)
)

// scan finds the fields of a text, in order.
func (s source) scan() (fields []field) {
	for at, afterField := 0, -1; at < len(s.text); at++ {
		f, ok := s.labelledAt(at)
		if ok {
			f, ok = s.settle(f)
		}
		if !ok && at == afterField {
			f, ok = s.bareAt(at)
		}
		if ok {
			fields, at, afterField = append(fields, f), f.end-1, s.pastSeparator(f.end)
		}
		if ok && f.kind == hitDice && strings.Contains(s.text[f.start:f.valueStart], ";") && len(s.cells(f)) > 1 { // A cell such as "1 hp" is no field.
			at = f.valueStart + len(s.lineFrom(f.valueStart))
		}
	}
	return fields
}

func (s source) pastSeparator(at int) int { return at + len(separator.FindString(s.text[at:])) }

// ahead gives as much of the text from a place as one field can take, on one line.
func (s source) ahead(at int) string { return s.flat[at:min(len(s.flat), at+maxValue)] }

// behind gives the end of the line before a place.
func (s source) behind(at int) string {
	const enough = 24
	before := s.text[max(at-enough, 0):at]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// labelledAt finds a label at a place. It does not look at what follows the value, and leaves free text for settle.
func (s source) labelledAt(at int) (found field, ok bool) {
	rest := s.ahead(at)
	if before, _ := utf8.DecodeLastRuneInString(s.text[:at]); rest == "" || rest[0] == ' ' || rest[0] > unicode.MaxASCII || isWordy(before) || before == '\'' || before == '/' && strings.HasPrefix(rest, "hp") {
		return field{}, false
	}
	if unicode.IsDigit(rune(rest[0])) {
		return s.trailingAt(at)
	}
	for end := min(len(rest), len("challenge level/xp value")); end > 0; end-- { // The longest label wins.
		if next, _ := utf8.DecodeRuneInString(rest[end:]); unicode.IsLetter(next) {
			continue
		}
		printed := rest[:end]
		label, known := labelFor(printed)
		if !known {
			continue
		}
		gap := afterLabel.FindString(rest[len(printed):])
		f := field{kind: label.kind, start: at, valueStart: at + len(printed) + len(gap), pattern: label.value}
		value := s.ahead(f.valueStart)
		if label.value != nil {
			f = s.withValue(f, len(label.value.FindString(value)))
		}
		isHeading := printed != strings.ToLower(printed) || strings.Contains(gap, ":") || len(printed) <= len("att") || label.kind <= damage && endsField.MatchString(s.behind(at))
		switch {
		case f.value != "":
			return f, true
		case !isHeading, value == "", strings.Contains(s.text[at:f.valueStart], "\n") && nextHeading.MatchString(value):
		case afterItsValue.MatchString(s.behind(at) + "|" + rest):
		case label.value == nil && opensFreeText(f.kind, printed, gap, value):
			return f, true
		case label.value != nil && (strings.ContainsAny(gap, ":;") && len(printed) > 1 || inWords.MatchString(value)):
			if f.kind < appearing {
				f.kind = unread
			}
			return f, true
		}
	}
	return field{}, false
}

func (s source) startsLine(at int) bool { return strings.Trim(s.behind(at), " ;#") == "" }

func (s source) withValue(f field, length int) field {
	f.value = strings.TrimRight(strings.ToValidUTF8(s.flat[f.valueStart:f.valueStart+length], ""), " ,") // maxValue can end inside a letter.
	f.end = f.valueStart + len(f.value)
	return f
}

func (s source) trailingAt(at int) (found field, ok bool) {
	for _, shape := range trailing {
		match := shape.pattern.FindStringSubmatch(s.ahead(at))
		// In "6 hp 4" the label has its own value, and "+1 AC" is no monster's.
		if match != nil && !ownValue.MatchString(s.text[at+len(match[0]):]) && !strings.HasSuffix(s.text[:at], "+") {
			return field{kind: shape.kind, value: match[1], start: at, end: at + len(match[0]), valueStart: at, trails: true}, true
		}
	}
	return field{}, false
}

func (s source) bareAt(at int) (found field, ok bool) {
	for _, shape := range bare {
		length := len(shape.pattern.FindString(s.ahead(at)))
		f := s.withValue(field{kind: shape.kind, start: at, valueStart: at, bare: true}, length)
		if length > 0 && f.kind != saves {
			f = s.withFreeText(f)
		}
		if length > 0 {
			return f, f.value != "" && !s.isNextName(at, f.end)
		}
	}
	return field{}, false
}

var (
	endsField   = regexp.MustCompile(`[\d)][,;]? $|; $`)
	ownValue    = regexp.MustCompile(`^(?::?;+|[ :=]{0,2}\n?)-?\d`)
	nextHeading = regexp.MustCompile(`^[A-Za-z][A-Za-z. ]{1,20}:`)
	inWords     = regexp.MustCompile(`(?i)^(?:as (?:\pL+ ){0,2}(?:leather|chain|plate|armou?r)|leather|chain|plate|varies|variable|see (?:below|text)|n/a|(?:- )?\(?no (?:hit|attack) roll|(?:can )?always (?:be )?hit)\b`)

	// These match how free text may start.
	startsAttacks = regexp.MustCompile(`(?i)^(?:\[? ?\d|none\b|nil\b|[a-z][a-z' +\d-]{1,40}\()`)
	startsDamage  = regexp.MustCompile(`(?i)^(?:d?\d|by weapon|weapon|as weapon|special\b|see |poison|paralys|petrif|(?:energy )?drain|none\b|nil\b|[a-z]{3,12} \(\d)`)
	pageNumbers   = regexp.MustCompile(`^\d+ \d+ [(\[]`)                                                                                     // The label is then a book's initials.
	afterItsValue = regexp.MustCompile(`, \d \|(?:(?:att|atk|attack)s?(?:[ ,;]\D|:?[ ,;]\d*[d-]\d)|Attacks? for )|\d \|(?:dam|dmg|damage);`) // As in "hp 4, 2 att for 1d4 dmg;". The bar is the label's start.
	rangeOfDamage = regexp.MustCompile(`^\d+(?:-\d|d\d)`)
)

func opensFreeText(k kind, label, gap, value string) bool {
	isShort := len(label) <= len("#att") && label != "AT" && label != "At" && label != "D"
	switch {
	case pageNumbers.MatchString(value):
		return false
	case label == "D" && gap == "": // It is a die, a save or a dwarf, unless a range follows.
		return rangeOfDamage.MatchString(value)
	case strings.ContainsAny(label+gap, ":;"), isShort && gap != "":
		return true
	case k == attacks:
		return startsAttacks.MatchString(value) || label == "Attacks"
	case k == damage:
		return startsDamage.MatchString(value)
	}
	return gap != ""
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
