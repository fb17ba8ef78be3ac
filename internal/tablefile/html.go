package tablefile

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"wingit/internal/ident/names"
	"wingit/rules/table"
)

// htmlPage gathers the tables of a web page, or of HTML within Markdown.
type htmlPage struct {
	*page
	records      []record
	text         strings.Builder // the cell, heading or paragraph so far
	cell         html.Token      // the last tag of a cell, which is a start tag while the cell is open
	coveredUntil map[int]int     // for each column, the last record that a cell above reaches down to
}

// readHTML reads each <table> from the next line to the one that has the closing tag.
func (p *page) readHTML(closing string) {
	h := &htmlPage{page: p, coveredUntil: map[int]int{}}
	var text strings.Builder
	at := p.next
	for isClosed := false; p.next < len(p.lines) && !isClosed; p.next++ {
		text.WriteString(p.lines[p.next].text + "\n")
		isClosed = strings.Contains(strings.ToLower(p.lines[p.next].text), closing)
	}
	tokens := html.NewTokenizer(strings.NewReader(text.String()))
	for kind := tokens.Next(); kind != html.ErrorToken && !p.found.mustStop(); kind = tokens.Next() {
		raw := string(tokens.Raw())
		h.readToken(tokens.Token(), raw, int(p.lines[at].number))
		at += strings.Count(raw, "\n")
	}
	h.endTable()
}

func (p *htmlPage) readToken(token html.Token, raw string, line int) {
	closes := token.Type == html.EndTagToken
	switch tag := token.DataAtom; {
	case tag == atom.Table && closes:
		p.endTable()
	case tag == atom.Tr && !closes:
		p.endCell()
		p.records = append(p.records, record{line: line})
	case (tag == atom.Td || tag == atom.Th) && len(p.records) > 0:
		p.endCell()
		p.cell = token
		p.records[0].ruled = p.records[0].ruled || tag == atom.Th && len(p.records) == 1
	case p.cell.Type == html.StartTagToken, token.Type == html.TextToken:
		p.text.WriteString(raw)
	case tag == atom.H1, tag == atom.H2, tag == atom.H3, tag == atom.H4, tag == atom.H5, tag == atom.H6, tag == atom.Caption:
		if words := p.takeText(); closes {
			p.above = surroundings{heading: caption{words, line}}
		}
	case tag == atom.P:
		if words := p.takeText(); closes {
			p.above.addLeadIn(caption{words, line})
			p.found.hasProse = true
		}
	}
}

// covers reads a cell's colspan or rowspan.
func covers(tag html.Token, key string, most int) int {
	if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return min(max(readNumber(tag.Attr[i].Val), 1), most)
	}
	return 1
}

func (p *htmlPage) takeText() string {
	defer p.text.Reset()
	return names.SingleSpaced(p.text.String())
}

func (p *htmlPage) endCell() {
	words := p.takeText()
	if p.cell.Type != html.StartTagToken {
		return
	}
	p.cell.Type = html.EndTagToken
	if bare := stripHTML(words[:min(len(words), 400)]); isSpan(bare) { // A range can be wrapped in any tags.
		words = bare
	}
	row := &p.records[len(p.records)-1]
	for len(row.cells) <= table.MaxColumns && p.coveredUntil[len(row.cells)] >= len(p.records) {
		row.cells = append(row.cells, "")
	}
	p.coveredUntil[len(row.cells)] = len(p.records) + covers(p.cell, "rowspan", table.MaxRows) - 1
	row.cells = append(append(row.cells, words), make([]string, covers(p.cell, "colspan", 10)-1)...)
}

func (p *htmlPage) endTable() {
	p.endCell()
	p.addGrids(p.records)
	p.records = nil
	clear(p.coveredUntil)
}
