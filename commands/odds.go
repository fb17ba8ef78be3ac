package commands

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/picture"
	"wingit/rules/dice"
)

// oddsBudget is about a tenth of a second's work.
const oddsBudget dice.Budget = 30e6

func (a *app) oddsCommand() chat.Command {
	return chat.Command{
		Name:    "odds",
		Summary: "Exact chances, with a chart, in private",
		Guide:   "Chances are counted, never sampled. Nothing is rolled or stored.",
		Subcommands: []chat.Command{
			{Name: "check", Summary: "The chance of a check, by level and level step", Options: a.checkOptions(), Run: a.seated(a.checkOdds), Lane: chat.Computing,
				Examples: []string{"/odds check ability:10 level:4"}},
			{Name: "react", Summary: "Each band's share of a reaction table", Options: a.reactOptions(), Run: a.seated(a.reactionOdds), Lane: chat.Computing,
				Examples: []string{"/odds react level:6"}},
			{Name: "roll", Summary: "The distribution of any dice, with its mean", Options: []chat.Option{diceOption()}, Run: a.rollOdds, Lane: chat.Computing,
				Examples: []string{"/odds roll dice:4d6k3", "/odds roll dice:1d6! >= 8"}},
		},
	}
}

func (a *app) checkOdds(ctx context.Context, s *seat) (chat.Reply, error) {
	check, who, err := a.readCheck(ctx, s)
	if err != nil {
		return chat.Reply{}, err
	}
	const levels = 15
	first := min(check.Terms.Level, 1)
	if check.Terms.Level > levels {
		first = min(check.Terms.Level-levels/2, maxLevel-levels+1)
	}
	axes := picture.Axes{Title: fmt.Sprintf("Chance of success: score %d on %s", check.Score, check.Dice), XTitle: "Level"}
	for level := first; level < first+levels; level++ {
		axes.Labels = append(axes.Labels, strconv.Itoa(level))
	}
	var series []picture.Series
	var bySteps chat.Markdown
	for step := 3; step <= 5; step++ {
		other := check.Check
		other.Terms.Step = step
		bySteps = chat.Join(dot, bySteps, chat.Format("step %d: %s", step, other.Chance()))
		line := picture.Series{Name: fmt.Sprint("Step ", step)}
		for other.Terms.Level = first; other.Terms.Level < first+levels; other.Terms.Level++ {
			line.Percents = append(line.Percents, other.Chance().Percent())
		}
		series = append(series, line)
	}
	return chat.Send(chat.Message{
		Title: chat.Join(dot, "Odds", chat.Escape(who.Name), chat.Escape(check.subject())),
		Body: chat.Lines(
			chat.Format("**%s**: needs %d or less on %s", chanceText(check.Chance()), check.Target(), check.Dice),
			check.describeTarget(), chat.Format("At level %d, %s", check.Terms.Level, bySteps)),
		Picture: &chat.Picture{PNG: a.painter.Lines(axes, series), Alt: axes.Title + ", by level, for level steps 3, 4 and 5"},
	}), nil
}

func (a *app) reactionOdds(ctx context.Context, s *seat) (chat.Reply, error) {
	r, who, err := a.readReaction(ctx, s)
	if err != nil {
		return chat.Reply{}, err
	}
	axes := picture.Axes{Title: "Chance of each band on " + r.table.Dice(), XTitle: "Total"}
	var bars []picture.Bar
	var percents []float64
	for band, chance := range r.table.Chances(r.terms) {
		label := bandRange(r.table, band)
		axes.Labels, percents = append(axes.Labels, label), append(percents, chance.Percent())
		if name := r.table.Bands[band].Label; a.painter.CanWrite(name) {
			label = name
		}
		bars = append(bars, picture.Bar{Label: label, Figure: chance.String(), Percent: chance.Percent()})
	}
	chart := &chat.Picture{Alt: axes.Title}
	if len(bars) <= 12 {
		chart.PNG = a.painter.Bars(axes.Title, bars)
	} else {
		chart.PNG = a.painter.Columns(axes, percents, picture.Mark{})
	}
	list, _ := bandList(r.table, r.terms)
	return chat.Send(chat.Message{
		Title:   chat.Join(dot, "Odds", chat.Escape(who.Name), chat.Escape(r.subject())),
		Body:    chat.Lines(chat.Join(", ", chat.Markdown(r.table.Dice()), describeTerms(r.terms)), r.aside, list),
		Picture: chart,
	}), nil
}

func (a *app) rollOdds(_ context.Context, r *chat.Request) (chat.Reply, error) {
	notation, err := readNotation(r.Text("dice"))
	if err != nil {
		return chat.Reply{}, err
	}
	if len(notation.Rolls) > 1 {
		return chat.Reply{}, chat.Refuse("Ask for the odds of one roll at a time, without `;`.")
	}
	roll := notation.Rolls[0]
	odds, err := roll.Odds(new(oddsBudget))
	if err != nil {
		return chat.Reply{}, chat.Refuse("That is too much work to count exactly. Try fewer or smaller dice.")
	}
	mean := odds.Mean()
	low, high := odds.Range()
	lines := []chat.Markdown{chat.Format("Mean **%s**, median %d, from %d to %d", chat.Markdown(decimal(mean)), odds.Quantile(0.5), low, high)}
	if roll.Test != nil {
		lines = append(lines, chat.Format("Chance of %s: **%s**", roll.Test.String(), chanceText(odds.Passing(*roll.Test))))
	}
	if roll.Repeat > 1 {
		roll.Repeat, lines = 1, append(lines, "These are the odds of each total alone.")
	}
	lines = append(lines, chat.Escape(strings.Join(roll.Notes(), ", ")))
	if odds.CutOff {
		lines = append(lines, "This is a cut-off sum: each die's explosions are followed until their chance is under one in a million million.")
	}
	chart, figures := a.histogram(roll.String(), odds, mean)
	return chat.Send(chat.Message{Title: "Odds" + dot + chat.Escape(roll.String()), Body: chat.Lines(append(lines, figures)...), Picture: chart}), nil
}

// decimal has at most two places, and no trailing zeros.
func decimal(r *big.Rat) string {
	return strings.TrimSuffix(strings.TrimRight(r.FloatString(2), "0"), ".")
}

// histogram charts the totals, in groups if there are many, and lists their chances if there are few.
func (a *app) histogram(reading string, odds dice.Odds, mean *big.Rat) (*chat.Picture, chat.Markdown) {
	const maxColumns, maxListed = 60, 21
	low, high := odds.Range()
	stride := odds.Stride()
	var figures chat.Markdown
	if odds.CutOff || (high-low)/stride >= maxColumns {
		low, high = odds.Quantile(0.0005), odds.Quantile(0.9995)
		if odds.Between(low, high).Percent() < 100 {
			figures = chat.Format("The chart shows %d to %d; the rest has a chance of at most 0.1%%.", low, high)
		}
	}
	width := stride * ((high-low)/stride/maxColumns + 1)
	axes := picture.Axes{Title: "Chance of each total: " + reading, XTitle: "Total"}
	if width > stride {
		axes.XTitle = fmt.Sprintf("Total, in groups of %d", width)
	}
	var percents []float64
	var listed chat.Markdown
	for total := low; total <= high; total += width {
		chance := odds.Between(total, total+width-1)
		axes.Labels, percents = append(axes.Labels, strconv.FormatInt(total, 10)), append(percents, chance.Percent())
		if !chance.Impossible() {
			listed = chat.Join(dot, listed, chat.Format("**%d** %s", total, chance))
		}
	}
	if len(percents) <= maxListed {
		figures = chat.Lines(listed, figures)
	}
	exactMean, _ := mean.Float64()
	position := (exactMean - float64(low) - float64(width-stride)/2) / float64(width)
	mark := picture.Mark{Label: "Mean " + decimal(mean), At: min(max(position, -0.5), float64(len(percents))-0.5), Upright: true}
	return &chat.Picture{PNG: a.painter.Columns(axes, percents, mark), Alt: axes.Title + ". " + mark.Label}, figures
}
