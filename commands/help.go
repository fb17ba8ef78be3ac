package commands

import (
	"context"
	"strings"

	"wingit/internal/chat"
)

func (a *app) helpCommand() chat.Command {
	return chat.Command{
		Name:     "help",
		Summary:  "The commands, the rules, and our rulings",
		Examples: []string{"/help topic:rules", "/help topic:roll"},
		Options:  []chat.Option{{Name: "topic", Summary: "A command, or rules, rulings or secrets", Max: 100, Suggest: a.suggestTopics}},
		Run:      a.help,
	}
}

type article struct {
	topic       string
	title, body chat.Markdown
}

var articles = []article{
	{"rules", "The rules", chat.Lines(
		"When the books have no rule, name a chance (`/roll dice:2-in-6`), test an ability (`/check`), or let level decide (`/react`).",
		"**Level bonus:** +1 per 3 levels, or per 4 or 5 where level matters less. With `matrix` progression it comes one level later.",
		"**Minimum level:** -1 for every 3 levels short, or part of them. It never forbids the roll.",
		"**Check:** roll 3d6, and succeed on score + bonus - penalty + modifier or less.",
		"**Reaction:** 3d6 + bonus - penalty + modifier, on a table. High is good, and 7 or more may be tried again.",
		"From “Every Three Levels, How To 'Wing' It” (Beer, Pretzels, and 20-Sided Dice, 2016) and John Savard's “The Essential Minimum”. `/help topic:rulings` lists what we added.")},
	{"rulings", "Our rulings, not the book's", chat.Lines(
		"- The level bonus raises the target of a check. Added to the dice, it would make veterans worse.",
		"- A tie succeeds. There are no criticals and no automatic results.",
		"- The minimum-level penalty always goes by 3 levels, applies together with the bonus, and applies to checks too.",
		"- The bands and labels of the `reaction` and `task` tables are ours: we did not have the original. Load any other with `/table set`.",
		"- Checks can use 2d6, 4d6 or 5d6 for easier and harder tasks.",
		"- On the three-dice d20, a tie succeeds and the level bonus applies.")},
	{"secrets", "Hidden and blind rolls", chat.Lines(
		"`visibility:hidden` is for referees. The channel sees nothing.",
		"`visibility:blind` is for anyone. The channel sees who rolled and what for; a referee presses Look to see the result, which the roller can't.",
		"Reveal posts the same dice to the channel, once. If the private message is gone, reveal it from `/log show`.",
		"Trying an unrevealed reaction again is hidden too, since it tells what the first roll was. Only a referee can retry a roll made in secret, even once it is revealed.")},
}

func (a *app) topics() (topics []string) {
	for _, article := range articles {
		topics = append(topics, article.topic)
	}
	for _, command := range a.list {
		topics = append(topics, command.Name)
	}
	return topics
}

func (a *app) suggestTopics(_ context.Context, _ *chat.Request, typed string) ([]chat.Choice, error) {
	return matching(a.topics(), typed), nil
}

func (a *app) help(_ context.Context, r *chat.Request) (chat.Reply, error) {
	topic, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(r.Text("topic"), "/")), " ")
	if topic == "" || topic == "commands" {
		var overview chat.Markdown
		for _, command := range a.list {
			overview += chat.Format("`/%s` %s\n", chat.Markdown(command.Name), command.Summary)
		}
		overview += "Start with `/check ability:13 level:7`. For more, give `/help` a topic: a command, `rules`, `rulings` or `secrets`."
		return chat.Send(chat.Message{Title: "Wing It", Body: overview}), nil
	}
	for _, article := range articles {
		if article.topic == topic {
			return chat.Send(chat.Message{Title: article.title, Body: article.body}), nil
		}
	}
	for _, command := range a.list {
		if command.Name == topic {
			return chat.Send(chat.Message{Title: chat.Markdown("/" + command.Name), Body: manual(command)}), nil
		}
	}
	return chat.Reply{}, chat.Refuse("There is no topic “%s”. The topics are %s.", topic, inWords(a.topics()))
}

func manual(top chat.Command) chat.Markdown {
	var sections []chat.Markdown
	for _, command := range top.Runnable() {
		section := chat.Escape(command.Summary + ".")
		if top.Run == nil {
			section = chat.Format("**%s** %s", command.Name, section)
		}
		for _, option := range command.Options {
			section += chat.Format("\n- `%s` %s", chat.Markdown(option.Name), option.Summary)
		}
		for _, example := range command.Examples {
			section += "\n`" + chat.Markdown(example) + "`"
		}
		sections = append(sections, section)
	}
	return chat.Join("\n\n", append(sections, top.Guide)...)
}
