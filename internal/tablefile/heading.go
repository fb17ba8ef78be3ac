package tablefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"wingit/internal/ident/names"
)

// caption is a heading, or a line of the prose above a table.
type caption struct {
	text string
	line int
}

func (c caption) String() string { return fmt.Sprintf("%s (line %d)", quote(c.text), c.line) }

// surroundings is what a page says above a table.
type surroundings struct {
	heading caption
	leadIn  []caption // the last few lines since the heading or the table before
	used    bool      // Another table has come since the heading.
}

func (s *surroundings) addLeadIn(c caption) {
	const kept = 3
	s.leadIn = append(s.leadIn[max(0, len(s.leadIn)-kept+1):], c)
}

// describe gives a draft the title and the dice that stand above it, which are then used up.
func (s *surroundings) describe(d *draft) {
	captions, hasOwnTitle := append([]caption{s.heading}, s.leadIn...), withoutDice(d.title) != ""
	for i, c := range slices.Backward(captions) {
		certainty := mentioned
		isTitle := i == 0 && !s.used || i > 0 && i == len(s.leadIn) && looksLikeTitle(c.text)
		if isTitle {
			certainty = inTitle
		}
		if isTitle && i > 0 && !d.isGrid && d.numbering == byRange && allSingle(d.spans()) && strings.HasPrefix(strings.ToLower(c.text), "weight ") {
			d.numbering = byWeight
		}
		d.named = append(d.named, diceNamedIn(c, certainty)...)
		if isTitle && withoutDice(c.text) != "" && !hasOwnTitle { // The heading comes last, and wins.
			d.title = c.text
		}
	}
	s.leadIn, s.used = nil, true
}

// looksLikeTitle reports whether a line is short, and is neither a sentence nor a monster's statistics.
func looksLikeTitle(text string) bool {
	text = strings.Trim(text, "*_ ")
	isSentence := strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..")
	return len(text) <= 80 && !isSentence && strings.Count(text, ",") < 3
}

// namedDice is dice that a file names for a table.
type namedDice struct {
	text      string
	line      int
	certainty certainty
}

// certainty is how surely dice are meant for the table that they stand by.
type certainty int

const (
	mentioned certainty = iota // in prose; used only if they suit the rows
	inTitle
	declared // at the head of the ranges, or as a formula
)

const (
	maxCaptionBytes = 600
	diePattern      = `\d{0,4}d(?:\d{1,7}\b|%|f\b)`
)

var (
	diceInWords = regexp.MustCompile(`(?i)(?:^|[^\pL\pN])(` + diePattern + `(?:\s?\+\s?` + diePattern + `)*(?:[-+−]\d{1,4}\b| [+−] \d{1,4}\b)?)`)
	germanDie   = regexp.MustCompile(`\b(\d{1,2})W(\d)`)
	anyDie      = regexp.MustCompile(`(?i)d[\d%f]`)
	onlyDice    = regexp.MustCompile(`(?i)^[-−+*×x/().,!%\d dkhlrof]+$`)
	betweenDice = regexp.MustCompile(`(?i)[/x×*] ?\d*d`)
	diceLabel   = regexp.MustCompile("(?i)^[`*_ ]*dice:")
	diceTrim    = regexp.MustCompile(`(?i)(?:\broll:? (?:an? )?|\bdice: ?)?(?:[(\[](?:\w+[=:] ?)?)?\b` + diePattern + `(?:\s?[-+]\s?(?:` + diePattern + `|\d+\b))*[)\]]?`)
)

// diceNamedIn finds the dice in a heading. A range, such as 2-12, is not dice here.
func diceNamedIn(c caption, certainty certainty) []namedDice {
	text := germanDie.ReplaceAllString(c.text[max(0, len(c.text)-maxCaptionBytes):], "${1}d$2")
	if !anyDie.MatchString(text) {
		return nil
	}
	whole, _, _ := strings.Cut(strings.Trim(diceLabel.ReplaceAllString(text, ""), "`*_ "), "|")
	// Without Obsidian's label, "d6/d12" is a choice of dice and "d6 x d6" a row and a column.
	isChoice := !diceLabel.MatchString(text) && betweenDice.MatchString(whole)
	if onlyDice.MatchString(whole) && !isChoice && isOneRoll(whole) {
		return []namedDice{{whole, c.line, certainty}}
	}
	matches := diceInWords.FindAllStringSubmatch(strings.ReplaceAll(text, "_", " "), 3)
	return mapFunc(matches, func(match []string) namedDice { return namedDice{match[1], c.line, certainty} })
}

func namesDice(text string) bool { return diceNamedIn(caption{text: text}, mentioned) != nil }

// withoutDice gives "By night" for "By night (d6):".
func withoutDice(title string) string {
	title = diceTrim.ReplaceAllString(title[:min(len(title), maxCaptionBytes)], "")
	return strings.Trim(names.SingleSpaced(title), "*_`:.,-–—…¶ ")
}
