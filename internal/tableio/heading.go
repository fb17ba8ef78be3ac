package tableio

import (
	"regexp"
	"slices"
	"strings"
)

// caption is a heading, or a line of the prose above a table.
type caption struct {
	text string
	line int
}

// surroundings is what a page says above a table.
type surroundings struct {
	heading caption
	leadIn  []caption // the last few lines since the heading or the table before
	spent   bool      // Another table has come since the heading.
}

func (s *surroundings) addLeadIn(c caption) {
	const kept = 3
	if len(s.leadIn) == kept {
		s.leadIn = slices.Delete(s.leadIn, 0, 1)
	}
	s.leadIn = append(s.leadIn, c)
}

func (s *surroundings) spend() { s.leadIn, s.spent = nil, true }

// isSpent reports whether nothing has come since the last table.
func (s *surroundings) isSpent() bool { return s.spent && len(s.leadIn) == 0 }

// describe gives a draft the title and the dice that stand above it, and judges its purpose.
func (s *surroundings) describe(d *draft) {
	title := ""
	for i, c := range slices.Backward(s.leadIn) {
		isTitle := looksLikeTitle(c.text)
		strength := mentioned
		if isTitle && (i == len(s.leadIn)-1 || s.heading.text == "") {
			strength = inTitle
		}
		d.named = append(d.named, diceNamedIn(c, strength)...)
		if isTitle && title == "" && (s.spent || s.heading.text == "") {
			title = withoutDice(c.text)
		}
	}
	strength := inTitle
	if s.spent {
		strength = mentioned
	}
	d.named = append(d.named, diceNamedIn(s.heading, strength)...)
	for _, candidate := range []string{title, s.heading.text} {
		if withoutDice(d.title) == "" {
			d.title = candidate
		}
	}
	if d.purpose == unclear {
		d.purpose = purposeOf(d)
	}
}

// purposeOf judges a draft by its numbers, and by the dice that are named above it.
func purposeOf(d *draft) purpose {
	spans := d.spans()
	fitsList := func(n namedDice) bool { return n.strength > mentioned || hasTotals(n.text, len(d.rows)) }
	switch {
	case d.numbering == byWeight, d.numbering == byOwnChance, slices.ContainsFunc(d.named, fitsList):
		return forRolling
	case d.numbering == unnumbered || len(spans) < 2:
		return unclear
	case !allSingle(spans), len(spans) >= 6 && (isCommonDie(len(spans)) || len(spans) > 10):
		return forRolling
	default:
		return unclear
	}
}

// looksLikeTitle reports whether a line is short, and is not a sentence about something else.
func looksLikeTitle(text string) bool {
	text = strings.Trim(text, "*_ ")
	isSentence := strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..")
	return len(text) <= 80 && !isSentence
}

// namedDice is dice that a file names for a table.
type namedDice struct {
	text     string
	line     int
	strength strength
}

// strength is how surely dice are meant for the table that they stand by.
type strength int

const (
	mentioned strength = iota // in prose; used only if they suit the rows
	inTitle
	declared // at the head of the ranges, or as a formula
)

const (
	maxCaptionBytes = 600
	diePattern      = `\d{0,4}d(?:\d{1,7}\b|%|f\b)`
)

var (
	diceInWords = regexp.MustCompile(`(?i)(?:^|[^\pL\pN])(` + diePattern + `(?:\s?\+\s?` + diePattern + `)*(?:[-+−]\d{1,4}\b| [+−] \d{1,4}\b)?)`)
	anyDie      = regexp.MustCompile(`(?i)d[\d%f]`)
	onlyDice    = regexp.MustCompile(`(?i)^[-−+*×x/().,!%\d dkhlrof]+$`)
	diceLabel   = regexp.MustCompile("(?i)^[`*_ ]*dice:")
	diceTrim    = regexp.MustCompile(`(?i)(?:\broll:? (?:an? )?|\bdice: ?)?[(\[]?\b` + diePattern + `(?:\s?[-+]\s?(?:` + diePattern + `|\d+\b))*[)\]]?`)
)

// diceNamedIn finds the dice in a heading. A range, such as 2-12, is not dice here.
func diceNamedIn(c caption, strength strength) []namedDice {
	text := c.text[max(0, len(c.text)-maxCaptionBytes):]
	if !hasDigit(text) && !strings.ContainsAny(text, "%Ff") || !anyDie.MatchString(text) {
		return nil
	}
	whole, _, _ := strings.Cut(strings.Trim(diceLabel.ReplaceAllString(text, ""), "`*_ "), "|")
	if onlyDice.MatchString(whole) && isOneRoll(whole) {
		return []namedDice{{whole, c.line, strength}}
	}
	var named []namedDice
	for _, match := range diceInWords.FindAllStringSubmatch(strings.ReplaceAll(text, "_", " "), 3) {
		named = append(named, namedDice{match[1], c.line, strength})
	}
	return named
}

func namesDice(text string) bool { return diceNamedIn(caption{text: text}, mentioned) != nil }

// withoutDice gives "By night" for "By night (d6):".
func withoutDice(title string) string {
	title = title[:min(len(title), maxCaptionBytes)]
	if anyDie.MatchString(title) {
		title = diceTrim.ReplaceAllString(title, "")
	}
	return strings.Trim(strings.Join(strings.Fields(title), " "), "*_`:.,-–—… ")
}
