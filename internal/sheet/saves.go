package sheet

import (
	"regexp"
	"strconv"
	"strings"

	"wingit/rules"
)

// SaveLetters are the books' marks for the five saves, in order.
const SaveLetters = "DWPBS"

var (
	oneSave = regexp.MustCompile(`^([DWPBS]?)[ :=]*(\d+)[\pZ,;/·|]*`)

	// Stat blocks put SV before the numbers, and what the monster saves as after them.
	aroundSaves = regexp.MustCompile(`^(SV|SAVES?)\b:?\s*|\s*\([^)]*\)$`)
)

// ParseSaves reads five numbers in order, as in "12 13 14 15 16", or in any
// order if each has its letter, as in "D12 W13 P14 B15 S16".
func ParseSaves(text string) (saves rules.Saves, ok bool) {
	rest := aroundSaves.ReplaceAllString(strings.ToUpper(text), "")
	for place := range saves {
		match := oneSave.FindStringSubmatch(rest)
		if match == nil {
			return rules.Saves{}, false
		}
		rest = rest[len(match[0]):]
		if match[1] != "" {
			place = strings.Index(SaveLetters, match[1])
		}
		number, err := strconv.Atoi(match[2])
		if err != nil || number < 1 || number > MaxSave || saves[place] != 0 {
			return rules.Saves{}, false
		}
		saves[place] = number
	}
	return saves, rest == ""
}
