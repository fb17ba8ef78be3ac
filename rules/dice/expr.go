package dice

import (
	"math/big"
	"slices"
)

// operator is a kind of node. The binary ones are spelt as they are printed.
type operator string

const (
	constant operator = "number"
	throw    operator = "dice"
	negate   operator = "negate"
	bracket  operator = "bracket"
	add      operator = " + "
	subtract operator = " − "
	multiply operator = " × "
	divide   operator = " / "
)

var operators = map[string]operator{"+": add, "-": subtract, "*": multiply, "x": multiply, "/": divide}

// apply computes a binary operator exactly, and changes neither operand.
func (op operator) apply(a, b *big.Rat) *big.Rat {
	switch op {
	case add:
		return new(big.Rat).Add(a, b)
	case subtract:
		return new(big.Rat).Sub(a, b)
	case multiply:
		return new(big.Rat).Mul(a, b)
	default:
		return new(big.Rat).Quo(a, b)
	}
}

// node is part of an expression. Its value always lies from low to high, which
// lets Parse refuse an overflow or a division by zero before any die is rolled.
type node struct {
	op          operator
	left, right *node  // the operands; negate and bracket have only left
	pool        *pool  // set when op is throw
	text        string // the digits, when op is constant
	low, high   *big.Rat
}

// binary joins two nodes. A divisor's bounds must not include zero.
func binary(op operator, left, right *node) *node {
	corners := []*big.Rat{
		op.apply(left.low, right.low), op.apply(left.low, right.high),
		op.apply(left.high, right.low), op.apply(left.high, right.high),
	}
	return &node{
		op: op, left: left, right: right,
		low: slices.MinFunc(corners, (*big.Rat).Cmp), high: slices.MaxFunc(corners, (*big.Rat).Cmp),
	}
}

func (n *node) hasDice() bool {
	return n != nil && (n.op == throw || n.left.hasDice() || n.right.hasDice())
}

// value computes the node exactly, calling total for each pool from left to right.
func (n *node) value(total func(*pool) int64) *big.Rat {
	switch n.op {
	case constant:
		return n.low
	case throw:
		return new(big.Rat).SetInt64(total(n.pool))
	case negate:
		return new(big.Rat).Neg(n.left.value(total))
	case bracket:
		return n.left.value(total)
	default:
		return n.op.apply(n.left.value(total), n.right.value(total))
	}
}

// format prints the node, calling show for each pool from left to right.
func (n *node) format(show func(*pool) string) string {
	switch n.op {
	case constant:
		return n.text
	case throw:
		return show(n.pool)
	case negate:
		return "−" + n.left.format(show)
	case bracket:
		return "(" + n.left.format(show) + ")"
	default:
		return n.left.format(show) + string(n.op) + n.right.format(show)
	}
}

// floor rounds down, so -1.5 becomes -2.
func floor(r *big.Rat) int64 {
	return new(big.Int).Div(r.Num(), r.Denom()).Int64()
}
