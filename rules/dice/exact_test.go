package dice

import (
	"math/big"
	"slices"
	"testing"
)

// The numbers lie on both sides of the limit of the small form, and of an int64.
func TestExactArithmeticAgreesWithBigFractions(t *testing.T) {
	var numbers []exact
	for _, digits := range []string{"0", "1", "007", "2.0", "1.5", "65536", "2147483647", "2147483648", "2147483649", "1000000000000001", "9223372036854775808"} {
		numbers = append(numbers, parseExact(digits), parseExact(digits).negated())
	}
	for _, a := range numbers {
		for _, b := range numbers {
			x, y := a.rat(), b.rat()
			want := map[operator]*big.Rat{
				add: new(big.Rat).Add(x, y), subtract: new(big.Rat).Sub(x, y), multiply: new(big.Rat).Mul(x, y),
				minimum: slices.MaxFunc([]*big.Rat{x, y}, (*big.Rat).Cmp), maximum: slices.MinFunc([]*big.Rat{x, y}, (*big.Rat).Cmp),
			}
			if b.sign() != 0 {
				want[divide] = new(big.Rat).Quo(x, y)
			}
			for op, value := range want {
				got, tooLarge := op.apply(a, b), new(big.Rat).Abs(value).Cmp(big.NewRat(maxValue, 1)) > 0
				if got.rat().Cmp(value) != 0 || got.isWhole() != value.IsInt() || got.sign() != value.Sign() || got.beyond(maxValue) != tooLarge {
					t.Errorf("%v%s%v gave %v", x, op, y, got.rat())
				}
			}
		}
	}
}
