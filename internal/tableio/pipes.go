package tableio

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// tableParser finds a table's cells, and leaves what is in them as it was written.
var tableParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 1)),
)

var pipeInLink = regexp.MustCompile("\\[\\[[^\\[\\]|]*\\|[^\\[\\]|]*\\]\\]|`dice:[^`]*`")

// escapeLinkPipes keeps the pipe of [[name|shown]] from ending a cell.
func escapeLinkPipes(row string) string {
	if !strings.Contains(row, "[[") && !strings.Contains(row, "`dice:") {
		return row
	}
	return pipeInLink.ReplaceAllStringFunc(row, func(link string) string {
		return strings.ReplaceAll(strings.ReplaceAll(link, `\|`, "|"), "|", `\|`)
	})
}

func countPipes(row string) int {
	if !strings.Contains(row, "|") {
		return 0
	}
	row = escapeLinkPipes(row)
	return strings.Count(row, "|") - strings.Count(row, `\|`)
}

func hasPipe(row string) bool { return countPipes(row) > 0 }

// startsPipes reports whether the next line is the first of a table with pipes between its cells.
func (p *page) startsPipes() bool {
	l := p.lines[p.next]
	pipes := countPipes(l.text)
	if pipes == 0 || l.kind != textLine && !l.ruled {
		return false
	}
	first, _, _ := strings.Cut(l.text, "|")
	switch {
	case l.ruled, first == "", isSpan(first):
		return true
	case isRowLine(l.text) || p.next+1 == len(p.lines):
		return false
	default:
		below := p.lines[p.next+1]
		return below.kind == textLine && !below.ruled && countPipes(below.text) == pipes
	}
}

// readPipes reads rows up to the next table's headings, across blank lines and notes.
func (p *page) readPipes() {
	start := p.next
	for p.next++; p.next < len(p.lines); p.next++ {
		ahead := p.next
		for ahead < min(len(p.lines)-1, p.next+20) && p.lines[ahead].kind == headingLine {
			ahead++
		}
		l := p.lines[ahead]
		isApart := l.afterBlank || ahead > p.next
		hasNumber := isRowLine(strings.TrimLeft(head(l.text), "| "))
		isRow := hasPipe(l.text) && (!isApart || hasNumber || ahead == p.next && (l.text[0] == '|') == (p.lines[start].text[0] == '|'))
		isPlainRow := !isApart && hasNumber
		if l.kind != textLine || isApart && l.ruled || !isRow && !isPlainRow {
			break
		}
		p.next = ahead
	}
	var records []record
	for batch := range slices.Chunk(p.lines[start:p.next], 100) {
		records = append(records, splitPipes(batch, p.found.work)...)
	}
	for _, d := range readGrids(records, p.found) {
		p.add(d)
	}
}

// splitPipes gives the cells of each line.
//
// Markdown drops the cells of a row that is wider than its headings, and needs
// headings where a referee may have none. So every line is parsed as a row,
// under made-up headings that are wide enough for all of them.
func splitPipes(lines []line, work *budget) []record {
	var rows strings.Builder
	width := 0
	for _, l := range lines {
		row := escapeLinkPipes(l.text)
		plain, isPlain := readRowLine(row)
		if isPlain && !hasPipe(row) {
			row = plain.written + "|" + plain.entry
		}
		row = "|" + strings.TrimPrefix(row, "|")
		cells := countPipes(row)
		if cells > maxGridWidth {
			return []record{{line: int(l.number), cells: make([]string, maxGridWidth+1)}}
		}
		width = max(width, cells)
		rows.WriteString(row + " |\n")
	}
	const costOfCell = 1000
	if !work.spend((len(lines) + 2) * (width + 1) * costOfCell) {
		return nil
	}
	source := []byte(strings.Repeat("|h", width) + "|\n" + strings.Repeat("|-", width) + "|\n" + rows.String())
	row := tableParser.Parse(text.NewReader(source)).FirstChild().FirstChild()
	records := make([]record, 0, len(lines))
	for _, l := range lines {
		row = row.NextSibling()
		r := record{line: int(l.number), ruled: l.ruled}
		if l.kind == headingLine && !l.ruled {
			r.cells, r.isNote = []string{l.title()}, true
		} else {
			r.cells = cellsOf(row, source)
		}
		records = append(records, r)
	}
	return records
}

func cellsOf(row ast.Node, source []byte) []string {
	var buffer [8]string
	cells := buffer[:0]
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, strings.ReplaceAll(string(cell.Lines().Value(source)), `\|`, "|"))
	}
	return slices.Clone(trimCells(cells))
}
