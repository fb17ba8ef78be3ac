package dice

import (
	"cmp"
	"math/big"
	"strconv"
)

// exact is a rational number of any size. Nearly all in a roll are small and
// whole, and those take no allocation. It is never changed once it is made.
type exact struct {
	small int64
	large *big.Rat // nil if the number is small
}

// maxSmall keeps the product of two small numbers within an int64.
const maxSmall = 1 << 31

func exactInt(n int64) exact {
	if n < -maxSmall || n > maxSmall {
		return exact{large: new(big.Rat).SetInt64(n)}
	}
	return exact{small: n}
}

// parseExact reads digits, with or without a decimal point.
func parseExact(digits string) exact {
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return exactInt(n)
	}
	value, _ := new(big.Rat).SetString(digits)
	return exact{large: value}
}

// rat gives the number in a form that the caller must not change.
func (e exact) rat() *big.Rat {
	if e.large != nil {
		return e.large
	}
	return new(big.Rat).SetInt64(e.small)
}

func (e exact) isWhole() bool { return e.large == nil || e.large.IsInt() }

func (e exact) sign() int { return e.compare(exact{}) }

func (e exact) negated() exact { return subtract.apply(exact{}, e) }

func (e exact) compare(other exact) int {
	if e.large == nil && other.large == nil {
		return cmp.Compare(e.small, other.small)
	}
	return e.rat().Cmp(other.rat())
}

// beyond reports whether the number is further from zero than limit, which must be at least maxSmall.
func (e exact) beyond(limit int64) bool {
	return e.large != nil && (e.compare(exactInt(limit)) > 0 || e.compare(exactInt(-limit)) < 0)
}

// floor rounds down, so -1.5 becomes -2.
func (e exact) floor() int64 {
	if e.large == nil {
		return e.small
	}
	return new(big.Int).Div(e.large.Num(), e.large.Denom()).Int64()
}

// apply computes a binary operator exactly.
func (op operator) apply(a, b exact) exact {
	small := a.large == nil && b.large == nil
	switch {
	case op == minimum && a.compare(b) >= 0, op == maximum && a.compare(b) <= 0:
		return a
	case op == minimum, op == maximum:
		return b
	case op == add && small:
		return exactInt(a.small + b.small)
	case op == subtract && small:
		return exactInt(a.small - b.small)
	case op == multiply && small:
		return exactInt(a.small * b.small)
	case op == add:
		return exact{large: new(big.Rat).Add(a.rat(), b.rat())}
	case op == subtract:
		return exact{large: new(big.Rat).Sub(a.rat(), b.rat())}
	case op == multiply:
		return exact{large: new(big.Rat).Mul(a.rat(), b.rat())}
	default:
		return exact{large: new(big.Rat).Quo(a.rat(), b.rat())}
	}
}
