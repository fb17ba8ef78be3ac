// Package names compares the names that users give to characters and tables.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxLength is the most characters that a name can have.
const MaxLength = 40

// WithoutThe drops the article from a name such as "The Lich", which people also call "Lich".
func WithoutThe(name string) string {
	if first, rest, found := strings.Cut(name, " "); found && strings.EqualFold(first, "the") {
		return rest
	}
	return name
}

// Key is the form in which names are compared: without regard to case, spacing
// or characters that can't be seen. The key of a key is the same key.
func Key(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(SingleSpaced(name))
	}
	visible := SingleSpaced(strings.Map(asSeen, name))
	folded := cases.Fold().String(norm.NFD.String(visible))
	return norm.NFC.String(strings.Map(upperCherokee, folded))
}

// StoredKey is what a name is stored under. It is part of the stored format, so
// it never changes. It tells apart some names that have one Key, and a database
// of format 1 may hold several of those.
func StoredKey(name string) string {
	return norm.NFC.String(cases.Fold().String(SingleSpaced(name)))
}

// Match finds the stored key that a name means: its own, or else the first that looks the same.
func Match(storedKeys []string, name string) (storedKey string, found bool) {
	own, key := StoredKey(name), Key(name)
	if slices.Contains(storedKeys, own) {
		return own, true
	}
	for _, stored := range storedKeys {
		if own != "" && Key(stored) == key {
			return stored, true
		}
	}
	return own, false
}

// Invisible reports whether nothing of a name can be seen.
func Invisible(name string) bool { return Key(name) == "" }

// SingleSpaced puts a text on one line, with one space between its words and none round them.
func SingleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// Capitalised starts a text with a capital.
func Capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// asSeen drops the characters that Unicode says to draw as nothing, and makes a space of the blank Braille cell.
func asSeen(r rune) rune {
	switch {
	case r == '\u2800':
		return ' '
	case unicode.Is(unicode.Prepended_Concatenation_Mark, r):
		return r
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// upperCherokee finishes the work of cases.Fold, which swaps the two cases of Cherokee.
func upperCherokee(r rune) rune {
	if unicode.Is(unicode.Cherokee, r) {
		return unicode.ToUpper(r)
	}
	return r
}
