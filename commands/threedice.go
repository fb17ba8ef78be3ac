package commands

import (
	"context"
	"regexp"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
	"wingit/rules/dice"
)

func (a *app) threeDiceCommand() chat.Command {
	guide := chat.Markdown("John Savard's table makes a d18+1 of three dice: 2 to 19, each equally likely. Sort the faces and look them up; never add them. 2 and 19 are not naturals.")
	for result := 2; result <= 19; result++ {
		guide += chat.Format("\n**%d**: %s", result, numberList(rules.ThreeDiceFaces(result), " "))
	}
	return chat.Command{
		Name:     "three-dice",
		Summary:  "Three ordinary dice as a d20, from 2 to 19",
		Guide:    guide,
		Examples: []string{"/three-dice faces:2 4 6", "/three-dice for:save against poison"},
		Options: []chat.Option{
			{Name: "faces", Summary: "Real dice to look up, such as 2 4 6; leave out to roll", Max: 40},
			forOption(), visibilityOption(),
		},
		Run: a.rolling(a.threeDice),
	}
}

var threeFaces = regexp.MustCompile(`^([1-6])[\pZ,\p{Pd}−]*([1-6])[\pZ,\p{Pd}−]*([1-6])$`)

func (a *app) threeDice(_ context.Context, s *seat, roll *store.Roll) error {
	thrown, how := dice.Thrown{Sides: 6}, chat.Markdown("Rolled")
	entered := s.Text("faces") != ""
	if entered {
		match := threeFaces.FindStringSubmatch(s.Text("faces"))
		if match == nil {
			return chat.Refuse("`faces` must be three numbers from 1 to 6.")
		}
		for _, digit := range match[1:] {
			thrown.Faces = append(thrown.Faces, int(digit[0]-'0'))
		}
		how = "Entered, not rolled:"
	} else {
		thrown, _ = a.dice.Throw(3, 6)
	}
	total := rules.ThreeDice([3]int(thrown.Faces))
	roll.Result = store.Result{
		Subject: "Three dice as a d20", Entered: entered,
		Text: chat.Lines(
			chat.Format("%s **%d**, on a scale of 2 to 19 (%s each)", how, total, dice.Ratio(1, 18)),
			numberList(thrown.Faces, "-")+" on Savard's table", threeDiceAside(thrown)),
		Totals: []store.Total{{Dice: string(rules.D18Plus1), Thrown: []dice.Thrown{thrown}, Total: int64(total)}},
	}
	if entered {
		roll.Result.Totals[0].Outcome = "entered"
	}
	return nil
}

// threeDiceAside explains the results that look like mistakes.
func threeDiceAside(thrown dice.Thrown) chat.Markdown {
	faces := [3]int(thrown.Faces)
	if faces != [3]int{3, 3, 3} && faces != [3]int{4, 4, 4} {
		return ""
	}
	return chat.Format("Yes, %s is %d: the faces are looked up, not added, and the table sends triples to its ends to even the odds.", numberList(thrown.Faces, "-"), rules.ThreeDice(faces))
}
