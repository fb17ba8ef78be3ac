package commands

import (
	"context"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/rolling"
)

func (a *app) rollCommand() chat.Command {
	return chat.Command{
		Name:    "roll",
		Summary: "Roll any dice: d20+2, 3d6x10, 4d6k3, 2-in-6, 35%",
		Sample:  chat.Sample{Typed: "/roll dice:2d6+1", Faces: []int{3, 5}, Reply: "Rolled **9**\n[3 + 5] + 1"},
		Guide: chat.Lines(
			"`d20+2` `3d6x10` `(2d4+1)/2` add, multiply and divide; only the total is rounded, and always down",
			"`d%` `d66` roll 1 to 100; read two dice as tens and units",
			"`4d6k3` `2d20kl1` `4d6d1` `4d6dh1` keep the highest or lowest dice; drop the lowest or highest",
			"`1d6!` `2d6r1` `2d6ro1` add another die on the top face; reroll 1s; reroll them once",
			"`6#3d6` `6x3d6` `d20+2; d8` roll six totals; make several rolls at once",
			"`3d6<=12` `d20+5>=15` `2-in-6` `35%` say whether the roll succeeds, and show the chance",
			"`2d6 kobolds` `d20+2 # hit the orc` add a label, which never changes the result"),
		Examples: []string{"/roll dice:3d6+2", "/roll dice:8#d20+1>=14 for:goblin spears", "/roll dice:2-in-6 visibility:blind"},
		Options:  append([]chat.Option{ask.DeclareDice()}, rolling.DeclareOptions()...),
		Run:      rolling.Command(a.roller, rollDice),
	}
}

type rollOptions struct {
	Dice string `option:"dice"`
	rolling.Options
}

func rollDice(_ context.Context, _ *access.Standing, options rollOptions) (rolling.Order, error) {
	notation, parsed, err := ask.Notation(options.Dice)
	if err != nil {
		return rolling.Order{}, err
	}
	return rolling.Order{Spec: roll.Spec{Notation: notation}, Label: parsed.Label}, nil
}
