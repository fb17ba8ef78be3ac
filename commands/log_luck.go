package commands

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"wingit/internal/chat"
	"wingit/internal/picture"
	"wingit/rules/dice"
)

func (a *app) logLuckCommand() chat.Command {
	return chat.Command{
		Name: "luck", Summary: "Are the dice fair? Faces seen against faces expected", Lane: chat.Scanning,
		Examples: []string{"/log luck"},
		Run:      a.seated(a.luck),
	}
}

// tally counts how often each face of one kind of die came up.
type tally struct {
	counts []int
	throws int
}

func (a *app) luck(ctx context.Context, s *seat) (chat.Reply, error) {
	const maxSides, maxKinds = 100, 8
	tallies := map[int]*tally{}
	for roll, err := range a.store.RollsAfter(ctx, s.Place, 0) {
		if err != nil {
			return chat.Reply{}, err
		}
		if !s.maySee(roll) || roll.Result.Entered {
			continue
		}
		for _, total := range roll.Result.Totals {
			for _, thrown := range total.Thrown {
				if thrown.Sides < 2 || thrown.Sides > maxSides {
					continue
				}
				if tallies[thrown.Sides] == nil {
					tallies[thrown.Sides] = &tally{counts: make([]int, thrown.Sides)}
				}
				tallies[thrown.Sides].add(thrown.Faces)
			}
		}
	}
	message := chat.Message{Title: "Luck here", Body: "No rolled dice to count yet."}
	kinds := slices.SortedFunc(maps.Values(tallies), func(a, b *tally) int {
		return cmp.Or(cmp.Compare(b.throws, a.throws), cmp.Compare(len(a.counts), len(b.counts)))
	})
	if len(kinds) == 0 {
		return chat.Send(message), nil
	}
	message.Body, message.Picture = chat.Lines(kinds[0].verdict(), kinds[0].figures()), a.luckChart(kinds[0])
	for _, kind := range kinds[1:min(len(kinds), maxKinds)] {
		message.Body += "\n" + kind.verdict()
	}
	return chat.Send(message), nil
}

func (t *tally) add(faces []int) {
	for _, face := range faces {
		t.counts[face-1]++
	}
	t.throws += len(faces)
}

func (t *tally) verdict() chat.Markdown {
	text := chat.Format("**d%d**, %d thrown: ", len(t.counts), t.throws)
	statistic, p, enough := dice.Fairness(t.counts)
	switch {
	case !enough:
		return text + chat.Format("too few to judge; it takes %d.", 5*len(t.counts))
	case p >= 0.05:
		text += "nothing unusual."
	case p >= 0.001:
		text += "a little uneven, as fair dice sometimes are."
	default:
		text += "very uneven."
	}
	return text + chat.Format(" Fair dice are at least this uneven %s of the time (chi-squared %.1f).", dice.Ratio(min(max(int64(p*1e9), 1), 1e9-1), 1e9), statistic)
}

func (t *tally) figures() chat.Markdown {
	if len(t.counts) > 20 {
		return ""
	}
	return chat.Format("Faces 1 to %d came up %s times, against %.1f expected.", len(t.counts), numberList(t.counts, ", "), float64(t.throws)/float64(len(t.counts)))
}

func (a *app) luckChart(t *tally) *chat.Picture {
	axes := picture.Axes{Title: fmt.Sprintf("Share of each face: d%d, %d thrown", len(t.counts), t.throws), XTitle: "Face"}
	var percents []float64
	for face, count := range t.counts {
		axes.Labels, percents = append(axes.Labels, strconv.Itoa(face+1)), append(percents, 100*float64(count)/float64(t.throws))
	}
	expected := dice.Ratio(1, int64(len(t.counts)))
	return &chat.Picture{PNG: a.painter.Columns(axes, percents, picture.Mark{Label: "Expected: " + expected.String(), At: expected.Percent()}), Alt: axes.Title}
}
