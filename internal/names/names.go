// Package names compares the names that users give to characters and tables.
package names

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"wingit/internal/chat"
)

// MaxLength is the most characters that a name can have.
const MaxLength = 40

// Key is the form in which names are compared and stored as keys: without
// regard to case or spacing.
func Key(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

// Suggest offers the names that contain what was typed.
func Suggest(names []string, typed string) (choices []chat.Choice) {
	typed = Key(typed)
	for _, name := range names {
		if strings.Contains(Key(name), typed) {
			choices = append(choices, chat.Choice{Label: name, Value: name})
		}
	}
	return choices
}
