package tablefile

import (
	"regexp"
	"slices"
)

var chanceHeader = regexp.MustCompile(`(?i)^\W*(chance|odds|probability|%)`)

// arrange reorders the records' cells to range, label and the rest, and drops empty columns.
func arrange(records []record) {
	type column struct {
		index                   int
		title                   string
		filled, ranges, answers int
	}
	var columns []*column
	for _, r := range records {
		if !r.inColumns {
			continue
		}
		heading := !slices.ContainsFunc(r.cells, isRangeLike)
		for i, cell := range r.cells {
			if i == len(columns) {
				columns = append(columns, &column{index: i})
			}
			switch c := columns[i]; {
			case cell == "":
			case heading && c.filled == 0:
				c.title = cell
			case isRangeLike(cell):
				c.filled, c.ranges = c.filled+1, c.ranges+1
			case isYesOrNo(cell):
				c.filled, c.answers = c.filled+1, c.answers+1
			default:
				c.filled++
			}
		}
	}
	columns = slices.DeleteFunc(columns, func(c *column) bool { return c.filled == 0 })
	promote := func(to int, fits func(*column) bool) {
		if from := slices.IndexFunc(columns[min(to, len(columns)):], fits); from > 0 {
			chosen := columns[to+from]
			columns = slices.Insert(slices.Delete(columns, to+from, to+from+1), to, chosen)
		}
	}
	promote(0, func(c *column) bool { return 2*c.ranges > c.filled })
	promote(1, func(c *column) bool {
		return !chanceHeader.MatchString(c.title) && !(c.answers == c.filled && retryHeader.MatchString(c.title))
	})
	for i, r := range records {
		if !r.inColumns || len(columns) == 0 {
			continue
		}
		// Only two columns move forward, so one wide row need not widen all the others.
		cells := make([]string, min(len(columns), len(r.cells)+2))
		for to, c := range columns[:len(cells)] {
			if c.index < len(r.cells) {
				cells[to] = r.cells[c.index]
			}
		}
		records[i].cells = cells
	}
}

func isRangeLike(cell string) bool {
	_, isRange := readSpan(cell, Dice{})
	return isRange || looksLikeDate(cell)
}
