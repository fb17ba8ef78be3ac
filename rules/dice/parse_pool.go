package dice

import "fmt"

// pool reads dice such as 4d6r1k3. The caller has checked with diceAt that they
// come next.
//
//	pool = [whole] "d" (whole | "%") {explode | reroll | selection}
func (p *parser) pool() *pool {
	dice := &pool{count: 1, sides: 100, digits: 1}
	if p.peek(0).kind == numberToken {
		dice.count = p.whole("The number of dice", 1, maxDice)
		if p.peek(0).spaced && len(p.pools) > 0 { // 2d20+5 d1
			p.fail(p.peek(0), "This d could belong to the number before it, or be a drop. Close the gap, as in 1d6+2d8, or write 4d6dl1+5.")
		}
	}
	p.take() // the "d"
	if !p.accept("%") {
		dice.sides = p.whole("The number of sides", 1, maxSides)
	}
	switch dice.sides {
	case 66:
		dice.sides, dice.digits = 6, 2
	case 666:
		dice.sides, dice.digits = 6, 3
	}
	for {
		at := p.peek(0)
		if !p.explode(dice) && !p.reroll(dice) && !p.selection(dice) {
			return dice
		}
		switch {
		case dice.digits > 1:
			p.fail(at, "Dice read as digits can't be kept, dropped, rerolled or exploded.")
		case dice.explodes && (dice.reroll > 0 || dice.selection.count > 0):
			p.fail(at, "Exploding dice can't also be kept, dropped or rerolled: tables disagree on what that means.")
		}
	}
}

// explode reads a "!" that has no space before it, and reports whether there
// was one.
//
//	explode = "!"
func (p *parser) explode(dice *pool) bool {
	at := p.peek(0)
	if at.spaced || !p.accept("!") {
		return false
	}
	_, compares := comparisons[p.peek(0).text]
	switch {
	case dice.sides == 1:
		p.fail(at, "A one-sided die would explode for ever.")
	case dice.explodes, compares && !p.peek(0).spaced:
		p.fail(at, "Dice explode on their top face only, written 1d6!. To test the total, leave a space: 1d6! >= 5.")
	}
	dice.explodes = true
	return true
}

// reroll reads a face to roll again, and reports whether there was one.
//
//	reroll = ("r" | "ro") whole
func (p *parser) reroll(dice *pool) bool {
	at := p.peek(0)
	if !p.accept("r") && !p.accept("ro") {
		return false
	}
	switch {
	case dice.reroll > 0:
		p.fail(at, "Only one face can be rerolled.")
	case dice.selection.count > 0:
		p.fail(at, "Reroll first, then keep or drop, like 4d6r1k3.")
	case dice.sides == 1 && at.text == "r":
		p.fail(at, "A one-sided die would be rerolled for ever.")
	}
	dice.reroll = p.whole("The face to reroll", 1, dice.sides)
	dice.rerollOnce = at.text == "ro"
	return true
}

// selection reads which dice to keep or drop, and reports whether the input
// said.
//
//	selection = ("k" | "d") whole | ("kh" | "kl" | "dh" | "dl") [whole] | "-L" | "-H"
func (p *parser) selection(dice *pool) bool {
	at, after := p.peek(0), p.peek(1)
	chosen := selection{count: 1}
	switch {
	case at.text == "-" && (after.text == "l" || after.text == "h"):
		p.next += 2
		chosen.drop, chosen.highest = true, after.text == "h"
	case at.text == "d" && at.spaced:
		p.fail(at, "This could be more dice or a drop. Write 4d6dl1 to drop the lowest, + to add dice, or ; between rolls.")
	case at.text == "k", at.text == "kh", at.text == "kl", at.text == "d", at.text == "dh", at.text == "dl":
		p.take()
		chosen.drop = at.text[0] == 'd'
		chosen.highest = at.text == "k" || at.text == "kh" || at.text == "dh"
		if len(at.text) == 1 || after.kind == numberToken && !after.spaced {
			chosen.count = p.whole("The number to keep or drop", 1, maxDice)
		}
	default:
		return false
	}
	switch {
	case dice.selection.count > 0:
		p.fail(at, "Dice can be kept or dropped only once.")
	case chosen.drop && chosen.count >= dice.count:
		p.fail(at, fmt.Sprintf("This drops %d of %d dice, which leaves none.", chosen.count, dice.count))
	case chosen.count > dice.count:
		p.fail(at, fmt.Sprintf("This keeps %d dice but rolls only %d.", chosen.count, dice.count))
	default:
		dice.selection = chosen
	}
	return true
}
