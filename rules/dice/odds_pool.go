package dice

import (
	"math"
	"math/big"
	"slices"
)

// A polynomial holds the ways to roll each of a run of consecutive values.
type polynomial []*big.Int

func zeros(n int) polynomial {
	numbers, p := make([]big.Int, n), make(polynomial, n)
	for i := range p {
		p[i] = &numbers[i]
	}
	return p
}

func outcomesFrom(lowest int, p polynomial) []outcome {
	outcomes := make([]outcome, 0, len(p))
	for i, ways := range p {
		if ways.Sign() != 0 {
			outcomes = append(outcomes, outcome{fraction{int64(lowest + i), 1}, ways})
		}
	}
	return outcomes
}

func (p *pool) outcomes(budget *Budget) []outcome {
	depth := 0 // explosions followed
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
	slices.Reverse(die)
	sums := die.lowestOf(p.count, kept)
	slices.Reverse(sums)
	return outcomesFrom(lowest*kept, sums)
}

// die gives the ways to roll each value of one die, from its lowest.
func (p *pool) die(values, depth int) (lowest int, ways polynomial) {
	ways = zeros(values + 1)
	for value := 1; value <= values; value++ {
		switch w := ways[value]; {
		case p.digits > 1:
			if readsAsDice(value, p.digits) {
				w.SetInt64(1)
			}
		case p.explodes:
			if value%p.sides != 0 || value == values {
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

func readsAsDice(value, digits int) bool {
	for range digits {
		if value%10 < 1 || value%10 > 6 {
			return false
		}
		value /= 10
	}
	return true
}

// power is the sum of n such dice, by J. C. P. Miller's recurrence. p[0] is not zero.
func (p polynomial) power(n int) polynomial {
	if n == 1 {
		return p
	}
	sums := zeros(n*(len(p)-1) + 1)
	sums[0].Exp(p[0], big.NewInt(int64(n)), nil)
	var factor, term big.Int
	for k := 1; k < len(sums); k++ {
		for j := 1; j <= min(k, len(p)-1); j++ {
			factor.Mul(term.SetInt64(int64((n+1)*j-k)), p[j])
			sums[k].Add(sums[k], term.Mul(&factor, sums[k-j]))
		}
		sums[k].Quo(sums[k], factor.Mul(term.SetInt64(int64(k)), p[0]))
	}
	return sums
}

// uniformPower is the sum of n plain dice. Differentiating ((1−xˢ)/(1−x))ⁿ
// gives each count from three earlier ones, so the work is linear.
func uniformPower(sides, n int) polynomial {
	sums := zeros(n*(sides-1) + 1)
	sums[0].SetInt64(1)
	var sum, factor, term big.Int
	for k := 1; k < len(sums); k++ {
		sum.Mul(factor.SetInt64(int64(n+k-1)), sums[k-1])
		if k >= sides {
			sum.Add(&sum, term.Mul(factor.SetInt64(int64(k-sides-n*sides)), sums[k-sides]))
		}
		if k > sides {
			sum.Add(&sum, term.Mul(factor.SetInt64(int64(n*(sides-1)-k+sides+1)), sums[k-sides-1]))
		}
		sums[k].Quo(&sum, factor.SetInt64(int64(k)))
	}
	return sums
}

// lowestOf is the sum of the lowest keep of n such dice. It goes through the
// values from the bottom, choosing how many of the dice show each.
func (p polynomial) lowestOf(n, keep int) polynomial {
	// partial[j][s] counts the ways in which j dice show values passed so far, with sum s.
	partial := make([]polynomial, keep)
	for j := range partial {
		partial[j] = zeros(j*(len(p)-1) + 1)
	}
	partial[0][0].SetInt64(1)
	sums := zeros(keep*(len(p)-1) + 1)
	higher := new(big.Int)
	for _, ways := range p {
		higher.Add(higher, ways)
	}
	var term big.Int
	for value, ways := range p {
		thisOrHigher := new(big.Int).Set(higher)
		higher.Sub(higher, ways)
		for j := keep - 1; j >= 0; j-- {
			spread := func(into polynomial, dice int, factor *big.Int) {
				for s, before := range partial[j] {
					if before.Sign() != 0 {
						into[s+dice*value].Add(into[s+dice*value], term.Mul(before, factor))
					}
				}
			}
			// enough ends as the ways in which this value fills all the places left.
			enough := new(big.Int).Exp(thisOrHigher, big.NewInt(int64(n-j)), nil)
			exactly := big.NewInt(1) // C(n−j, m) × waysᵐ
			for m := range keep - j {
				if m > 0 {
					exactly.Mul(exactly, ways).Mul(exactly, big.NewInt(int64(n-j-m+1))).Quo(exactly, big.NewInt(int64(m)))
					spread(partial[j+m], m, exactly)
				}
				others := new(big.Int).Exp(higher, big.NewInt(int64(n-j-m)), nil)
				enough.Sub(enough, others.Mul(others, exactly))
			}
			spread(sums, keep-j, enough)
		}
	}
	return sums
}
