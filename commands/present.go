package commands

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/picture"
	"wingit/internal/store"
	"wingit/rules/dice"
)

const (
	maxLabel = 200
	dot      = " · "

	// maxResultText leaves room in an embed for the longest title and a note on secrecy.
	maxResultText = 3200
)

func forOption() chat.Option {
	return chat.Option{Name: "for", Summary: "What the roll is for", Max: maxLabel}
}

func (s *seat) newRoll(command string, visibility store.Visibility) store.Roll {
	return store.Roll{
		ID: s.ID, Server: s.Place.Server, Channel: s.Place.Channel, User: s.User.ID, UserName: s.User.Name,
		Command: command, Label: s.Text("for"), Visibility: visibility, Tier: s.tier, Time: s.Time,
	}
}

// rolling makes the handler of a command that rolls. fill sets the result, and the rest is the same for all.
func (a *app) rolling(fill func(context.Context, *seat, *store.Roll) error) chat.Handler {
	return a.seated(func(ctx context.Context, s *seat) (chat.Reply, error) {
		visibility, err := s.visibility()
		if err != nil {
			return chat.Reply{}, err
		}
		roll := s.newRoll(s.Command, visibility)
		if err := fill(ctx, s, &roll); err != nil {
			return chat.Reply{}, err
		}
		if roll, err = a.store.SaveRoll(ctx, roll); err != nil {
			return chat.Reply{}, notStored(err)
		}
		return a.announce(ctx, s, roll), nil
	})
}

func notStored(err error) error {
	return chat.Explain(err, "I couldn't store that roll, so it doesn't count and no dice are shown. Please try again.")
}

// announce tells a stored roll to those it was made for.
func (a *app) announce(ctx context.Context, s *seat, roll store.Roll) chat.Reply {
	if roll.Visibility == store.Public {
		return chat.Send(a.rollMessage(ctx, s, roll, chat.Public))
	}
	var messages []chat.Message
	if roll.Visibility == store.Blind {
		messages = append(messages, chat.Message{
			To: chat.Public, Title: heading(roll, ""), Body: "Rolled blind: only a referee can look.", Tone: chat.Secret,
			Buttons: []chat.Button{{Label: "Look", Action: lookAction.With(int64(roll.ID))}},
		})
	}
	if s.maySee(roll) {
		messages = append(messages, a.rollMessage(ctx, s, roll, chat.Private))
	}
	return chat.Send(messages...)
}

// rollMessage shows a result. The caller has made sure that the audience may see it.
func (a *app) rollMessage(ctx context.Context, s *seat, roll store.Roll, to chat.Audience) chat.Message {
	sees := viewer(s.maySee)
	if to == chat.Public {
		sees = everyone
	}
	message := chat.Message{
		To: to, Title: heading(roll, a.attemptNumber(ctx, roll, sees)),
		Body: roll.Result.Text, Tone: roll.Result.Tone, Picture: a.dicePicture(roll.Result.Totals),
	}
	switch {
	case roll.Revealed:
		message.Body += chat.Format("\nRevealed. Rolled in secret by %s, %s.", userName(roll.UserName), chat.When(roll.Time))
	case !everyone(roll):
		message.Body += chat.Format("\nThis roll is %s: only referees can see it.", roll.Visibility)
		message.Buttons = append(message.Buttons, chat.Button{Label: "Reveal", Action: revealAction.With(int64(roll.ID))})
	}
	if attempt := roll.Result.Attempt; attempt != nil && attempt.MayRetry {
		message.Buttons = append(message.Buttons, chat.Button{Label: "Try again", Action: againAction.With(int64(roll.ID))})
	}
	return message
}

// heading is who rolled and what for. But for note, it never depends on the dice.
func heading(roll store.Roll, note chat.Markdown) chat.Markdown {
	return chat.Join(dot, chat.Escape(rollerName(roll)), chat.Escape(roll.Result.Subject), note, chat.Escape(roll.Label))
}

func rollerName(roll store.Roll) string { return cmp.Or(roll.Character, userName(roll.UserName)) }

func userName(stored string) string { return cmp.Or(stored, "Someone") }

func (a *app) dicePicture(totals []store.Total) *chat.Picture {
	groups := make([][]picture.Die, len(totals))
	var faces []string
	count := 0
	for i, total := range totals {
		for _, thrown := range total.Thrown {
			for j, face := range thrown.Faces {
				_, dropped := slices.BinarySearch(thrown.Dropped, j)
				groups[i] = append(groups[i], picture.Die{Sides: thrown.Sides, Face: face, Dropped: dropped})
				if count++; count > picture.MaxDice {
					continue
				}
				if faces = append(faces, strconv.Itoa(face)); dropped {
					faces[len(faces)-1] += " (dropped)"
				}
			}
		}
	}
	if count > len(faces) {
		faces = append(faces, strconv.Itoa(count-len(faces))+" more")
	}
	return &chat.Picture{PNG: a.painter.Dice(groups), Alt: "Dice showing " + inWords(faces), Dice: groups}
}

// inWords gives "3, 4 and 4".
func inWords(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func numberList(numbers []int, separator string) chat.Markdown {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return chat.Markdown(strings.Join(texts, separator))
}

func verdict(success bool) (string, chat.Tone) {
	if success {
		return "Success", chat.Good
	}
	return "Failure", chat.Bad
}

func chanceText(chance dice.Chance) chat.Markdown {
	text := chat.Markdown(chance.String())
	switch {
	case chance.Certain():
		text += ", cannot fail"
	case chance.Impossible():
		text += ", cannot succeed"
	}
	return text
}
