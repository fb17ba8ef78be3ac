package tableio

import (
	"slices"

	"wingit/internal/table"
)

// chooseKey prefers a column of ranges to one of weights, and the leftmost of either.
func (g *grid) chooseKey(records []record) {
	width := 0
	sample := records[:min(len(records), 2*table.MaxRows)]
	for _, r := range sample {
		width = max(width, len(r.cells))
	}
	best, bestRank := *g, 0
	isFirst := true
	for column := range min(width, table.MaxColumns+2) {
		candidate := *g
		rank := candidate.useKey(records, column, isFirst)
		if rank > bestRank {
			best, bestRank = candidate, rank
		}
		if rank == rankOfRanges {
			break
		}
		isFirst = isFirst && !slices.ContainsFunc(sample, func(r record) bool { return r.cell(column) != "" })
	}
	*g = best
}

const (
	rankOfNumbers = iota + 1 // numbers that may be ranges with a fault, or weights
	rankOfWeights
	rankOfRanges
)

// useKey takes a column for the key, and ranks that choice. The rank is 0 if the column won't do.
func (g *grid) useKey(records []record, column int, isFirst bool) int {
	// A first column of what only looks like ranges is the key too, so that its cells are refused.
	isNumber := func(r record) bool {
		cell := r.cell(column)
		return isRangeLike(cell) || isWeight(cell) || isFirst && hasDigit(head(cell)) && twoNumbers.MatchString(head(cell))
	}
	start := slices.IndexFunc(records[:min(len(records), 30)], isNumber)
	if start < 0 {
		return 0
	}
	g.key, g.numbering, g.rows = column, byRange, records[start:]
	for i, r := range records[:start] {
		if i == start-1 || r.filled() > 1 && !slices.ContainsFunc(records[i+1:start], func(r record) bool { return r.filled() > 1 }) {
			if g.header.cells == nil {
				g.header = r
				continue
			}
		}
		g.titles = append(slices.Clip(g.titles), r)
	}
	var spans []span
	numbers, weights, filled := 0, 0, start/3
	for _, r := range g.rows[:min(len(g.rows), table.MaxRows+1)] {
		cell := r.cell(column)
		s, ok := readSpan(cell)
		if ok {
			spans = append(spans, s)
		}
		if isWeight(cell) {
			weights++
		}
		if ok || isNumber(r) {
			numbers++
		}
		if cell != "" {
			filled++
		}
	}
	heading := head(g.header.cell(column))
	inSequence := len(spans) > 0 && fitTogether(spans)
	hasOthers := slices.ContainsFunc(g.rows, func(r record) bool { return r.filled() > 1 })
	switch {
	case 2*numbers < filled || 2*numbers == filled && !isFirst || !hasOthers && !isFirst:
		return 0
	case weights == numbers && weightHeading.MatchString(heading) && !(inSequence && len(spans) > 5):
		g.numbering = byWeight
		return rankOfWeights
	case weights == numbers && 2*len(spans) < numbers && heading == "":
		g.numbering = byWeight
		return rankOfWeights
	case 2*len(spans) < weights:
		return 0
	case namesDice(heading), isFirst && 2*stepsInSequence(spans) >= len(spans), inSequence && (isFirst || len(spans) > 2 || !allSingle(spans)):
		return rankOfRanges
	case len(g.rows) > 1 && len(g.rows) <= table.MaxRows && g.fromAndTo() != nil:
		return rankOfRanges
	case start > 2 && !isFirst:
		return 0
	case isFirst, heading == "" && (g.width() <= column+1 && column <= 2 || 2*stepsInSequence(spans) >= len(spans)), rollHeading.MatchString(heading):
		return rankOfNumbers
	default:
		return 0
	}
}
