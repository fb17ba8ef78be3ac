package tableio

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// numberedList is a list being read whose rows start with a range. An entry can
// be wrapped over lines, as in text pasted from a PDF, and its range can have a
// line to itself.
type numberedList struct {
	*page
	draft  *draft
	first  rowLine
	last   rowLine
	margin uint8    // the indentation of the last row
	entry  []string // the lines of the last row's entry
	marked bool     // Some row is more than a bare number and words.
	joined []int    // the lines that were joined to the row above
}

// readNumbered reads the list that starts at the next line. It reads nothing, and
// returns false, if that line has no number or the numbers are only words.
func (p *page) readNumbered() bool {
	start := p.next
	first, ok := p.rowAt(start)
	if !ok {
		return false
	}
	list := &numberedList{page: p, draft: &draft{
		line: int(p.lines[start].number), numbering: byRange, purpose: unclear, mayEndInAnswers: true,
	}}
	list.addRow(start, first)
	list.first = list.last
	for list.draft.fault == nil && list.readOn() {
	}
	list.endRow()
	if list.isProse(start) {
		p.proseUntil, p.next = p.next, start
		return false
	}
	list.takeTitleFromRows()
	if len(list.joined) > 0 {
		list.draft.note("I joined %s to the row above.", listLines(list.joined))
	}
	for list.draft.fault != nil && p.next < len(p.lines) && !p.lines[p.next].afterBlank && p.lines[p.next].kind != headingLine {
		p.next++ // The rest of a broken list is no list of its own.
	}
	p.add(list.draft)
	return true
}

func (p *page) rowAt(index int) (rowLine, bool) {
	if index >= len(p.lines) || p.lines[index].kind == headingLine || p.lines[index].ruled {
		return rowLine{}, false
	}
	return readRowLine(p.lines[index].text)
}

// rowAfter gives the first row among the few lines after index.
func (p *page) rowAfter(index int) (rowLine, bool) {
	for i := index + 1; i <= index+20; i++ {
		row, ok := p.rowAt(i)
		if ok {
			return row, true
		}
	}
	return rowLine{}, false
}

func (n *numberedList) addRow(index int, row rowLine) {
	n.endRow()
	l := n.lines[index]
	row = n.settleDash(index, row)
	firstWord, _, _ := strings.Cut(l.text, " ")
	if looksLikeDate(firstWord) {
		n.draft.fail(refuseDate(int(l.number), firstWord))
	}
	n.draft.add(draftRow{line: int(l.number), span: row.span})
	n.last, n.margin, n.entry, n.next = row, l.indent, append(n.entry[:0], row.entry), index+1
	n.marked = n.marked || !row.isBare()
}

func (n *numberedList) endRow() {
	rows := n.draft.rows
	if len(rows) > 0 && rows[len(rows)-1].cells == nil {
		rows[len(rows)-1].cells = []string{strings.TrimSpace(strings.Join(n.entry, " "))}
	}
}

// settleDash decides by the rows around it whether "2 - 3 trolls" is row 2, or rows 2 to 3.
func (n *numberedList) settleDash(index int, row rowLine) rowLine {
	single, ok := row.withDashAsMark(n.lines[index].text)
	if !ok || row.mark != "" {
		return row
	}
	next, hasNext := n.rowAfter(index)
	isAfterSingle := n.last.mark != "" && n.last.span.isSingle() && single.span.follows(n.last.span)
	switch {
	case row.span.orLess && (isAfterSingle || hasNext && next.span.orLess && next.span.follows(single.span)):
		return single
	case row.span.orLess, row.entry == "":
		return row
	case row.span.high <= row.span.low && row.span.high != 0, hasNext && next.span.follows(single.span), !hasNext && isAfterSingle:
		return single
	default:
		return row
	}
}

// readOn reads the lines up to and including the next row, and reports whether there was one.
func (n *numberedList) readOn() bool {
	headings := 0
	inInnerList := false
	for i := n.next; i < len(n.lines); i++ {
		l := n.lines[i]
		row, isRow := n.rowAt(i)
		if isRow && l.indent > n.margin+1 && headings == 0 {
			inInnerList = inInnerList || row.span.low <= 1 && !row.span.orLess && row.span.low <= n.last.span.high || l.kind == bulletLine && !row.span.follows(n.last.span)
			isRow = !inInnerList
		}
		switch {
		case l.kind == headingLine:
			headings++
		case isRow && headings == 0 && n.isWrappedText(i, row):
		case isRow && n.belongs(i, row):
			n.join(i - headings)
			n.addRow(i, row)
			return true
		case isRow:
			n.joinEnd(i-headings, headings == 0)
			return false
		case headings > 0, l.kind == blockIDLine, l.ruled, l.text[0] == '|', i-n.next > maxListLines:
			n.joinEnd(i-headings, false)
			return false
		}
	}
	n.joinEnd(len(n.lines)-headings, false)
	return false
}

// isWrappedText reports whether a line such as "2 turns, then sighs." only carries on a sentence.
func (n *numberedList) isWrappedText(index int, row rowLine) bool {
	above := n.lines[index-1].text
	if row.entry == "" || row.mark != "" && row.mark != "," && row.mark == n.last.mark {
		return false
	}
	if n.last.entry == "" && index == n.next {
		return !row.span.follows(n.last.span) || n.first.entry == "" // The range above has no entry yet.
	}
	next, hasNext := n.rowAfter(index)
	isNeeded := row.span.follows(n.last.span) && !(hasNext && next.span.low == row.span.low)
	isOddOneOut := n.first.entry == "" || n.last.mark != row.mark && n.last.mark == n.first.mark && index > n.next ||
		len(above) >= 20 && !strings.ContainsAny(above[len(above)-1:], ".!?") &&
			(n.last.mark != row.mark || startsInLowerCase(row.entry) && !startsInLowerCase(n.last.entry))
	isNewList := row.span.low <= 2 && hasNext && next.span.follows(row.span) && !next.span.follows(n.last.span)
	carriesOn := hasNext && next.span.follows(row.span) || hasNext && n.last.span.follows(row.span) || !row.span.isSingle() && row.span.follows(n.first.span)
	return isOddOneOut && !isNeeded && !isNewList && (!carriesOn || next.span.follows(n.last.span)) && (row.isBare() || startsInLowerCase(row.entry))
}

// belongs reports whether the row at index is this list's, and not the first of another.
func (n *numberedList) belongs(index int, row rowLine) bool {
	if row.span.follows(n.last.span) {
		return true
	}
	between := n.lines[n.next:index]
	next, hasNext := n.rowAfter(index)
	startsAgain := row.span.low <= max(n.first.span.low, 1) && (hasNext && next.span.follows(row.span) || len(between) > 0)
	repeats := slices.ContainsFunc(n.draft.rows, func(r draftRow) bool { return r.span.overlaps(row.span) })
	isLone := len(n.draft.rows) == 1 && n.first.isBare()
	if len(between) == 0 {
		isWhole := len(n.draft.rows) > 1 && stepsInSequence(n.draft.spans()) == len(n.draft.rows)-1
		isOtherStyle := isLone && row.mark != n.first.mark || n.lines[index].afterBlank && row.isBare() && n.first.mark != "" && isWhole && !hasNext
		return !(startsAgain && repeats && isWhole && n.lines[index].afterBlank) && !(isOtherStyle && (startsAgain || !isLone))
	}
	above := between[len(between)-1]
	isSetOff := above.kind == headingLine || slices.ContainsFunc(between, func(l line) bool { return l.afterBlank })
	hasTitle := looksLikeTitle(above.text) && namesDice(above.text) && (isSetOff || row.span.low <= 3 && repeats)
	switch {
	case hasTitle && (repeats || above.kind != headingLine || row.span.low%100 == 11), startsAgain && (repeats || isLone):
		return false
	case isSetOff && repeats && (row.span.low <= 3 || row.span.low%100 == 11):
		return false
	default:
		return !isSetOff || row.mark == n.first.mark && !isLone || above.kind == headingLine && len(between) == 1 && !row.isBare()
	}
}

// join adds the lines before end to the last row's entry.
func (n *numberedList) join(end int) {
	for ; n.next < end; n.next++ {
		l := n.lines[n.next]
		if n.entry[0] != "" || len(n.entry) > 1 {
			n.joined = append(n.joined, int(l.number))
		}
		firstWord, _, _ := strings.Cut(l.text, " ")
		if looksLikeDate(firstWord) && !strings.Contains(firstWord, "/") {
			n.draft.fail(refuseDate(int(l.number), firstWord))
		}
		if l.kind == bulletLine {
			l.text = "• " + l.text[bulletLength(l.text):]
		}
		n.entry = append(n.entry, l.text)
	}
}

// joinEnd adds to the last row those of the lines before end that touch it or
// are indented under it. If another list starts at end, its title is left.
func (n *numberedList) joinEnd(end int, beforeList bool) {
	if beforeList && end > n.next && !n.lines[end].afterBlank && !startsInLowerCase(withoutDice(n.lines[end-1].text)) {
		end--
	}
	last := n.next
	for ; last < end; last++ {
		l := n.lines[last]
		isAwaited := last == n.next && n.last.entry == ""
		isUnfinished := len(n.joined) > 0 && startsInLowerCase(l.text) && !namesDice(head(l.text))
		if l.afterBlank && l.indent <= n.margin+1 && !isAwaited && !isUnfinished {
			break
		}
	}
	n.join(last)
}

// isProse reports whether the numbers that were read only happened to start their lines.
func (n *numberedList) isProse(start int) bool {
	spans := n.draft.spans()
	others := len(n.joined)
	for _, l := range n.lines[max(0, start-5):start] {
		if l.kind == textLine {
			others++
		}
	}
	hasDice := len(n.above.leadIn) > 0 && namesDice(n.above.leadIn[len(n.above.leadIn)-1].text) || namesDice(n.above.heading.text)
	switch {
	case len(spans) == 1 && n.first.mark == "" && n.first.entry != "" && startsInLowerCase(n.first.entry) && len(n.joined) > 0:
		return true
	case n.marked && (len(n.joined) <= 2*len(spans) || stepsInSequence(spans) > 0):
		return false
	case len(spans) == 1:
		return len(n.lines) > 1
	case 2*stepsInSequence(spans) >= len(spans) || fitTogether(spans):
		return len(spans) == 2 && others > 6 && !hasDice
	default:
		return len(n.joined) > 0 && !hasDice || others >= len(spans)
	}
}

// takeTitleFromRows finds a title that starts with a number, such as "20 Rumours".
func (n *numberedList) takeTitleFromRows() {
	d, spans := n.draft, n.draft.spans()
	if len(spans) > 4 && n.first.isBare() && spans[0].low > 1 && spans[1].low == 1 && fitTogether(spans[1:]) && !fitTogether(spans) {
		d.title = d.rows[0].cells[0]
		d.note("I took line %d for the title.", d.line)
		d.rows = d.rows[1:]
	}
}

func startsInLowerCase(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
