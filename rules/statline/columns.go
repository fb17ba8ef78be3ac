package statline

import (
	"regexp"
	"slices"
	"strings"
)

// nextCell matches the space between two columns of free text, as in "1 bite 1 bite". What it matches before that ends a cell.
var nextCell = regexp.MustCompile(`(?:\pL{3}|[\d)]) \d`)

// chooseColumn is for a block that prints variants side by side. It asks which is meant, and keeps only that one's values.
func (r *reader) chooseColumn() {
	dice, _ := r.find(hitDice)
	choices := r.cells(dice)
	agrees := func(f field) bool { return (f.kind == armour || f.kind == attacks) && len(r.cells(f)) == len(choices) }
	if len(choices) < 2 || !slices.ContainsFunc(r.fields, agrees) {
		return
	}
	for i := range choices {
		choices[i] = "HD " + choices[i]
	}
	above := strings.TrimRight(r.text[r.Start:r.fields[0].start], " ;\n-")
	title := above[:strings.LastIndexByte(above, '\n')+1]
	header := strings.ReplaceAll(strings.Trim(above[len(title):], " ;"), " ; ", ";")
	names := strings.FieldsFunc(header, func(c rune) bool { return c == ';' || c == ' ' && !strings.Contains(header, ";") })
	isNamed := len(names) == len(choices) && (strings.ContainsAny(above, ";\n") || len(names) > 3) // Fewer words may be one name.
	if isNamed {
		choices, r.End = names, r.fields[0].start
	}
	column := r.ask("which column?", choices)
	if isNamed {
		r.Name = capitalised(shorten(nameOfColumn(choices[column], r.Name, title), MaxName))
	}
	r.fields = slices.Clone(r.fields)
	for i, f := range r.fields {
		if cells := r.cells(f); len(cells) == len(choices) {
			r.fields[i].value, r.fields[i].end = cells[column], f.valueStart+len(r.lineFrom(f.valueStart))
		}
	}
	r.doubt("I took the column “%s”.", choices[column])
}

// nameOfColumn gives a variant's name. Under the title "Newt, Common and Giant", the column "Giant" is "Newt, Giant". Players see it, so it takes no numbers.
func nameOfColumn(column, name, title string) string {
	family, _, _ := strings.Cut(name, ",")
	if digits.MatchString(column) || title != "" && !slices.ContainsFunc(strings.Fields(column), func(word string) bool { return isAmong(word, title) }) {
		return name
	} else if title == "" || strings.Contains(column, " ") || isAmong(column, family) && !strings.Contains(family, " ") {
		return column
	}
	return family + ", " + column
}

func (s source) lineFrom(at int) string {
	line, _, _ := strings.Cut(s.text[at:at+len(s.ahead(at))], "\n")
	return line
}

// cells cuts the rest of a field's line into values. It gives none unless the field has that line to itself.
func (s source) cells(f field) (cells []string) {
	line := strings.Trim(s.lineFrom(f.valueStart), " ;")
	if f.pattern == nil && !strings.Contains(line, ";") {
		line = nextCell.ReplaceAllStringFunc(line, strings.NewReplacer(" ", ";").Replace)
	}
	for line != "" && f.value != "" && s.startsLine(f.start) {
		cell, _, _ := strings.Cut(line, ";")
		if f.pattern != nil {
			cell = f.pattern.FindString(cell)
		}
		if cell == "" {
			return nil
		}
		cells, line = append(cells, strings.TrimSpace(cell)), strings.TrimLeft(line[len(cell):], " ;")
	}
	return cells
}
