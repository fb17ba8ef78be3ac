package tablefile

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"wingit/internal/chat"
)

// record is a line that has something on it, in cells.
type record struct {
	line      int
	cells     []string
	inColumns bool // its cells were delimited, and there are several
}

// isHeading reports whether a record above the first row is a title or a header.
func (r record) isHeading() bool {
	_, isRange := readSpan(r.cells[0], Dice{})
	return !isRange && (len(r.cells) == 1 || !looksLikeDate(r.cells[0]))
}

var (
	decoration = regexp.MustCompile("^(?:[\\s|:+=\\p{Pd},;\"_*]*$|\\s*(?:```|//|#\\s|##)|\\s*#[^,;|\\t]*$)")
	delimited  = regexp.MustCompile(`^[ \t,;|"'=*]*` + spanPattern + `[ "*]*(?P<delimiter>[,;|\t])`)
	plainRow   = regexp.MustCompile(`^(?:[-*•]\s+)?(?P<span>\**` + spanPattern + `\**)(?:\s*[:=]\s*|[.)]\s+|\s+[\p{Pd}→]\s+|\s*[,;|]\s*|\s+|$)(?P<rest>.*)$`)
	lastAnswer = regexp.MustCompile(`(?i)^(.*?[^\s,;|(])[\s,;|]+\(?(yes|no)\)?$`)
	spoken     = regexp.MustCompile(`(?i)\b(says?|said|answers?|replies|is|a|or) (yes|no)$`)
	quoted     = regexp.MustCompile(`^"(.*)"$`)
)

// split cuts text into cells at the delimiter that follows most rows' ranges, or else after each range.
func split(text string) ([]record, error) {
	lines := strings.Split(strings.Map(plainSpace, text), "\n")
	votes, delimiter := map[string]int{}, ""
	for i, line := range lines {
		if decoration.MatchString(line) {
			lines[i] = ""
			continue
		}
		vote := delimiterOf(line)
		if vote == "" && !plainRow.MatchString(strings.TrimSpace(line)) {
			continue
		}
		if votes[vote]++; votes[vote] > votes[delimiter] {
			delimiter = vote
		}
	}
	if delimiter == "," || delimiter == ";" || delimiter == "\t" {
		return splitCSV(lines, rune(delimiter[0]))
	}
	var records []record
	for i, line := range lines {
		cells := []string{line}
		if delimiter == "|" {
			cells = splitPipes(line)
		}
		records = appendRecord(records, i+1, cells)
	}
	return records, nil
}

// delimiterOf finds the first delimiter that leaves a range in a cell of its own.
func delimiterOf(line string) string {
	if match := delimited.FindStringSubmatch(line); match != nil {
		return match[delimited.SubexpIndex("delimiter")]
	}
	for _, delimiter := range []string{"\t", "|", ";", ","} {
		cells := strings.Split(line, delimiter)
		startsPlain := plainRow.MatchString(strings.TrimSpace(line)) && !looksLikeDate(cells[0])
		if len(cells) > 1 && !startsPlain && slices.ContainsFunc(cells, isRangeLike) {
			return delimiter
		}
	}
	return ""
}

func plainSpace(r rune) rune {
	if unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

func appendRecord(records []record, line int, cells []string) []record {
	for i := range cells {
		cells[i] = chat.OneLine(cells[i])
	}
	switch filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }); {
	case len(filled) == 0:
		return records
	case len(cells) == 1:
		return append(records, record{line, splitPlain(cells[0]), false})
	case len(filled) == 1:
		return append(records, record{line, filled, false})
	default:
		return append(records, record{line, cells, true})
	}
}

func splitCSV(lines []string, delimiter rune) ([]record, error) {
	reader := csv.NewReader(strings.NewReader(strings.Join(lines, "\n")))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
	var records []record
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return records, nil
		} else if err != nil {
			return nil, chat.Refuse("I can't read that as CSV: %s.", err)
		}
		line, _ := reader.FieldPos(0)
		if strings.Contains(strings.Join(cells, ""), "\n") && swallowsRow(cells) {
			return nil, refuse(line, "a double quote opens here and isn't closed.")
		}
		records = appendRecord(records, line, cells)
	}
}

func swallowsRow(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		return slices.ContainsFunc(strings.Split(cell, "\n")[1:], delimited.MatchString)
	})
}

func splitPipes(line string) []string {
	cells := strings.Split(strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(line), "|"), `\|`, "\x00"), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "\x00", "|")
	}
	return cells
}

// splitPlain reads "3-5 Hostile" and "6-8 Cold, yes". Quotes keep a last yes or no in the label.
func splitPlain(line string) []string {
	match := plainRow.FindStringSubmatch(line)
	if match == nil {
		if first, rest, ok := strings.Cut(line, " "); ok && looksLikeDate(first) {
			return []string{first, rest}
		}
		return []string{line}
	}
	cells := []string{match[plainRow.SubexpIndex("span")], match[plainRow.SubexpIndex("rest")]}
	if low, high, _ := strings.Cut(cells[0], " - "); low == high { // 2 - 2 trolls
		cells = []string{low, high + " " + cells[1]}
	}
	if parts := lastAnswer.FindStringSubmatch(cells[1]); parts != nil && !spoken.MatchString(cells[1]) {
		cells = append(cells[:1], parts[1:]...)
	}
	cells[1] = quoted.ReplaceAllString(cells[1], "$1")
	return cells
}
