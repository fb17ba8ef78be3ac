package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// typing is what the standard spelling of a roll leaves out, and a caveat needs.
type typing struct {
	sign        string // the "+" or "-" of "-d20"
	dashedRange bool   // it starts like 2-12, but the dash subtracts
	looseReroll int    // the 2 of "4d6 r2"
	words       string // the label, up to any mark
	addsWords   bool   // a "+" came before the words
	rollInLabel bool   // a marked label holds a ";" and dice
}

// noteOpening records how the sum that comes next begins.
func (p *parser) noteOpening() {
	sign := p.peek(0).text
	if (sign == "+" || sign == "-") && (p.peek(1).text == "d" || p.peek(1).text == "1" && p.peek(2).text == "d" && p.peek(3).text == "20") {
		p.typed.sign = sign
	}
	p.typed.dashedRange = p.looksLikeRange() && !p.peek(1).spaced
}

// Caveats says, in whole sentences, where a book or another bot would mean
// something else by what was typed. Given the results of throwing the roll, they
// include what the same dice give under that meaning. They may quote the label.
func (r Roll) Caveats(results ...Result) []string {
	results = slices.DeleteFunc(slices.Clone(results), func(result Result) bool { return result.Missed })
	caveats := []string{r.bookProduct(results), r.countedDice(results), r.slashedRolls(results), r.signedDie(), r.labelCaveat()}
	if r.typed.dashedRange {
		caveats = append(caveats, "The dash subtracted. It makes a range only in a roll with no other dice.")
	}
	if r.typed.looseReroll > 0 {
		caveats = append(caveats, fmt.Sprintf("Only %ds are rerolled. To reroll %[1]d or less once, write ro<=%[1]d.", r.typed.looseReroll))
	}
	if r.typed.rollInLabel {
		caveats = append(caveats, "The dice after ; are part of the label. To roll them, give them a # too.")
	}
	return slices.DeleteFunc(caveats, func(caveat string) bool { return caveat == "" })
}

// otherAnswers lists what answer makes of the dice of each result.
func (r Roll) otherAnswers(results []Result, answer func(dice []Thrown) string) string {
	var answers []string
	for _, result := range results {
		answers = append(answers, answer(r.diceOf(result)))
	}
	return strings.Join(answers, "; ")
}

// totalWith gives the total of an expression whose pools fell as dice.
func totalWith(expr *node, dice []Thrown) int64 {
	return expr.value(func(p *pool) int64 {
		total := p.totalOf(dice[0])
		dice = dice[1:]
		return total
	}).floor()
}

// bookProduct is for 1d4+1×10, by which books mean (1d4+1)×10.
func (r Roll) bookProduct(results []Result) string {
	regrouped := addingFirst(r.expr)
	if regrouped == nil {
		return ""
	}
	if len(results) == 0 {
		return fmt.Sprintf("Books mean %s. Write the brackets for that.", regrouped)
	}
	totals := r.otherAnswers(results, func(dice []Thrown) string { return Grouped(totalWith(regrouped, dice)) })
	return fmt.Sprintf("Books mean %s, which these dice make %s.", regrouped, totals)
}

// addingFirst returns (1d4+1)×10 for 1d4+1×10. It returns nil for an expression
// of any other form, and for one whose total could then pass maxValue.
func addingFirst(n *node) *node {
	switch n.op {
	case bracket:
		return addingFirst(n.left)
	case minimum, maximum:
		inner := addingFirst(n.left)
		if inner == nil {
			return nil
		}
		return binary(n.op, inner, n.right)
	case add, subtract:
		product := n.right
		if !n.left.hasDice() || !product.asInBooks || product.left.op != constant || product.right.op != constant {
			return nil
		}
		regrouped := binary(multiply, bracketed(binary(n.op, n.left, product.left)), product.right)
		if !regrouped.withinLimit() {
			return nil
		}
		return regrouped
	default:
		return nil
	}
}

// countedDice is for 7d6>=5, which other bots read as a count of dice.
func (r Roll) countedDice(results []Result) string {
	if r.Test == nil || r.expr.op != throw || !foregone(r.expr.pool, *r.Test) {
		return ""
	}
	low, high := r.Test.passing()
	counted := *r.expr.pool
	counted.successes = faces{int(max(low, 1)), int(min(high, int64(counted.sides)))}
	if counted.successes.low > counted.successes.high {
		return ""
	}
	if len(results) == 0 {
		return fmt.Sprintf("This tests the total. To count the dice that show %s, write %s.", r.Test, &counted)
	}
	counts := r.otherAnswers(results, func(dice []Thrown) string { return strconv.FormatInt(counted.totalOf(dice[0]), 10) })
	return fmt.Sprintf("That tested the total. Dice showing %s: %s. To count them, write %s.", r.Test, counts, &counted)
}

// foregone reports whether one of several plain dice could show the target,
// while their total all but certainly lies above it. The bar is higher for a
// roll under the target, because 3d6<=4 is a real ability check.
func foregone(dice *pool, test Test) bool {
	const largestPool = 100 // Nobody counts the successes of more dice.
	if !dice.isPlain() || dice.count < 2 || dice.count > largestPool || test.Target < 1 || test.Target > int64(dice.sides) {
		return false
	}
	low, high := test.passing()
	highest, bar := high, 0.001
	if test.compare == atLeast || test.compare == above {
		highest, bar = low-1, 0.05
	}
	// While t is no more than their sides, n dice total t or less in C(t, n) ways.
	chance := 1.0
	for i := range int64(dice.count) {
		chance *= float64(max(highest-i, 0)) / float64(i+1) / float64(dice.sides)
	}
	return chance < bar
}

// slashedRolls is for 1d4/1d4/1d8, by which books mean three attacks.
func (r Roll) slashedRolls(results []Result) string {
	if !dividesByDice(r.expr) {
		return ""
	}
	rest := r.expr
	for rest.op == divide && rest.right.op == throw {
		rest = rest.left
	}
	if rest.op != throw || len(results) == 0 {
		return "The / divides. To roll each, put ; between them."
	}
	totals := r.otherAnswers(results, func(dice []Thrown) string {
		var each []string
		for i, pool := range r.pools {
			each = append(each, strconv.FormatInt(pool.totalOf(dice[i]), 10))
		}
		return strings.Join(each, ", ")
	})
	return fmt.Sprintf("The / divided. Apart, these dice make %s. To roll each, put ; between them.", totals)
}

func dividesByDice(n *node) bool {
	return n != nil && (n.op == divide && n.right.op == throw || dividesByDice(n.left) || dividesByDice(n.right))
}

// signedDie is for +d20 and -d20, which another bot reads as advantage and
// disadvantage. Its percentile rolls go under their target.
func (r Roll) signedDie() string {
	if r.typed.sign == "" || r.advantage != "" || !r.pools[0].isPlain() {
		return ""
	}
	sides := r.pools[0].sides
	switch {
	case r.typed.sign == "+" && sides == 100:
		return "The + changes nothing. For advantage when low is good, write 2d100kl1."
	case r.typed.sign == "+":
		return fmt.Sprintf("The + changes nothing. For advantage, write d%d adv.", sides)
	case sides == 100:
		return "The − makes it negative. For disadvantage when low is good, write 2d100kh1."
	default:
		return fmt.Sprintf("The − makes it negative. For disadvantage, write d%d dis.", sides)
	}
}

// Grouped writes a total as books print treasure, such as "4,000".
func Grouped(total int64) string {
	text := strconv.FormatInt(total, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
