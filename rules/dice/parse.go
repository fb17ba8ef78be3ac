// Package dice reads dice notation, rolls it, and works out its exact odds.
//
// Everything that can go wrong is found by Parse. Rolling cannot fail, so no
// error ever depends on the dice.
package dice

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const (
	maxLength     = 500
	maxDice       = 10_000
	maxSides      = 1_000_000
	maxTotals     = 30
	maxDepth      = 20
	maxExplosions = 100
	maxValue      = 1_000_000_000_000_000
)

// Notation is one parsed input.
type Notation struct {
	Rolls []Roll
	Label string
}

// Error says what is wrong with an input, in words fit to show its author.
type Error struct {
	Offset int // in runes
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
		if label := p.label(); label != "" {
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

// parser keeps its first error and then sees only the end of the input, so
// that the grammar's functions need no error paths of their own.
type parser struct {
	input               []rune
	tokens              []token
	next                int
	depth, dice, totals int
	pools               []*pool // of the roll being read
	err                 *Error
}

func (p *parser) peek(ahead int) token {
	return p.tokens[min(p.next+ahead, len(p.tokens)-1)]
}

func (p *parser) take() token {
	t := p.peek(0)
	p.next++
	return t
}

func (p *parser) accept(text string) bool {
	if p.peek(0).text != text {
		return false
	}
	p.next++
	return true
}

func (p *parser) fail(at token, reason string) {
	if p.err == nil {
		p.err = &Error{at.offset, reason}
	}
	p.next = len(p.tokens)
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

// roll = [repeat] (chance | sum [test])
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

// repeat = whole ("#" | "x" | space), the last two only before dice or a chance
func (p *parser) repeat() int {
	if p.peek(0).kind != numberToken {
		return 1
	}
	switch after := p.peek(1); {
	case after.text == "#", after.text == "x" && (p.diceAt(2) || p.chanceAt(2)):
		defer p.take()
	case after.kind == numberToken && (p.diceAt(1) || p.chanceAt(1)):
	case after.text == "(":
		p.fail(after, "This could repeat or multiply. Write 6#(1d6+1) to repeat, or 6*(1d6+1) to multiply.")
	default:
		return 1
	}
	return p.whole("The number of totals", 1, maxTotals)
}

// chance = whole "%" | whole ["-"] "in" ["-"] whole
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

// test = ("<" | "<=" | ">" | ">=" | "=") sum, the sum a whole number without dice
func (p *parser) test() *Test {
	compare, ok := comparisons[p.peek(0).text]
	if !ok {
		return nil
	}
	p.take()
	start, pools := p.peek(0), len(p.pools)
	target := p.sum().low
	if len(p.pools) > pools || !target.IsInt() {
		p.fail(start, "Put the dice on the left and a whole number on the right, like 3d6<=12.")
	}
	return &Test{compare, target.Num().Int64()}
}

// sum = product {("+" | "-") product}
func (p *parser) sum() *node {
	left := p.product()
	for p.peek(0).text == "+" || p.peek(0).text == "-" {
		sign := p.take()
		left = p.combine(sign, left, p.product())
	}
	return left
}

// product = factor {("*" | "x" | "/") factor}
func (p *parser) product() *node {
	left := p.factor()
	for p.peek(0).text == "*" || p.peek(0).text == "x" || p.peek(0).text == "/" {
		sign, pools := p.take(), len(p.pools)
		right := p.factor()
		if sign.text == "x" && !left.hasDice() && len(p.pools) > pools {
			p.fail(sign, "This x could repeat or multiply. Start with 6# to repeat, or write * to multiply.")
		}
		left = p.combine(sign, left, right)
	}
	return left
}

// factor = ("+" | "-") factor | "(" sum ")" | pool | number
func (p *parser) factor() *node {
	start := p.peek(0)
	switch {
	case p.accept("+"):
		return p.factor()
	case p.accept("-"):
		inner := p.factor()
		return &node{op: negate, left: inner, low: new(big.Rat).Neg(inner.high), high: new(big.Rat).Neg(inner.low)}
	case p.accept("("):
		if p.depth++; p.depth > maxDepth {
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

func (p *parser) poolNode(dice *pool) *node {
	p.pools = append(p.pools, dice)
	low, high := dice.bounds()
	return &node{op: throw, pool: dice, low: new(big.Rat).SetInt64(low), high: new(big.Rat).SetInt64(high)}
}

func (p *parser) combine(sign token, left, right *node) *node {
	op := operators[sign.text]
	if op == divide && right.low.Sign() <= 0 && right.high.Sign() >= 0 {
		p.fail(sign, "This could divide by zero.")
		return left
	}
	return p.bounded(sign, binary(op, left, right))
}

func (p *parser) bounded(at token, n *node) *node {
	if n.high.Cmp(new(big.Rat).SetInt64(maxValue)) > 0 || n.low.Cmp(new(big.Rat).SetInt64(-maxValue)) < 0 {
		p.fail(at, "This could pass 10^15, the largest result allowed.")
	}
	return n
}

var (
	numberForm     = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$`)
	thousandsPoint = regexp.MustCompile(`^[1-9]\d{0,2}\.\d\d0$`)
)

// number takes a number and returns it without commas; after an error, "1".
func (p *parser) number() string {
	switch t := p.take(); {
	case t.kind != numberToken:
		p.fail(t, "A number should come here.")
	case !strings.ContainsAny(t.text, ",."):
		return t.text
	case !numberForm.MatchString(t.text), thousandsPoint.MatchString(t.text):
		p.fail(t, "This number could be read two ways. Write a fraction like 1.5 and a thousand like 1000. Put ; between rolls.")
	default:
		return strings.ReplaceAll(t.text, ",", "")
	}
	return "1"
}

// whole takes a whole number from low to high; after an error, it returns low.
func (p *parser) whole(what string, low, high int) int {
	at := p.peek(0)
	n, err := strconv.Atoi(p.number())
	if err != nil || n < low || n > high {
		p.fail(at, fmt.Sprintf("%s must be a whole number from %d to %d.", what, low, high))
		return low
	}
	return n
}
