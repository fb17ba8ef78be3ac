package dice

import (
	"slices"
	"strings"
)

// units are the words and signs that may touch a number, and that follow the
// total in a reply. Other letters that touch dice may be another bot's rule.
var units = strings.Fields(`cp sp ep gp pp gold silver copper coins gems cn hp xp hd lb lbs kg
	ft feet foot yd yds yards miles km metres meters inches
	segments rounds turns minutes mins hours hrs days weeks months years
	% ' ’ ‘ ′ ´ ʼ ‛ " ” “ ″ ` + "`")

func isUnit(text string) bool { return slices.Contains(units, text) }

// firstWord splits text after its first token, and gives that token folded.
func firstWord(text string) (word, typed, rest string) {
	runes := []rune(text)
	tokens := scan(runes)
	if len(tokens) < 2 {
		return "", "", text
	}
	end := tokens[1].offset
	return tokens[0].text, strings.TrimSpace(string(runes[:end])), string(runes[end:])
}

// cutUnit splits a label such as "gp each" into its unit, if it starts with
// one, and the rest.
func cutUnit(label string) (unit, rest string) {
	word, typed, rest := firstWord(label)
	touches := rest != "" && strings.HasPrefix(label, typed+rest)
	if !isUnit(word) || touches && !strings.ContainsAny(rest[:1], ".,") {
		return "", label
	}
	return typed, strings.TrimLeft(rest, "., ")
}

// cutSort takes the word "sort" from the start of a label, and reports whether it was there.
func cutSort(label string) (rest string, found bool) {
	word, _, rest := firstWord(label)
	if word != "sort" && word != "sorted" {
		return label, false
	}
	return strings.TrimLeft(rest, ", "), true
}

// withoutBrackets gives "fire" for "[fire]".
func withoutBrackets(label string) string {
	if strings.HasPrefix(label, "[") && strings.Index(label, "]") == len(label)-1 {
		return strings.TrimSpace(label[1 : len(label)-1])
	}
	return label
}
