package rolling

import (
	"context"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/render"
	"wingit/internal/roll"
)

// MaxLabel is the most characters that say what a roll is for.
const MaxLabel = 200

// Options are those that every rolling command has. A command embeds them in its own.
type Options struct {
	For        string          `option:"for"`
	Visibility roll.Visibility `option:"visibility"`
}

func (o Options) common() Options { return o }

// DeclareOptions declares Options.
func DeclareOptions() []chat.Option {
	return []chat.Option{DeclareFor(), {
		Name: "visibility", Summary: "public; hidden (referees only); blind (the channel sees that you rolled, referees see what)",
		Choices: []string{string(roll.Public), string(roll.Hidden), string(roll.Blind)},
	}}
}

// DeclareFor declares the option that says what a roll is for.
func DeclareFor() chat.Option {
	return chat.Option{Name: "for", Summary: "What the roll is for", Max: MaxLabel}
}

// Command makes the handler of a command that rolls. All that ask has to give
// is the order's Spec. If it gives a Label too, that follows the `for` option.
// A roll on a table for referees is hidden, unless the user says otherwise.
func Command[Own interface{ common() Options }](roller Roller, ask func(context.Context, *access.Standing, Own) (Order, error)) *chat.Handler {
	return chat.WithOptions(func(ctx context.Context, r *chat.Request, options Own) (chat.Reply, error) {
		standing := access.From(ctx)
		visibility, err := Visibility(standing, options.common().Visibility)
		if err != nil {
			return chat.Reply{}, err
		}
		order, err := ask(ctx, standing, options)
		if err != nil {
			return chat.Reply{}, err
		}
		if options.common().Visibility == "" && order.Spec.OnSecretTable() {
			if !standing.Viewer.Referee {
				return chat.Reply{}, chat.Forbid("That table is for referees, and you are not one here. To show the channel what you roll, add `visibility:public`.")
			}
			visibility = roll.Hidden
		}
		order.Command, order.Visibility, order.Label = r.Command, visibility, joinLabels(options.common().For, order.Label)
		return roller.Roll(ctx, standing, order)
	})
}

func joinLabels(first, second string) string {
	if first == "" || second == "" {
		return chat.Clip(first+second, MaxLabel)
	}
	return chat.Clip(first+render.Dot+second, MaxLabel)
}

// Visibility gives the visibility that was asked for, if the user may have it.
// If none was asked for, it gives the user's default.
func Visibility(standing *access.Standing, asked roll.Visibility) (roll.Visibility, error) {
	switch {
	case asked == "" && standing.Viewer.Referee:
		return standing.Settings.RefereeRolls(), nil
	case asked == "" || asked == roll.Public:
		return roll.Public, nil
	case standing.Place.Kind == chat.GroupDM:
		return "", chat.Forbid("A group DM has no referee to see a %s roll. Leave `visibility` out.", asked)
	case asked == roll.Hidden && !standing.Viewer.Referee:
		return "", chat.Forbid("Only a referee can roll `hidden`. Use `visibility:blind`, and only the referees will see the result.")
	default:
		return asked, nil
	}
}
