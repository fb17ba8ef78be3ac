package picture

import (
	"encoding/binary"
	"image"
	"strconv"
)

// Die is one face showing.
type Die struct {
	Sides, Face int
	Dropped     bool
}

const (
	cell     = 128 // a die's square, in pixels: twice the size at which it is shown
	gap      = cell / 3
	minWidth = 6 * cell // phones stretch a picture to their width, so few dice get padding
	maxWidth = 10 * cell
	maxRows  = 3

	// MaxDice is the most that a picture shows.
	MaxDice = maxRows * maxWidth / cell
)

type placed struct {
	Die
	at image.Point
}

// Dice draws groups of dice in order, on a clear background. When they don't
// all fit, the last place tells how many more there are. Callers must not change the result.
func (p *Painter) Dice(groups [][]Die) []byte {
	dice, size := layOut(groups)
	draw := func() []byte {
		canvas := image.NewPaletted(image.Rectangle{Max: size}, p.palette)
		for _, die := range dice {
			sprite := p.sprites.get(die.Die, func() []uint8 { return p.sprite(die.Die) })
			for y := range cell {
				copy(canvas.Pix[canvas.PixOffset(die.at.X, die.at.Y+y):], sprite[y*cell:(y+1)*cell])
			}
		}
		return p.encode(canvas)
	}
	if len(dice) > 3 { // too many combinations to be worth keeping
		return draw()
	}
	key := make([]byte, 0, 32)
	for _, die := range dice {
		for _, n := range []int{die.Sides, die.Face, die.at.X} {
			key = binary.AppendUvarint(key, uint64(n))
		}
		key = strconv.AppendBool(key, die.Dropped)
	}
	return p.pictures.get(string(key), draw)
}

func layOut(groups [][]Die) (dice []placed, size image.Point) {
	count := 0
	for _, group := range groups {
		count += len(group)
	}
	var at image.Point
	size = image.Pt(minWidth, cell)
	for _, group := range groups {
		if at.X > 0 && len(groups) < count { // lone dice need no gaps between them
			at.X += gap
		}
		for i, die := range group {
			needed := cell
			if i == 0 && len(group)*cell <= maxWidth {
				needed *= len(group)
			}
			if at.X+needed > maxWidth {
				at = image.Pt(0, at.Y+cell)
			}
			if at.Y == maxRows*cell {
				dice[len(dice)-1].Die = Die{Face: count - len(dice) + 1}
				return dice, size
			}
			dice = append(dice, placed{die, at})
			at.X += cell
			size = image.Pt(max(size.X, at.X), at.Y+cell)
		}
	}
	return dice, size
}
