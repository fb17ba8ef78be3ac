package dice

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// Source rolls one die and returns a face from 1 to sides.
type Source func(sides int) int

// Thrown is a handful of like dice as they fell.
type Thrown struct {
	Sides   int
	Faces   []int // every face, in rolled order, with rerolls and explosions
	Dropped []int // ascending indexes of the faces that don't count
}

// Throw rolls count plain dice and adds them up.
func (roll Source) Throw(count, sides int) (Thrown, int) {
	thrown, total := (&pool{count: count, sides: sides, digits: 1}).throw(roll)
	return thrown, int(total)
}

// pool is one handful of like dice in an expression, with the rules for reading
// them, such as 4d6r1kh3.
type pool struct {
	count, sides int
	digits       int // 2 for d66, whose "die" is two dice; otherwise 1
	explodes     bool
	reroll       int // the face to roll again, or 0 for none
	rerollOnce   bool
	selection    selection
}

// selection keeps or drops the highest or lowest dice. A zero count selects nothing.
type selection struct {
	count         int
	drop, highest bool
}

// kept says how many dice count, and whether they are the highest.
func (p *pool) kept() (count int, highest bool) {
	s := p.selection
	switch {
	case s.count == 0:
		return p.count, true
	case s.drop:
		return p.count - s.count, !s.highest
	default:
		return s.count, s.highest
	}
}

// ones is the lowest value of one die: 1, 11 or 111.
func (p *pool) ones() int { return []int{1, 11, 111}[p.digits-1] }

// bounds gives the lowest and highest totals that the pool can roll.
func (p *pool) bounds() (low, high int64) {
	low, high = int64(p.ones()), int64(p.ones()*p.sides)
	switch {
	case p.explodes:
		high *= maxExplosions + 1
	case p.reroll == 1 && !p.rerollOnce:
		low++
	case p.reroll == p.sides && !p.rerollOnce:
		high--
	}
	count, _ := p.kept()
	return low * int64(count), high * int64(count)
}

// throw rolls the pool, and returns the faces and the total of the dice that
// count.
func (p *pool) throw(roll Source) (Thrown, int64) {
	thrown := Thrown{Sides: p.sides, Faces: make([]int, 0, p.count*p.digits)}
	next := func() int {
		face := roll(p.sides)
		thrown.Faces = append(thrown.Faces, face)
		return face
	}
	type die struct {
		value int
		index int // where its last face is in thrown.Faces
	}
	dice := make([]die, p.count)
	for i := range dice {
		value := next()
		for range p.digits - 1 {
			value = value*10 + next()
		}
		for value == p.reroll {
			thrown.Dropped = append(thrown.Dropped, len(thrown.Faces)-1)
			value = next()
			if p.rerollOnce {
				break
			}
		}
		// The value is n × sides for as long as all n faces have been the top one.
		for n := 1; p.explodes && n <= maxExplosions && value == n*p.sides; n++ {
			value += next()
		}
		dice[i] = die{value, len(thrown.Faces) - 1}
	}
	count, highest := p.kept()
	if count < p.count {
		slices.SortStableFunc(dice, func(a, b die) int {
			if highest {
				a, b = b, a
			}
			return cmp.Compare(a.value, b.value)
		})
		for _, d := range dice[count:] {
			thrown.Dropped = append(thrown.Dropped, d.index)
		}
		slices.Sort(thrown.Dropped)
		dice = dice[:count]
	}
	var total int64
	for _, d := range dice {
		total += int64(d.value)
	}
	return thrown, total
}

// String is the standard spelling of the pool, such as "4d6r1kh3".
func (p *pool) String() string {
	text := strconv.Itoa(p.count) + "d" + strconv.Itoa(p.sides*p.ones())
	switch {
	case p.explodes:
		text += "!"
	case p.rerollOnce:
		text += "ro" + strconv.Itoa(p.reroll)
	case p.reroll > 0:
		text += "r" + strconv.Itoa(p.reroll)
	}
	if p.selection.count > 0 {
		verb, end := p.selection.words()
		text += verb[:1] + end[:1] + strconv.Itoa(p.selection.count)
	}
	return text
}

// words describes the selection, as in "keeping" the "highest". The first
// letters of the two words are its notation.
func (s selection) words() (verb, end string) {
	verb, end = "keeping", "lowest"
	if s.drop {
		verb = "dropping"
	}
	if s.highest {
		end = "highest"
	}
	return verb, end
}

// notes puts in words whatever makes the pool more than a plain sum.
func (p *pool) notes() []string {
	var notes []string
	switch {
	case p.digits == 2:
		notes = append(notes, "d66 is two dice read as tens and units")
	case p.digits == 3:
		notes = append(notes, "d666 is three dice read as hundreds, tens and units")
	case p.explodes:
		notes = append(notes, fmt.Sprintf("each %d explodes", p.sides))
	case p.rerollOnce:
		notes = append(notes, fmt.Sprintf("rerolling %ds once", p.reroll))
	case p.reroll > 0:
		notes = append(notes, fmt.Sprintf("rerolling %ds", p.reroll))
	}
	if p.selection.count > 0 {
		verb, end := p.selection.words()
		notes = append(notes, fmt.Sprintf("%s the %s %d", verb, end, p.selection.count))
	}
	return notes
}
