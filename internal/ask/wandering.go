package ask

import (
	"context"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/delve"
	"wingit/internal/roll"
)

// Wandering works out a turn's check, with the tables that this referee knows now.
// A table that has gone missing does not stop the clock.
func (a Asker) Wandering(ctx context.Context, standing *access.Standing, wanderers delve.Wanderers, turn int) (roll.Wandering, error) {
	spec := roll.Wandering{Turn: turn, Chance: wanderers.Chance}
	reaction, err := a.Reaction(ctx, standing, ReactionOptions{})
	if chat.OutcomeOf(err) == chat.Refused {
		reaction, err = a.Reaction(ctx, standing, ReactionOptions{Table: "reaction"})
	}
	if err != nil {
		return spec, err
	}
	spec.Reaction = reaction.Spec
	if wanderers.Table == "" {
		return spec, nil
	}
	found, err := a.Tables.Shelf(ctx, standing).Find(wanderers.Table)
	if chat.OutcomeOf(err) == chat.Refused {
		spec.TableLost = true
		return spec, nil
	}
	if err != nil {
		return spec, err
	}
	spec.Draw = &roll.Draw{Table: found.Name, Times: 1, Secrecy: found.Secrecy}
	return spec, nil
}
