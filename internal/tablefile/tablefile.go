// Package tablefile reads a referee's reaction table, as people save and paste them.
package tablefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"wingit/internal/chat"
	"wingit/internal/textfile"
	"wingit/rules"
)

const (
	MaxBytes = 64 << 10
	maxRows  = 100
	maxLabel = 200

	notARange = "%s isn't a range. Write `3-5`, `12`, `17+` or `4 or less`."
)

// Dice is what a table is rolled on.
type Dice struct {
	Count, Sides int
	Assumed      bool // the user named none
}

func (d Dice) String() string { return fmt.Sprintf("%dd%d", d.Count, d.Sides) }

type row struct {
	line int
	span
	rules.Band
}

func refuse(line int, format chat.Markdown, args ...any) error {
	return chat.Refuse("Line %d: %s", line, chat.Format(format, args...))
}

func quote(text string) string { return "“" + chat.Clip(text, 40) + "”" }

// Read gives the bands of a table that covers every total of its dice once.
// Its errors are refusals that name the line.
func Read(data []byte, dice Dice) ([]rules.Band, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, chat.Refuse("That isn't a text file. In a spreadsheet, save it as CSV first.")
	}
	records, err := split(text)
	if err != nil {
		return nil, err
	}
	arrange(records)
	var rows []row
	var header []string
	for _, record := range records {
		if len(rows) == 0 && record.isHeading() {
			if err := checkHeading(record, dice); err != nil {
				return nil, err
			}
			if record.inColumns {
				header = record.cells
			}
			continue
		}
		next, err := readRow(record, header, dice)
		if err != nil {
			return nil, err
		}
		if rows = append(rows, next); len(rows) > maxRows {
			return nil, refuse(record.line, "a table can have at most %d rows.", maxRows)
		}
	}
	if len(rows) == 0 {
		return nil, chat.Refuse("I found no rows. Start each line with a range, then its label, like `3-5 Hostile`.")
	}
	return bands(rows, dice)
}

var (
	diceName    = regexp.MustCompile(`(?i)\b(\d*)d(\d+)\b`)
	openEnded   = regexp.MustCompile(`(?i)^\W*(at (least|most)|(less|more|fewer|greater|higher|lower) than|[<>≤≥])\W*\d|^\W*\d+\W+(or|and) `)
	retryHeader = regexp.MustCompile(`(?i)again|retry|re-?roll|repeat`)
)

// checkHeading keeps a row from passing for a heading, and a 2d6 table with open ends for a 3d6 one.
func checkHeading(heading record, dice Dice) error {
	if openEnded.MatchString(heading.cells[0]) {
		return refuse(heading.line, notARange, quote(heading.cells[0]))
	}
	named := diceName.FindAllStringSubmatch(heading.cells[0], -1)
	spell := func(match []string) string { return cmp.Or(match[1], "1") + "d" + match[2] }
	if named == nil || !dice.Assumed || slices.ContainsFunc(named, func(match []string) bool { return spell(match) == dice.String() }) {
		return nil
	}
	return refuse(heading.line, "this says %s, but tables use %s unless told. Name the table's dice, like `dice:%s`.", spell(named[0]), dice, spell(named[0]))
}

func readRow(r record, header []string, dice Dice) (row, error) {
	span, ok := readSpan(r.cells[0], dice)
	switch {
	case !ok && looksLikeDate(r.cells[0]):
		return row{}, refuse(r.line, "%s looks like a range that a spreadsheet turned into a date. Write it like `3 to 5`.", quote(r.cells[0]))
	case !ok:
		return row{}, refuse(r.line, notARange, quote(r.cells[0]))
	case span.low > span.high:
		return row{}, refuse(r.line, "%s runs backwards.", quote(r.cells[0]))
	case len(r.cells) < 2 || r.cells[1] == "", len(header) > 1 && retryHeader.MatchString(header[1]) && isYesOrNo(r.cells[1]):
		return row{}, refuse(r.line, "%s has no label.", quote(r.cells[0]))
	case utf8.RuneCountInString(r.cells[1]) > maxLabel:
		return row{}, refuse(r.line, "a label can be at most %d characters long.", maxLabel)
	}
	if _, second := readSpan(r.cells[1], dice); second && len(r.cells) > 2 && !isYesOrNo(r.cells[2]) {
		return row{}, refuse(r.line, "two ranges come before the label. Keep the range in one column, like `3-5`.")
	}
	read := row{r.line, span, rules.Band{UpTo: span.high, Label: r.cells[1]}}
	for column := 2; column < len(r.cells); column++ {
		cell, title := r.cells[column], ""
		if column < len(header) {
			title = header[column]
		}
		// Under a heading of its own, a column may hold notes or chances.
		isRetry := retryHeader.MatchString(title) || title == "" ||
			column == 2 && len(cell) > 1 && isYesOrNo(cell) && !slices.ContainsFunc(header, retryHeader.MatchString)
		switch {
		case cell == "" || cell == "-" || !isRetry:
		case isYesOrNo(cell):
			read.Retry = answers[strings.ToLower(cell)]
		default:
			return row{}, refuse(r.line, "%s should be `yes` or `no`, for trying again. If it is part of the label, put the label in double quotes.", quote(cell))
		}
	}
	return read, nil
}

var answers = map[string]rules.Retry{
	"yes": rules.RetryYes, "y": rules.RetryYes, "true": rules.RetryYes, "1": rules.RetryYes,
	"no": rules.RetryNo, "n": rules.RetryNo, "false": rules.RetryNo, "0": rules.RetryNo,
}

func isYesOrNo(cell string) bool { return answers[strings.ToLower(cell)] != "" }

func bands(rows []row, dice Dice) ([]rules.Band, error) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.low, b.low) })
	bands := []rules.Band{rows[0].Band}
	for i, next := range rows[1:] {
		switch before := rows[i]; {
		case next.low <= before.high:
			return nil, refuse(max(next.line, before.line), "this overlaps line %d.", min(next.line, before.line))
		case next.low > before.high+1:
			return nil, refuse(next.line, "there is a gap after line %d: no row has %s.", before.line, span{before.high + 1, next.low - 1})
		}
		bands = append(bands, next.Band)
	}
	const uncovered = "there is a gap: %s can roll %s, which no row has. Add a row, or name the table's dice, like `dice:2d6`."
	first, last := rows[0], rows[len(rows)-1]
	if first.low > dice.Count {
		return nil, refuse(first.line, uncovered, dice, span{dice.Count, min(first.low-1, dice.Count*dice.Sides)})
	}
	if last.high < dice.Count*dice.Sides {
		return nil, refuse(last.line, uncovered, dice, span{max(last.high+1, dice.Count), dice.Count * dice.Sides})
	}
	return bands, nil
}
