package tableio

import (
	"regexp"
	"slices"
)

// turnUpright turns a table that lies on its side, with its ranges along a row.
// A long one can be folded into several such bands. It returns false for any other table.
func turnUpright(records []record) ([]record, bool) {
	start := slices.IndexFunc(records, func(r record) bool { return r.filled() > 1 })
	if start < 0 || start == len(records)-1 {
		return nil, false
	}
	top := records[start]
	labels := 0 // A first column can say what each row is.
	if !isSpan(top.cells[0]) {
		labels = 1
	}
	isRanges := func(r record) bool {
		return len(r.cells) > labels && !slices.ContainsFunc(r.cells[labels:], func(cell string) bool { return !isSpan(cell) })
	}
	if len(top.cells) < labels+2 || !isRanges(top) || isSpan(records[start+1].cell(0)) && !isDescent(top, records[start+1]) {
		return nil, false
	}
	if stepsInSequence(spansIn(top.cells[labels:])) == 0 || labels == 1 && top.cells[0] != "" && !isSidewaysLabel(top.cells[0], len(records)-start) {
		return nil, false
	}
	upright := slices.Clone(records[:start])
	for rest := records[start:]; len(rest) > 0; {
		height := 1
		for height < len(rest) && !(height > 1 && isRanges(rest[height]) && carriesOn(rest[0], rest[height], labels)) {
			height++
		}
		width := 0
		for _, r := range rest[:height] {
			width = max(width, len(r.cells))
		}
		if height > maxGridWidth/10 {
			return nil, false
		}
		for column := range width {
			if column < labels && len(upright) > start {
				continue
			}
			turned := record{line: rest[0].line, ruled: column < labels}
			for _, r := range rest[:height] {
				turned.cells = append(turned.cells, r.cell(column))
			}
			turned.cells = trimCells(turned.cells)
			upright = append(upright, turned)
		}
		rest = rest[height:]
	}
	return upright, true
}

// isSidewaysLabel tells "d6 | 1 | 2 | 3" from the headings of a table with a column for each level.
func isSidewaysLabel(cell string, height int) bool {
	return height == 2 || namesDice(cell) || rollHeading.MatchString(head(cell))
}

// isDescent reports whether a row of numbers under a row of ranges holds entries, as "2-5 | 6-12" over "1 | 3" does.
func isDescent(top, below record) bool {
	first, isRange := readSpan(top.cells[0])
	second, _ := readSpan(below.cells[0])
	return isRange && len(top.cells) > 2 && !second.follows(first) && fitTogether(spansIn(top.cells))
}

func carriesOn(above, below record, labels int) bool {
	last, _ := readSpan(above.cells[len(above.cells)-1])
	first, _ := readSpan(below.cells[labels])
	return first.follows(last)
}

func spansIn(cells []string) []span {
	var spans []span
	for _, cell := range cells {
		s, ok := readSpan(cell)
		if ok {
			spans = append(spans, s)
		}
	}
	return spans
}

// spansAt gives the ranges in a column. It returns nil if the column holds anything else but dashes.
func (g *grid) spansAt(column int) []span {
	var spans []span
	for _, r := range g.rows {
		s, ok := readSpan(r.cell(column))
		if ok {
			spans = append(spans, s)
		} else if !isDecoration(r.cell(column)) {
			return nil
		}
	}
	return spans
}

func (g *grid) width() int {
	width := len(g.header.cells)
	for _, r := range g.rows {
		width = max(width, len(r.cells))
	}
	return width
}

// unfold takes apart a grid that has more than one column of ranges. It can be
// one table printed in halves, as in "1 | Axe | 11 | Mace", or several side by side.
func (g *grid) unfold() []*grid {
	if g.numbering != byRange || g.literal || len(g.rows) > maxGridWidth {
		return []*grid{g}
	}
	g.mergeFromAndTo()
	keys, all := []int{g.key}, g.spansAt(g.key)
	headed := true
	width := g.width()
	for column := g.key + 2; column < width-1; column++ {
		spans := g.spansAt(column)
		heading := g.header.cell(column)
		hasDice := namesDice(heading) && withoutDice(heading) == "" || heading != "" && heading == g.header.cell(g.key)
		if len(spans) > 0 && (hasDice || heading == "" && !slices.ContainsFunc(spans, firstSpan(all).overlaps)) {
			keys, all = append(keys, column), append(all, spans...)
			headed = headed && hasDice
			column++
		}
	}
	if len(keys) == 1 {
		return []*grid{g}
	}
	var parts []*grid
	for i, key := range keys {
		end := width
		if i+1 < len(keys) {
			end = keys[i+1]
		}
		parts = append(parts, g.slice(key, end))
	}
	firstOf := func(part *grid) span { return firstSpan(part.spansAt(0)) }
	switch {
	case g.key == 0 && !firstOf(parts[0]).overlaps(firstOf(parts[1])) && (headed && firstOf(parts[1]).low > 3 || mostlyFit(all)):
		for _, part := range parts[1:] {
			parts[0].rows = append(parts[0].rows, part.rows...)
		}
		return parts[:1]
	case headed:
		for _, part := range parts {
			part.titles = []record{{line: g.header.line, cells: []string{part.header.cell(1)}}}
		}
		return parts
	default:
		return []*grid{g}
	}
}

// firstSpan gives the first span, or an empty one.
func firstSpan(spans []span) span {
	if len(spans) == 0 {
		return span{}
	}
	return spans[0]
}

// mostlyFit is fitTogether, but allows for a slip or two, so that those are reported.
func mostlyFit(spans []span) bool {
	sorted := slices.SortedFunc(slices.Values(spans), compareSpans)
	return 5*stepsInSequence(sorted) >= 4*(len(spans)-1)
}

// slice gives a grid of the columns from start up to end.
func (g *grid) slice(start, end int) *grid {
	cut := func(r record) record {
		r.cells = trimCells(r.cells[min(start, len(r.cells)):min(end, len(r.cells))])
		return r
	}
	part := &grid{titles: g.titles, header: cut(g.header), numbering: byRange}
	for _, r := range g.rows {
		r = cut(r)
		if slices.ContainsFunc(r.cells, func(cell string) bool { return !isDecoration(cell) }) {
			part.rows = append(part.rows, r)
		}
	}
	return part
}

var upperEndHeading = regexp.MustCompile(`(?i)(?:^|[\W_])(?:to|max|maximum|high|end|upper)(?:$|[\W_])`)

// mergeFromAndTo makes one column of two that hold the ends of each range.
func (g *grid) mergeFromAndTo() {
	lows, highs := g.spansAt(g.key), g.spansAt(g.key+1)
	if len(lows) != len(g.rows) || len(highs) != len(g.rows) || !allSingle(lows) || !allSingle(highs) || g.width() < 3 {
		return
	}
	ranges := make([]span, len(lows))
	for i := range ranges {
		ranges[i] = span{low: lows[i].low, high: highs[i].high}
	}
	if !upperEndHeading.MatchString(head(g.header.cell(g.key+1))) && (fitTogether(lows) || !fitTogether(ranges)) {
		return
	}
	for i, r := range g.rows {
		r.cells[g.key] = ranges[i].String()
		g.rows[i].cells = slices.Delete(r.cells, g.key+1, g.key+2)
	}
	if len(g.header.cells) > g.key+1 {
		g.header.cells = slices.Delete(g.header.cells, g.key+1, g.key+2)
	}
}
