package tablefile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// open stands for the missing end of "17+" or "4 or less".
const open = 1_000_000

type span struct{ low, high int }

func (s span) String() string {
	if s.low == s.high {
		return strconv.Itoa(s.low)
	}
	return fmt.Sprintf("%d to %d", s.low, s.high)
}

const (
	number      = `[\p{Pd}−]?\d{1,5}(?:[.,]0+\b)?`
	spanPattern = `(?i:` +
		`(?P<sign><=|=<|≤|<|>=|=>|≥|>|up to|under|below|less than|over|above|more than)\s*(?P<bound>` + number + `)|` +
		`(?P<low>` + number + `)(?:` +
		`\s*(?:[\p{Pd}−~]|--|\.\.+|to|through)\s*(?P<high>` + number + `)|` +
		`(?P<more>\s*\+|\s*(?:or|and|&)\s+(?:more|higher|above|over|up|greater|better)\b)|` +
		`(?P<less>[\p{Pd}−]|\s*(?:or|and|&)\s+(?:less|lower|below|under|fewer|worse)\b)` +
		`)?)`
	months = `(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])`
)

var (
	wholeSpan = regexp.MustCompile(`^` + spanPattern + `$`)
	date      = regexp.MustCompile(`(?i)^(?:\d{1,2}(?:-|/|\. ?)` + months + `|` + months + `\pL*\.?[-/ ]\d|` +
		`\d{1,2} ` + months + `\pL*\.?(?: \d+)?$|\d{1,4}[-/.]\d{1,2}[-/.]\d|\d{1,2}/\d{1,2}\b|\d{1,2}\.\d{1,2}\.|[34]\d{4}$)`)
)

func looksLikeDate(cell string) bool { return date.MatchString(cell) }

func readSpan(cell string, dice Dice) (span, bool) {
	// Spreadsheet users write '3-5 or ="3-5" to keep a range from becoming a date.
	cell = strings.Trim(strings.TrimPrefix(cell, `="`), "'\"*`: ")
	match := wholeSpan.FindStringSubmatch(cell)
	if match == nil || looksLikeDate(cell) {
		return span{}, false
	}
	part := func(name string) string { return match[wholeSpan.SubexpIndex(name)] }
	value := func(name string) int {
		digits := strings.TrimLeftFunc(part(name), func(r rune) bool { return r < '0' || r > '9' })
		if digits == "00" && dice.Sides == 100 {
			return 100
		}
		n, _ := strconv.Atoi(strings.FieldsFunc(digits, func(r rune) bool { return r == '.' || r == ',' })[0])
		if digits != part(name) {
			return -n
		}
		return n
	}
	switch sign := strings.ToLower(part("sign")); {
	case slices.Contains([]string{"<", "under", "below", "less than"}, sign):
		return span{-open, value("bound") - 1}, true
	case slices.Contains([]string{">", "over", "above", "more than"}, sign):
		return span{value("bound") + 1, open}, true
	case strings.ContainsAny(sign, ">≥"):
		return span{value("bound"), open}, true
	case sign != "":
		return span{-open, value("bound")}, true
	case part("high") != "":
		return span{value("low"), value("high")}, true
	case part("more") != "":
		return span{value("low"), open}, true
	case part("less") != "":
		return span{-open, value("low")}, true
	default:
		return span{value("low"), value("low")}, true
	}
}
