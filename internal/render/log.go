package render

import (
	"slices"

	"wingit/internal/chat"
	"wingit/internal/roll"
)

// LogEntry gives a roll two lines of the log, or nothing if the viewer may not know of it.
func LogEntry(r roll.Roll, view View) chat.Markdown {
	const maxHeading = 140
	if !view.MayKnowOf(r) {
		return ""
	}
	subject, result, attempt := r.Result.Subject, chat.Markdown("rolled blind"), 0
	if view.MaySee(r) {
		subject, result, attempt = subjectForViewer(r, subject), summary(r), view.Attempt
	}
	return chat.Format("%s\n%s · %s", chat.Clip(heading(r.Header, subject, attempt), maxHeading), result, chat.When(r.Time))
}

// summary is a result in about 200 characters at most.
func summary(r roll.Roll) (text chat.Markdown) {
	const room, maxFaces = 120, 6
	totals, maxOutcome := r.Result.Totals, 40
	if isDraw(r.Outcome) { // Only the rows that were drawn have words, and those hold the other totals.
		totals = slices.DeleteFunc(slices.Clone(totals), func(total roll.Total) bool { return total.Outcome == "" })
		maxOutcome = max(maxOutcome, room/max(len(totals), 1))
	}
	if len(totals) == 0 {
		text = nothingDrawn
	}
	for i, total := range totals {
		if text.Len() > room {
			text += chat.Format(" and %d more", len(totals)-i)
			break
		}
		text = chat.Join(", ", text, chat.Join(" ", chat.Format("**%d**", total.Total), chat.Clip(chat.Escape(total.Outcome), maxOutcome)))
	}
	if len(totals) == 1 && !isDraw(r.Outcome) && len(totals[0].Thrown) == 1 && len(totals[0].Thrown[0].Faces) <= maxFaces {
		text += " (" + Numbers(totals[0].Thrown[0].Faces, ", ") + ")"
	}
	switch {
	case r.Revealed:
		text += Dot + "revealed"
	case !r.Open():
		text += Dot + chat.Markdown(r.Visibility)
	}
	return text
}
