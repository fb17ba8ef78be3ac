package dice

import (
	"regexp"
	"slices"
	"strings"
)

// notationLike finds, in folded text, what someone may have meant as part of
// the roll, in this notation or in another bot's.
var notationLike = regexp.MustCompile(strings.Join([]string{
	`^\PL*\pN`,                               // a number before any word
	`^[-+*/^%<>=≤≥),.]`,                      // an operator
	`(^|\PL)d(\d|%|f\b)`,                     // dice
	`[+*/^<>=≤≥]\s*[\d(]|(\sx|\D-)\s*\d`,     // arithmetic or a test
	`^[a-z]{1,3}\d|\b(k|kh|kl|dh|dl|r|ro)\d`, // e6, min2, kh1

	// Instructions in words.
	`\b(adv|dis|disadv)(antage)?\b`,
	`\b(plus|minus|times|divided by)\s*\d`,
	`^(keep|drop|reroll|best|worst|highest|lowest|in)\s+\d`,
	`\b(keep|take|taking|drop|reroll)\w*\s+(the\s+)?((high|low)(est|er)?|best|worst|ones|1s)\b`,
	`^(explod(e|ing)|highest|lowest|best|worst)$`,
}, "|"))

// onlyArithmetic matches what follows the "!" of "1d6 ! + 2", which is no
// label.
var onlyArithmetic = regexp.MustCompile(`^([-+*/x<>=≤≥\s]+\d+)*\s*$`)

// label reads the words after a roll, and returns them as they were typed.
//
//	label = [space words] [("#" | space "!") anything]
//
// Plain words stop at a ";" and must hold nothing that looks like notation. A
// "#" or a spaced "!" marks what follows as a label, whatever it looks like.
// Such a label runs to the end of the input, or to the ";" before more dice
// that have a marked label too.
func (p *parser) label() string {
	start := p.peek(0)
	for t := start; t.kind != endToken && t.text != ";" && !t.marksLabel(); t = p.peek(0) {
		p.take()
	}
	stop := p.peek(0)
	words := strings.TrimSpace(string(p.input[start.offset:stop.offset]))
	switch {
	case words != "" && !start.spaced:
		p.fail(start, "I can't read this as part of the roll. If it is a label, put a space and # before it.")
	case words != "" && notationLike.MatchString(strings.Map(fold, words)):
		p.fail(start, "This looks like more notation, but I can't read it. If it is a label, put # before it. The better of two d20 is 2d20kh1.")
	case start.text == "!" && onlyArithmetic.MatchString(strings.Map(fold, string(p.input[start.offset+1:]))):
		p.fail(start, "To explode dice, put the ! right after them: 1d6!")
	case start.text == "#" && !start.spaced && (p.diceAt(1) || p.peek(1).kind == numberToken):
		p.fail(start, "To repeat a roll, put a whole number first, like 6#3d6. For a label, put a space before the #.")
	}
	if !stop.marksLabel() {
		return words
	}
	for p.take().kind != endToken && p.peek(0).kind != endToken {
		if p.peek(0).text == ";" && p.diceAt(1) && slices.ContainsFunc(p.tokens[p.next:], token.marksLabel) {
			break
		}
	}
	if words == "" {
		start.offset++ // A label does not begin with its own "#" or "!".
	}
	return strings.TrimSpace(string(p.input[start.offset:p.peek(0).offset]))
}

// marksLabel reports whether the token says that a label follows.
func (t token) marksLabel() bool { return t.text == "#" || t.text == "!" && t.spaced }
