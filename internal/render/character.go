package render

import (
	"strings"

	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/sheet"
	"wingit/rules"
)

func newCharacterResult(outcome roll.Outcome) roll.Result {
	result := roll.Result{Subject: "New character"}
	add := func(line chat.Markdown, name string, step roll.Step) {
		result.Text = chat.Lines(result.Text, chat.Format(line, name, step.Total, Numbers(step.Thrown[0].Faces, " + ")))
		result.Totals = append(result.Totals, totalOf(step, name))
	}
	for i, ability := range rules.Abilities() {
		add("%s **%d** · %s", ability.Name(), outcome[i])
	}
	add("%s **%d** · [%s] × 10", "Gold", outcome[len(outcome)-1])
	return result
}

// Sheet shows a character in private, with a note at the end.
func Sheet(character sheet.Character, note chat.Markdown) chat.Message {
	level := chat.Markdown("No level set")
	if character.Level != nil {
		level = chat.Format("Level %d", *character.Level)
	}
	var gold, scores chat.Markdown
	if character.Gold > 0 {
		gold = chat.Format("started with %d gold", character.Gold)
	}
	for _, ability := range rules.Abilities() {
		if score := character.Scores[ability]; score > 0 {
			scores = chat.Join(Dot, scores, chat.Format("%s **%d**", strings.ToUpper(string(ability)), score))
		}
	}
	firstNote, _, _ := strings.Cut(string(note), "\n")
	return chat.Message{
		Title: chat.Escape(character.Name),
		Body:  chat.Lines(chat.Join(Dot, level, gold), scores, note),
		Brief: chat.Join(Dot, level, scores, chat.Markdown(firstNote)),
	}
}
