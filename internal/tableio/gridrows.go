package tableio

import (
	"regexp"
	"slices"
	"strings"

	"wingit/internal/table"
)

var (
	retryHeading  = regexp.MustCompile(`(?i)\bagain\b|try.?again|retry|re-?roll|repeat`)
	chanceHeading = regexp.MustCompile(`(?i)^\W*(?:chance|odds|probability|%)`)
	openEnded     = regexp.MustCompile(`(?i)^\W*(?:(?:less|more|fewer|greater|higher|lower) than|[<>≤≥])\W*\d|^\W*\d+\W+(?:or|and) `)
)

// draft reads the grid's rows.
func (g *grid) draft() *draft {
	d := &draft{line: g.rows[0].line, numbering: g.numbering, isGrid: true}
	g.readHeadings(d)
	if g.numbering != unnumbered && !g.literal {
		g.tidyRows(d)
	}
	if len(g.rows) > table.MaxRows {
		d.fail(refuse(g.rows[table.MaxRows].line, "a table can have at most 1,000 rows."))
		return d
	}
	retry := g.retryColumn()
	if !g.literal {
		g.rejoinCommas(d, retry)
	}
	columns := g.entryColumns(retry)
	if len(columns) > table.MaxColumns {
		d.fail(refuseWidth(d.line))
		return d
	}
	pick := func(r record) []string {
		length := len(columns)
		for length > 0 && r.cell(columns[length-1]) == "" {
			length--
		}
		cells := make([]string, length)
		for i := range cells {
			cells[i] = r.cell(columns[i])
		}
		return cells
	}
	headings := pick(g.header)
	if len(headings) > 0 {
		d.columns = append(headings, make([]string, len(columns)-len(headings))...)
	}
	d.rows = make([]draftRow, 0, len(g.rows))
	for _, r := range g.rows {
		row := draftRow{line: r.line, cells: pick(r), retry: readAnswer(r.cell(retry))}
		d.fail(g.readKey(r, &row))
		d.add(row)
	}
	return d
}

// readHeadings takes the draft's title and dice from what is above the rows.
func (g *grid) readHeadings(d *draft) {
	if g.header.line > 0 {
		d.line = g.header.line
	}
	heading := g.header.cell(max(g.key, 0))
	strength := declared
	if g.key < 0 {
		strength = mentioned
	}
	d.named = diceNamedIn(caption{heading, g.header.line}, strength)
	d.countsOtherThings = g.key >= 0 && referenceHeading.MatchString(head(heading))
	if g.key >= 0 && openEnded.MatchString(head(heading)) {
		d.fail(refuseRange(g.header.line, heading))
	}
	if g.key >= 0 && len(g.header.cells) == 2 {
		d.named = append(d.named, diceNamedIn(caption{g.header.cell(1 - g.key), g.header.line}, mentioned)...)
	}
	for _, r := range slices.Backward(g.titles[max(0, len(g.titles)-3):]) {
		title := strings.TrimSpace(strings.Join(r.cells, " "))
		strength := mentioned
		if looksLikeTitle(title) {
			strength = inTitle
		}
		d.named = append(d.named, diceNamedIn(caption{title, r.line}, strength)...)
		if withoutDice(d.title) == "" {
			d.title = title
		}
		if g.key < 0 && !r.isNote {
			d.note("I took line %d, %s, for a title.", r.line, quote(title))
		}
		if r.filled() > 1 && !r.ruled {
			d.note("I skipped line %d, which is above the headings.", r.line)
		}
	}
	if g.guessedHeader {
		d.note("I took line %d for the headings of the columns.", g.header.line)
	}
}

func (g *grid) readKey(r record, row *draftRow) error {
	cell, ok := r.cell(g.key), true
	switch g.numbering {
	case byRange:
		row.span, ok = readSpan(cell)
		if !ok {
			return refuseRange(r.line, cell)
		}
	case byWeight, byOwnChance:
		row.weight, ok = readWeight(cell)
		if !ok {
			return refuse(r.line, "%s isn't a weight or a chance. Write a number, like `3` or `25%%`.", quote(cell))
		}
	}
	return nil
}

func refuseRange(line int, cell string) error {
	switch {
	case cell == "":
		return refuse(line, "this row has no number. Give it one, like `3-5` or `12`.")
	case looksLikeDate(cell):
		return refuseDate(line, cell)
	default:
		return refuse(line, "%s isn't a range. Write `3-5`, `12`, `17+` or `4 or less`.", quote(cell))
	}
}

// tidyRows deals with the records among the rows that have no number in the key column.
func (g *grid) tidyRows(d *draft) {
	hasKey := func(r record) bool { return isRangeLike(r.cell(g.key)) || isWeight(r.cell(g.key)) }
	var rows []record
	var skipped, joined []int
	last := len(g.rows) - 1
	for last > 0 && !hasKey(g.rows[last]) {
		last--
	}
	for i, r := range g.rows {
		if hasKey(r) || len(rows) > table.MaxRows {
			rows = append(rows, r)
			continue
		}
		plain, isPlain := readRowLine(r.cell(0))
		isAlone := len(r.cells) == 1
		switch {
		case isAlone && isPlain && g.key == 0:
			label, answer := cutAnswer(plain.entry)
			r.cells = trimCells([]string{plain.written, label, answer})
			rows = append(rows, r)
		case slices.Equal(r.cells, g.header.cells):
		case len(rows) == 0 && i < last && g.numbering == byRange && (r.cell(g.key) == "" || isAlone):
			skipped = append(skipped, r.line)
		case len(rows) == 0:
			rows = append(rows, r)
		case isAlone && r.delimiter == '\t' && len(rows[len(rows)-1].cells) == 2 && g.key == 0 && r.line == g.rows[i-1].line+1 && len(joined) < maxListLines:
			r.cells = []string{"", r.cells[0]}
			fallthrough
		case r.cell(g.key) == "" && g.key == 0 && len(joined) < maxListLines && g.numbering == byRange && (i < last || isAlone || startsInLowerCase(r.cell(1))):
			joinCells(&rows[len(rows)-1], r)
			joined = append(joined, r.line)
		case isAlone && g.key == 0 && !hasDigit(r.cells[0][:min(len(r.cells[0]), 3)]), i > last && strings.EqualFold(strings.Trim(r.cell(0), "*: "), "total"):
			skipped = append(skipped, r.line)
		default:
			rows = append(rows, r)
		}
	}
	g.rows = rows
	if len(joined) > 0 {
		d.note("I joined %s to the row above.", listLines(joined))
	}
	if len(skipped) > 0 {
		d.note("I skipped %s, where there is no number to roll.", listLines(skipped))
	}
}

func joinCells(row *record, more record) {
	for i, cell := range more.cells {
		if i == len(row.cells) {
			row.cells = append(row.cells, "")
		}
		if cell != "" && len(row.cells[i]) <= maxRawEntry { // A longer one is refused anyway.
			row.cells[i] = strings.TrimSpace(row.cells[i] + " " + cell)
		}
	}
}

// retryColumn finds the column that says whether to try again, or gives -1. It
// holds only yes and no, and has a heading that says so or none at all.
func (g *grid) retryColumn() int {
	unheaded := -1
	firstEntry := 0
	for firstEntry < len(g.rows[0].cells) && (firstEntry == g.key || g.rows[0].cells[firstEntry] == "") {
		firstEntry++
	}
	for column := g.width() - 1; column >= 0 && g.numbering != unnumbered; column-- {
		heading := g.header.cell(column)
		isHeaded := retryHeading.MatchString(head(heading))
		if column == g.key || heading != "" && !isHeaded {
			continue
		}
		answers, others := 0, 0
		for _, r := range g.rows {
			switch cell := r.cell(column); {
			case readAnswer(cell) != "":
				answers++
			case cell != "" && cell != "-":
				others++
			}
		}
		switch {
		case others > 0:
		case isHeaded:
			return column
		case answers > 0 && unheaded < 0 && column > firstEntry:
			unheaded = column
		}
	}
	return unheaded
}

// rejoinCommas mends typed CSV such as "3-5,Hostile, but wary", where one column
// of entries has commas and no quotes.
func (g *grid) rejoinCommas(d *draft, retry int) {
	narrowest := maxGridWidth
	for _, r := range g.rows {
		narrowest = min(narrowest, len(r.cells))
	}
	isOneColumn := len(g.header.cells) == 2 || len(g.header.cells) == 0 && narrowest == 2
	if g.key != 0 || retry >= 0 || g.rows[0].delimiter != ',' || !isOneColumn {
		return
	}
	var lines []int
	for i, r := range g.rows {
		if len(r.cells) > 2 {
			g.rows[i].cells = []string{r.cells[0], strings.Join(r.cells[1:], ", ")}
			lines = append(lines, r.line)
		}
	}
	if len(lines) > 0 {
		d.note("I kept the extra commas on %s as part of the entry.", listLines(lines))
	}
}

// entryColumns lists the columns that are shown, leaving out those with nothing in them.
func (g *grid) entryColumns(retry int) []int {
	used := make([]bool, g.width())
	for _, r := range append([]record{g.header}, g.rows...) {
		for column, cell := range r.cells {
			used[column] = used[column] || cell != ""
		}
	}
	var columns []int
	for column, isUsed := range used {
		isBlank := !g.literal && !slices.ContainsFunc(g.rows, func(r record) bool { return r.cell(column) != "" })
		if isUsed && !isBlank && column != g.key && column != retry {
			columns = append(columns, column)
		}
	}
	// A reaction is shown by its first column, so that must not be the row's chance.
	entry := slices.IndexFunc(columns, func(column int) bool { return !chanceHeading.MatchString(head(g.header.cell(column))) })
	if entry > 0 && !g.literal {
		first := columns[entry]
		columns = slices.Insert(slices.Delete(columns, entry, entry+1), 0, first)
	}
	return columns
}
