package dice

import (
	"strings"
	"unicode"
)

type tokenKind int

const (
	endToken tokenKind = iota
	numberToken
	wordToken
	symbolToken
)

// token is a number, a run of letters, or a symbol.
type token struct {
	kind   tokenKind
	text   string // the text after fold
	offset int    // where it starts, in runes
	spaced bool   // white space comes before it
}

// fold maps a rune, as phones and other keyboards type it, to the one the
// grammar uses. It keeps × apart from x, because only x can mean "repeat".
func fold(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		r -= '！' - '!'
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	case strings.ContainsRune("×✕✖⋅∗", r):
		return '*'
	case r == '÷':
		return '/'
	}
	return unicode.ToLower(r)
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// scan splits input into tokens and ends them with an endToken. It never
// fails, since anything may turn out to be part of a label.
func scan(input []rune) []token {
	// at is the folded rune at an index, or 0 past the end.
	at := func(i int) rune {
		if i >= len(input) {
			return 0
		}
		return fold(input[i])
	}
	tokens := make([]token, 0, 8)
	for i, spaced := 0, false; i < len(input); {
		start, kind := i, symbolToken
		r := at(i)
		switch {
		case unicode.IsSpace(r):
			i, spaced = i+1, true
			continue
		case isDigit(r) || r == '.' && isDigit(at(i+1)):
			kind = numberToken
			for isDigit(at(i)) || (at(i) == '.' || at(i) == ',') && isDigit(at(i+1)) {
				i++
			}
		case r == 'x' && at(i+1) == 'd' && !unicode.IsLetter(at(i+2)): // 6xd6
			kind, i = wordToken, i+1
		case unicode.IsLetter(r):
			kind = wordToken
			for unicode.IsLetter(at(i)) {
				i++
			}
		case (r == '<' || r == '>') && at(i+1) == '=', r == '=' && strings.ContainsRune("<=>", at(i+1)):
			i += 2
		default:
			i++
		}
		tokens = append(tokens, token{kind, strings.Map(fold, string(input[start:i])), start, spaced})
		spaced = false
	}
	return append(tokens, token{kind: endToken, offset: len(input)})
}
