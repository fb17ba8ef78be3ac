package dice

import (
	"math"
	"math/big"
	"slices"
)

// outcomesFrom lists the values of p that can be rolled, given that p starts at
// lowest.
func outcomesFrom(lowest int, p polynomial) []outcome {
	outcomes := make([]outcome, 0, len(p))
	for i, ways := range p {
		if ways.Sign() != 0 {
			outcomes = append(outcomes, outcome{fraction{int64(lowest + i), 1}, ways})
		}
	}
	return outcomes
}

// outcomes lists the pool's totals in ascending order, or returns nil when the
// budget runs out. It uses the cheapest method that fits the pool.
func (p *pool) outcomes(budget *Budget) []outcome {
	// Explosions are followed until one more has a chance under 1 in 10^12.
	depth := 0
	if p.explodes {
		depth = int(math.Ceil(12 / math.Log10(float64(p.sides))))
	}
	values := p.sides * p.ones() * (depth + 1)
	throws := p.digits + depth
	if p.rerollOnce {
		throws++
	}
	kept, highest := p.kept()
	words := float64(p.count) * float64(throws) * math.Log2(float64(p.sides)) / 64
	totals := float64(kept)*float64(values-1) + 1
	if !budget.spend(keepCost*totals, words) {
		return nil
	}
	if kept == p.count && throws == 1 && p.reroll == 0 {
		return outcomesFrom(kept, uniformPower(p.sides, kept))
	}
	lowest, die := p.die(values, depth)
	if kept == p.count {
		if kept > 1 && !budget.spend(3*totals*float64(values), words) {
			return nil
		}
		return outcomesFrom(lowest*kept, die.power(kept))
	}
	moves := float64(values) * float64(kept) * (totals*float64(kept-1)/2 + keepCost*float64(kept+2))
	if !budget.spend(moves, words*words/4+words) {
		return nil
	}
	if !highest {
		return outcomesFrom(lowest*kept, die.lowestOf(p.count, kept))
	}
	// The highest dice are the lowest of a die that is numbered backwards.
	slices.Reverse(die)
	sums := die.lowestOf(p.count, kept)
	slices.Reverse(sums)
	return outcomesFrom(lowest*kept, sums)
}

// die gives the ways to roll each value of one die, starting from its lowest.
// The values go up to highest, and explosions are followed depth times.
func (p *pool) die(highest, depth int) (lowest int, ways polynomial) {
	ways = zeros(highest + 1)
	for value := 1; value <= highest; value++ {
		w := ways[value]
		switch {
		case p.digits > 1:
			if readsAsDice(value, p.digits) {
				w.SetInt64(1)
			}
		case p.explodes:
			if value%p.sides != 0 || value == highest {
				w.Exp(big.NewInt(int64(p.sides)), big.NewInt(int64(depth-(value-1)/p.sides)), nil)
			}
		case p.rerollOnce && value != p.reroll:
			w.SetInt64(int64(p.sides) + 1)
		case p.rerollOnce || value != p.reroll:
			w.SetInt64(1)
		}
	}
	lowest = slices.IndexFunc(ways, func(w *big.Int) bool { return w.Sign() != 0 })
	return lowest, ways[lowest:]
}

// readsAsDice reports whether each of the last digits of value is a face of a
// d6.
func readsAsDice(value, digits int) bool {
	for range digits {
		if value%10 < 1 || value%10 > 6 {
			return false
		}
		value /= 10
	}
	return true
}
