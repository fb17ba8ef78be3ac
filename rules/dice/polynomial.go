package dice

import "math/big"

// A polynomial holds the ways to roll each of a run of consecutive values.
type polynomial []*big.Int

func zeros(n int) polynomial {
	numbers, p := make([]big.Int, n), make(polynomial, n)
	for i := range p {
		p[i] = &numbers[i]
	}
	return p
}

// power is the sum of n such dice, by J. C. P. Miller's recurrence. The first
// count, p[0], must not be zero.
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
