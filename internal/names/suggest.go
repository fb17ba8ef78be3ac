package names

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"wingit/internal/chat"
)

// Suggest offers the names that contain what was typed, and first any that is
// just that. Each label is its value, because Discord may send either.
func Suggest(names []string, typed string) []chat.Choice {
	typed = Key(typed)
	var same, longer []chat.Choice
	for _, name := range names {
		key, choice := Key(name), chat.Choice{Label: name, Value: name}
		if key == typed {
			same = append(same, choice)
		} else if strings.Contains(key, typed) {
			longer = append(longer, choice)
		}
	}
	return append(same, longer...)
}

// OrNew returns the option with what was typed as its first suggestion. Discord
// picks the first on Enter, so otherwise a new "Al" would overwrite "Aldric".
func OrNew(option chat.Option) chat.Option {
	existing := option.Suggest
	option.Suggest = func(ctx context.Context, r *chat.Request, lowerCase string) ([]chat.Choice, error) {
		choices, err := existing(ctx, r, lowerCase)
		if err != nil {
			return nil, err
		}
		typed := r.Text(r.Focused)
		exists := len(choices) > 0 && Key(choices[0].Value) == Key(typed)
		if exists || Invisible(typed) || utf8.RuneCountInString(typed) > option.Max {
			return choices, nil
		}
		return slices.Insert(choices, 0, chat.Choice{Label: typed, Value: typed}), nil
	}
	return option
}
