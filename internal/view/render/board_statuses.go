package render

import (
	"slices"

	"wingit/internal/chat"
	"wingit/internal/ident/names"
	"wingit/rules/delve"
	"wingit/rules/fight"
	"wingit/rules/sheet"
)

// statusWords has each combatant's statuses, as in "asleep (2 rounds)".
type statusWords map[fight.CombatantID][]chat.Markdown

func statusesIn(f fight.Fight, statuses []fight.Status) statusWords {
	words := statusWords{}
	for _, status := range statuses {
		words[status.On] = append(words[status.On], lastingFor(shortName(string(status.Name)), f.RoundsLeft(status), "round"))
	}
	return words
}

// lastingFor adds the time that is left, unless it is 0.
func lastingFor(words chat.Markdown, left int, unit chat.Markdown) chat.Markdown {
	if left == 0 {
		return words
	}
	return chat.Format("%s (%s)", words, Counted(left, unit))
}

func statusHeading(name fight.StatusName) chat.Markdown {
	return shortName(names.Capitalised(string(name)))
}

// roster is who is in each of some statuses, in the order in which those came.
type roster struct {
	statuses []fight.StatusName
	who      map[fight.StatusName][]chat.Markdown
}

func (r *roster) add(status fight.StatusName, who chat.Markdown) {
	if r.who == nil {
		r.who = map[fight.StatusName][]chat.Markdown{}
	}
	if !slices.Contains(r.statuses, status) {
		r.statuses = append(r.statuses, status)
	}
	r.who[status] = append(r.who[status], who)
}

// lines gives one for each status, after the words that heading has for it. If they would pass room, it only counts who is in each.
func (r roster) lines(room int, heading func(fight.StatusName) chat.Markdown) chat.Markdown {
	var named, counted chat.Markdown
	for _, status := range r.statuses {
		named = chat.Lines(named, chat.Format("**%s**: %s", heading(status), chat.Join(", ", r.who[status]...)))
		counted = chat.Join(Dot, counted, chat.Format("**%s**: %d in all", heading(status), len(r.who[status])))
	}
	if named.Len() > room {
		return counted
	}
	return named
}

func noLongerHeading(status fight.StatusName) chat.Markdown {
	return "No longer " + shortName(string(status))
}

func countStatuses(statuses []fight.Status) chat.Markdown {
	var all roster
	for _, status := range statuses {
		all.add(status.Name, "")
	}
	return all.lines(0, statusHeading)
}

// NoLonger tells of statuses that have ended in a fight. It is empty if there are none.
func NoLonger(scene fight.Scene, ended []fight.Status) chat.Markdown {
	const room = 200
	var all roster
	for _, status := range ended {
		all.add(status.Name, shortName(scene.NameOf(status.On)))
	}
	return all.lines(room, noLongerHeading)
}

// roomForStatuses is for those of the party alone, under a clock or the end of a fight.
const roomForStatuses = 600

func lingeringLines(f fight.Fight, party sheet.Party) chat.Markdown {
	var all roster
	for _, status := range f.Outlasting() {
		if member, found := party.WithID(status.Member); found {
			all.add(status.Name, lastingFor(shortName(member.Name), status.Rounds, "round"))
		}
	}
	return all.lines(roomForStatuses, func(status fight.StatusName) chat.Markdown { return "Still " + shortName(string(status)) })
}

func clockStatusLines(clock delve.Clock) chat.Markdown {
	var all roster
	for _, status := range clock.Lasting() {
		all.add(status.Name, lastingFor(shortName(status.Who), clock.TurnsLeft(status), "turn"))
	}
	return all.lines(roomForStatuses, statusHeading)
}

// OutlastingClock hands over the statuses of a clock that has stopped. It is empty if there are none.
func OutlastingClock(clock delve.Clock) chat.Markdown {
	lines := clockStatusLines(clock)
	if lines == "" {
		return ""
	}
	return chat.Lines(lines, "-# With no clock, I stop keeping conditions.")
}

// NoLongerOnClock is NoLonger between fights.
func NoLongerOnClock(ended []delve.Status) chat.Markdown {
	var all roster
	for _, status := range ended {
		all.add(status.Name, shortName(status.Who))
	}
	return all.lines(roomForStatuses/2, noLongerHeading)
}
