// Package dice reads dice notation, rolls it, and works out its exact odds.
//
// Parse turns text into Rolls: scan.go cuts it into tokens, parser.go steps
// through them, and the parse files hold the grammar, one function for each
// rule. A Roll can then be thrown (roll.go, pool.go) or have its odds counted
// (the odds files).
//
// Everything that can go wrong is found by Parse. Rolling cannot fail, so no
// error ever depends on the dice.
package dice

import (
	"math/big"
	"strings"
)

// These are the limits of one input. The errors that report them spell them
// out, so change both together.
const (
	maxLength     = 500 // characters
	maxDice       = 10_000
	maxSides      = 1_000_000
	maxTotals     = 30
	maxDepth      = 20  // brackets within brackets
	maxExplosions = 100 // for each die
	maxValue      = 1_000_000_000_000_000
)

// Notation is one parsed input, such as "d20 hit; d8 damage". It has at least
// one roll. Label holds the labels of all its rolls, joined by "; ".
type Notation struct {
	Rolls []Roll
	Label string
}

// Error says what is wrong with an input, in words fit to show its author.
type Error struct {
	Offset int // where the fault is, in runes from the start of the input
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// Parse reads dice notation. Its error is always an *Error.
//
//	notation = roll [label] {";" roll [label]}
func Parse(input string) (Notation, error) {
	runes := []rune(input)
	if len(runes) > maxLength {
		return Notation{}, &Error{maxLength, "A roll can be at most 500 characters long."}
	}
	p := &parser{input: runes, tokens: scan(runes)}
	var notation Notation
	var labels []string
	for {
		notation.Rolls = append(notation.Rolls, p.roll())
		label := p.label()
		if label != "" {
			labels = append(labels, label)
		}
		if !p.accept(";") || p.peek(0).kind == endToken {
			break
		}
	}
	if p.err != nil {
		return Notation{}, p.err
	}
	notation.Label = strings.Join(labels, "; ")
	return notation, nil
}

// diceAt reports whether a pool of dice starts so many tokens ahead.
func (p *parser) diceAt(ahead int) bool {
	if p.peek(ahead).kind == numberToken {
		ahead++
	}
	return p.peek(ahead).text == "d"
}

// chanceAt reports whether "2-in-6" or "35%" starts so many tokens ahead.
func (p *parser) chanceAt(ahead int) bool {
	after := p.peek(ahead + 1).text
	return p.peek(ahead).kind == numberToken &&
		(after == "%" || after == "in" || after == "-" && p.peek(ahead+2).text == "in")
}

// roll reads one roll, and checks the limits on the whole input so far.
//
//	roll = [repeat] (chance | sum [test])
func (p *parser) roll() Roll {
	start := p.peek(0)
	p.pools = nil
	roll := Roll{Repeat: p.repeat()}
	if p.chanceAt(0) {
		roll.expr, roll.Test = p.chance()
	} else {
		roll.expr = p.sum()
		roll.Test = p.test()
	}
	roll.pools = p.pools
	p.totals += roll.Repeat
	for _, pool := range roll.pools {
		p.dice += roll.Repeat * pool.count * pool.digits
	}
	switch {
	case len(roll.pools) == 0:
		p.fail(start, "There are no dice in this roll. Write them like 3d6 or d20.")
	case p.totals > maxTotals:
		p.fail(start, "One command can roll at most 30 totals.")
	case p.dice > maxDice:
		p.fail(start, "One command can roll at most 10,000 dice.")
	}
	return roll
}

// repeat reads how many totals to roll, which is 1 unless the input says
// otherwise. An "x" or a space means "repeat" only before dice or a chance.
//
//	repeat = whole ("#" | "x" | space)
func (p *parser) repeat() int {
	if p.peek(0).kind != numberToken {
		return 1
	}
	after := p.peek(1)
	if after.text == "(" {
		p.fail(after, "This could repeat or multiply. Write 6#(1d6+1) to repeat, or 6*(1d6+1) to multiply.")
		return 1
	}
	bySign := after.text == "#" || after.text == "x" && (p.diceAt(2) || p.chanceAt(2))
	bySpace := after.kind == numberToken && (p.diceAt(1) || p.chanceAt(1))
	if !bySign && !bySpace {
		return 1
	}
	count := p.whole("The number of totals", 1, maxTotals)
	if bySign {
		p.take()
	}
	return count
}

// chance reads "35%" or "2-in-6" as one die and a test of it.
//
//	chance = whole "%" | whole ["-"] "in" ["-"] whole
func (p *parser) chance() (*node, *Test) {
	target := p.whole("A chance", 0, maxSides)
	die := &pool{count: 1, sides: 100, digits: 1}
	if !p.accept("%") {
		p.accept("-")
		p.accept("in")
		p.accept("-")
		die.sides = p.whole("The number of sides", 1, maxSides)
	}
	if die.sides == 66 || die.sides == 666 {
		p.fail(p.peek(-1), "d66 and d666 are read as digits, so they can't give this chance. Use a percentage.")
	}
	return p.poolNode(die), &Test{atMost, int64(target)}
}

// test reads a comparison with a whole number that has no dice in it. It
// returns nil if no comparison comes next.
//
//	test = ("<" | "<=" | ">" | ">=" | "=") sum
func (p *parser) test() *Test {
	compare, ok := comparisons[p.peek(0).text]
	if !ok {
		return nil
	}
	p.take()
	start, poolsBefore := p.peek(0), len(p.pools)
	target := p.sum().low
	if len(p.pools) > poolsBefore || !target.IsInt() {
		p.fail(start, "Put the dice on the left and a whole number on the right, like 3d6<=12.")
	}
	return &Test{compare, target.Num().Int64()}
}

// sum reads additions and subtractions.
//
//	sum = product {("+" | "-") product}
func (p *parser) sum() *node {
	left := p.product()
	for p.peek(0).text == "+" || p.peek(0).text == "-" {
		sign := p.take()
		left = p.combine(sign, left, p.product())
	}
	return left
}

// product reads multiplications and divisions.
//
//	product = factor {("*" | "x" | "/") factor}
func (p *parser) product() *node {
	left := p.factor()
	for p.peek(0).text == "*" || p.peek(0).text == "x" || p.peek(0).text == "/" {
		sign, poolsBefore := p.take(), len(p.pools)
		right := p.factor()
		if sign.text == "x" && !left.hasDice() && len(p.pools) > poolsBefore {
			p.fail(sign, "This x could repeat or multiply. Start with 6# to repeat, or write * to multiply.")
		}
		left = p.combine(sign, left, right)
	}
	return left
}

// factor reads one operand. It returns a usable node even after an error.
//
//	factor = ("+" | "-") factor | "(" sum ")" | pool | number
func (p *parser) factor() *node {
	start := p.peek(0)
	switch {
	case p.accept("+"):
		return p.factor()
	case p.accept("-"):
		inner := p.factor()
		return &node{op: negate, left: inner, low: new(big.Rat).Neg(inner.high), high: new(big.Rat).Neg(inner.low)}
	case p.accept("("):
		p.depth++
		if p.depth > maxDepth {
			p.fail(start, "Brackets can be at most 20 deep.")
		}
		inner := p.sum()
		p.depth--
		if !p.accept(")") {
			p.fail(p.peek(0), "A closing bracket is missing here.")
		}
		return &node{op: bracket, left: inner, low: inner.low, high: inner.high}
	case p.diceAt(0):
		return p.poolNode(p.pool())
	case start.kind != numberToken:
		p.fail(start, "A number or dice such as 3d6 should come here.")
	case !p.peek(1).spaced && strings.HasPrefix(p.peek(1).text, "d"): // 4dF
		p.fail(p.peek(1), "I can't read this as part of the roll. Dice need a number of sides, like 4d6.")
	}
	text := p.number()
	value, _ := new(big.Rat).SetString(text)
	return p.bounded(start, &node{op: constant, text: text, low: value, high: value})
}

// poolNode makes the node for a pool, and counts the pool as part of the roll
// being read.
func (p *parser) poolNode(dice *pool) *node {
	p.pools = append(p.pools, dice)
	low, high := dice.bounds()
	return &node{op: throw, pool: dice, low: new(big.Rat).SetInt64(low), high: new(big.Rat).SetInt64(high)}
}

// combine joins two operands by the operator that sign spells. It fails if any
// throw could divide by zero or pass maxValue.
func (p *parser) combine(sign token, left, right *node) *node {
	op := operators[sign.text]
	if op == divide && right.low.Sign() <= 0 && right.high.Sign() >= 0 {
		p.fail(sign, "This could divide by zero.")
		return left
	}
	return p.bounded(sign, binary(op, left, right))
}

// bounded returns n, and fails if its value could pass maxValue in either
// direction.
func (p *parser) bounded(at token, n *node) *node {
	if n.high.Cmp(new(big.Rat).SetInt64(maxValue)) > 0 || n.low.Cmp(new(big.Rat).SetInt64(-maxValue)) < 0 {
		p.fail(at, "This could pass 10^15, the largest result allowed.")
	}
	return n
}
