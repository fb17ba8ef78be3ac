package budget

import (
	"wingit/internal/chat"
	"wingit/rules/dice"
)

// Cost is counted in plain rolls. One of those stands for about a millisecond
// of processor time, or 2 KiB stored.
type Cost float64

// ForStoring is the cost of keeping so many bytes.
func ForStoring(bytes int) Cost { return Cost(bytes) / (2 << 10) }

// ForReading is the cost of looking up tables with so many bytes of text.
func ForReading(bytes int) Cost { return Cost(bytes) / (512 << 10) }

// ForSending is the cost of an export of so many bytes.
func ForSending(bytes int) Cost { return Cost(bytes) / (256 << 10) }

// ForCounting is the cost of exact odds.
func ForCounting(work dice.Budget) Cost { return Cost(work) / 2e5 }

// baseCost is what a request costs before its handler has added anything.
func baseCost(x *chat.Exchange) Cost {
	switch {
	case x.Kind == chat.Typing:
		return 0.1
	case x.Needs.Lane == chat.Quick:
		return 1
	default:
		return 5
	}
}
