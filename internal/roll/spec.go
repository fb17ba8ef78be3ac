package roll

import (
	"errors"

	"wingit/rules"
	"wingit/rules/dice"
)

// Spec says what to roll, with every number already looked up. Exactly one
// field is set. The JSON names, here and in each kind, are part of the stored format.
type Spec struct {
	Check        *Check        `json:"check,omitempty"`
	Reaction     *Reaction     `json:"reaction,omitempty"`
	ThreeDice    *ThreeDice    `json:"three_dice,omitempty"`
	Notation     *Notation     `json:"notation,omitempty"`
	NewCharacter *NewCharacter `json:"new_character,omitempty"`
}

// Tables finds the tables that a spec names.
type Tables interface {
	Reaction(name string) (rules.Table, error)
}

// Resolve throws the dice for a spec. It fails only if a table can't be found
// or the spec is malformed.
func Resolve(spec Spec, source dice.Source, tables Tables) (Outcome, error) {
	switch {
	case spec.Check != nil:
		return spec.Check.resolve(source), nil
	case spec.Reaction != nil:
		return spec.Reaction.resolve(source, tables)
	case spec.ThreeDice != nil:
		return spec.ThreeDice.resolve(source), nil
	case spec.Notation != nil:
		return spec.Notation.resolve(source)
	case spec.NewCharacter != nil:
		return spec.NewCharacter.resolve(source), nil
	default:
		return nil, errors.New("the spec names nothing to roll")
	}
}
