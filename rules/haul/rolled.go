package haul

import (
	"fmt"
	"regexp"
	"strings"

	"wingit/internal/ident/names"
	"wingit/rules/roll"
)

var hasCoins = regexp.MustCompile(`(?i)\d ?(?:[csegp]p\b|(?:copper|silver|electrum|gold|platinum)(?: pieces?| coins?|$|[\n,;.]))`)

// InRoll gives what some dice or a table came to, as a text for Read. It reports whether that has coins in it.
func InRoll(r roll.Roll) (text string, isTreasure bool) {
	var lines []string
	switch kind := r.Spec.Kind.(type) {
	case roll.Notation:
		notation, err := kind.Parse()
		if err != nil || len(notation.Rolls) != len(r.Outcome) {
			return "", false
		}
		for i, part := range notation.Rolls {
			for _, step := range r.Outcome[i].Steps {
				if step.Total > 0 && part.Test == nil {
					lines = append(lines, names.SingleSpaced(fmt.Sprint(step.Total, " ", part.Unit, " ", part.Label)))
				}
			}
		}
	case roll.Draw:
		lines = strings.Split(drawn(r.Outcome), "\n")
	}
	text = strings.Join(strings.FieldsFunc(strings.Join(lines, "\n"), func(r rune) bool { return r == '\n' }), "\n")
	return text, hasCoins.MatchString(text)
}

// drawn gives each cell a line, with totals in place of its dice, and without the chances that failed.
func drawn(steps roll.Outcome) string {
	var text strings.Builder
	for _, step := range steps {
		switch {
		case step.Is(roll.DicePiece):
			var totals []string
			for _, repeat := range step.Steps {
				totals = append(totals, fmt.Sprint(repeat.Total))
			}
			text.WriteString(strings.Join(totals, " / "))
		case step.Is(roll.CellPiece):
			cell := strings.TrimSpace(drawn(step.Steps))
			if cell != "" && strings.Trim(cell, "0123456789,") == "" { // A number alone is of what its heading says.
				cell = strings.TrimSpace(cell + " " + step.Piece.Text)
			}
			text.WriteString(cell + "\n")
		case step.Is(roll.DrawPiece), step.Is(roll.ChancePiece):
			text.WriteString(drawn(step.Steps))
		case step.Piece != nil:
			text.WriteString(step.Piece.Text)
		}
	}
	return text.String()
}
