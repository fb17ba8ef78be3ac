package dice

import (
	"regexp"
	"strings"
)

// notationLike finds, in folded text, what someone may have meant as part of
// the roll, in this notation or in another bot's.
var notationLike = regexp.MustCompile(strings.Join([]string{
	`^\PL*\pN`,                               // a number before any word
	`^[-+*/^%<>=≤≥),.]`,                      // an operator
	`(^|\PL)d(\d|%|f\b)`,                     // dice
	`[+*/^<>=≤≥]\s*[\d(]|\s[-x]\s*\d`,        // arithmetic or a test
	`^[a-z]{1,3}\d|\b(k|kh|kl|dh|dl|r|ro)\d`, // e6, min2, kh1

	// Instructions in words.
	`^(adv|dis|disadv)(antage)?\b`,
	`\b(with|at) (adv|dis|disadv)(antage)?\b`,
	`\b(plus|minus|times|divided by)\s*\d`,
	`^(keep|drop|reroll|best|worst|highest|lowest|in)\s+(the\s+)?(\d|(high|low)(est)?\b|best\b|worst\b|ones\b)`,
	`^explod(e|ing)$`,
}, "|"))

// label = [space words] [("#" | space "!") anything]
//
// Plain words stop at a ";" and must hold nothing that looks like notation.
// After a mark, the label runs to the end of the input.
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
	case start.text == "!" && p.peek(1).kind == endToken:
		p.fail(start, "To explode dice, put the ! right after them: 1d6!")
	case start.text == "#" && !start.spaced && p.diceAt(1):
		p.fail(start, "Only a whole number can repeat a roll, like 6#3d6.")
	}
	if !stop.marksLabel() {
		return words
	}
	p.next = len(p.tokens)
	if words == "" {
		start.offset++
	}
	return strings.TrimSpace(string(p.input[start.offset:]))
}

func (t token) marksLabel() bool { return t.text == "#" || t.text == "!" && t.spaced }
