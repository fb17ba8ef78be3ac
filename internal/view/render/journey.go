package render

import (
	"strings"

	"wingit/internal/chat"
	"wingit/internal/ident/names"
	"wingit/rules"
	"wingit/rules/delve"
	"wingit/rules/roll"
	"wingit/rules/sheet"
)

// OnCourse is a terrain or a way that a journey can take.
type OnCourse struct {
	delve.Moment
	Name string
}

// These are the buttons under a journey.
const (
	NextDay     chat.Action[delve.Moment] = "travel-next"
	ForcedMarch chat.Action[delve.Moment] = "travel-forced"
	RestADay    chat.Action[delve.Moment] = "travel-rest"
	Forage      chat.Action[delve.Moment] = "travel-forage"
	SetMiles    chat.Action[delve.Moment] = "travel-miles"
	TakeTerrain chat.Action[OnCourse]     = "travel-terrain"
	TakeWay     chat.Action[OnCourse]     = "travel-way"
)

// JourneyMenu holds all but the two likeliest presses.
const JourneyMenu chat.MenuName = "Terrain and more"

// Journey shows one as anyone may see it, under any news. It must read nothing of the journey's Watch.
func Journey(journey delve.Journey, news chat.Markdown, to chat.Audience) chat.Message {
	day := chat.Format("**Day %d** · %s in all", journey.Day, Counted(journey.Miles, "mile"))
	if journey.Day == 0 {
		day = "**The party is ready to set out.**"
	}
	var rest, pace chat.Markdown
	switch {
	case journey.Weary():
		rest = "**A rest is overdue:** −1 to hit and damage."
	case journey.RestDue():
		rest = "**A day of rest is due.**"
	}
	if miles, known := journey.Pace(); known {
		pace = Counted(miles, "mile") + " a day"
	}
	return chat.Message{
		To: to, Headline: chat.Lines(news, day, rest), Buttons: journeyButtons(journey),
		Body: "Ahead: " + chat.Join(Dot, Course(journey.Course), pace),
	}
}

func journeyButtons(journey delve.Journey) []chat.Button {
	now := journey.Now()
	rest, forage := RestADay.Button("Rest", now), Forage.Button("Forage", now)
	buttons := []chat.Button{NextDay.Button("Next day", now).Main()}
	switch {
	case !journey.MayForage():
		buttons = append(buttons, rest)
	case journey.RestDue():
		buttons = append(buttons, rest, forage.In(JourneyMenu))
	default:
		buttons = append(buttons, forage, rest.In(JourneyMenu))
	}
	for _, terrain := range rules.Terrains {
		if name := string(terrain); terrain != journey.Course.Terrain {
			buttons = append(buttons, TakeTerrain.Button(names.Capitalised(name), OnCourse{now, name}).In(JourneyMenu))
		}
	}
	for _, way := range delve.Ways {
		if way != journey.Course.Way {
			buttons = append(buttons, TakeWay.Button(wayLabels[way], OnCourse{now, string(way)}).In(JourneyMenu))
		}
	}
	if journey.Rules().Forced.Given() {
		buttons = append(buttons, ForcedMarch.Button("Forced march", now).In(JourneyMenu))
	}
	return append(buttons, SetMiles.Button("Set the miles", now).In(JourneyMenu))
}

var wayLabels = map[delve.Way]string{delve.Road: "By road", delve.Guided: "With a guide or trail", delve.Unguided: "Across country"}

// Course is as in "forest, by road".
func Course(course delve.Course) chat.Markdown {
	country := chat.Escape(string(course.Terrain))
	switch course.Terrain {
	case rules.Clear, rules.Barren, rules.Settled:
		country += " land"
	}
	if course.Way == delve.Unguided {
		return country
	}
	return chat.Format("%s, %s", country, strings.ToLower(wayLabels[course.Way]))
}

// Bearings tells a referee whether a day's hidden roll has the party lost, and which checks it left to them.
// It reports whether there is anything in that to act on. Not even Reveal shows it to the channel.
func Bearings(day roll.Roll) (text chat.Markdown, urgent bool) {
	spec, _ := day.Spec.Kind.(roll.Wandering)
	if spec.Outdoors == nil {
		return "", false
	}
	switch lost, thrown := day.Outcome.Lost(); {
	case !spec.Outdoors.Lost.Given():
		text, urgent = chat.Format("Day %d: **you check for getting lost**, since these rules give no chance of it here.", spec.Turn), true
	case !thrown:
		text = chat.Format("The party can't get lost on day %d.", spec.Turn)
	case lost.Verdict == roll.Success:
		text, urgent = chat.Format("**The party is lost** on day %d (%d, on %s). You choose where its miles take it. The players are not told.",
			spec.Turn, lost.Total, chanceIn(spec.Outdoors.Lost)), true
	default:
		text = chat.Format("The party is not lost on day %d (%d, on %s).", spec.Turn, lost.Total, chanceIn(spec.Outdoors.Lost))
	}
	if spec.Outdoors.Unchecked {
		return chat.Lines(text, chat.Format("Day %d: **you check for an encounter**, or give me a `chance` with `/travel start`.", spec.Turn)), true
	}
	return text, urgent
}

func chanceIn(chance rules.Fraction) chat.Markdown {
	if chance.Of == 100 {
		return chat.Format("%d%%", chance.Parts)
	}
	return chat.Format("%d in %d", chance.Parts, chance.Of)
}

type forageWording struct{ roll.Forage }

func (f forageWording) Result(outcome roll.Outcome) Result {
	result := Result{Subject: "Foraging", Headline: "**No food**"}
	if f.Chance.Given() {
		result.Working = chat.Format("The chance is %s.", chanceIn(f.Chance))
	}
	food := f.Food(outcome)
	if food == 0 {
		result.Totals = []roll.Total{totalOf(outcome[0], "No food")}
		return result
	}
	result.Headline, result.Tone = chat.Format("**Food for %d**", food), chat.Good
	if f.Chance.Given() {
		result.Totals = []roll.Total{totalOf(outcome[0], "Food")}
	}
	result.Totals = append(result.Totals, totalOf(outcome[len(outcome)-1], "Fed"))
	return result
}

func (forageWording) title(_, subject string) chat.Markdown { return chat.Escape(subject) }

// Rations tells what became of the party's. It is empty if there are no meals.
func Rations(meals []sheet.Meal) chat.Markdown {
	var counts, hungry chat.Markdown
	for _, meal := range meals {
		if meal.Hungry > 0 {
			hungry = chat.Join(", ", hungry, chat.Escape(meal.Name))
		} else {
			counts = chat.Join(", ", counts, chat.Format("%s %d → %d", meal.Name, meal.Before, meal.After))
		}
	}
	if counts != "" {
		counts = "Rations: " + counts
	}
	if hungry != "" {
		hungry = "**Hungry:** " + hungry
	}
	return chat.Lines(counts, hungry)
}

// Foraged is the news of a search for food.
func Foraged(spec roll.Forage, outcome roll.Outcome) chat.Markdown {
	var thrown chat.Markdown
	if spec.Chance.Given() {
		thrown = chat.Format(" (%d, on %s)", outcome[0].Total, chanceIn(spec.Chance))
	}
	if food := spec.Food(outcome); food > 0 {
		return chat.Format("Foraging finds **food for %d**%s.", food, thrown)
	}
	return chat.Format("Foraging finds **no food**%s.", thrown)
}
