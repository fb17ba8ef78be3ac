package chat

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	maxContent      = 300
	maxContentTitle = 100
)

// Content is the message in one short line, for a reader who has embeds switched off: the
// title, and then the Brief or else the start of the body. It holds no link that would unfurl.
func (m Message) Content() Markdown {
	title := clipMarkup(m.Title, maxContentTitle)
	gist := clipMarkup(cmp.Or(m.Brief, firstLine(m.Body)), maxContent-title.Len())
	line := string(Join(" · ", title, gist))
	if strings.Contains(line, "://") {
		line = strings.NewReplacer(`\://`, `\://`, "://", `\://`).Replace(line)
	}
	return Markdown(line)
}

// firstLine returns the first line of words, without the mark of a heading or a list, which works
// only at the start of a line. If it ends with a colon, the line that it introduces comes too.
func firstLine(body Markdown) (first Markdown) {
	inCode := false
	for line := range strings.Lines(string(body)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
			continue
		}
		if inCode || line == "" {
			continue
		}
		for _, mark := range []string{"# ", "## ", "### ", "-# ", "- ", "> "} {
			line = strings.TrimPrefix(line, mark)
		}
		first = Join(" ", first, Markdown(line))
		if !strings.HasSuffix(line, ":") {
			break
		}
	}
	return first
}

// pairedMarks open and close a stretch of text.
var pairedMarks = []string{"`", "**", "~~", "||"}

// clipMarkup is Clip for text with markup in it. It never cuts a number, an escape or a mention
// in two, and it closes the marks that are open, which may take a few characters beyond limit.
func clipMarkup(text Markdown, limit int) Markdown {
	if text.Len() <= limit {
		return text
	}
	runes := []rune(string(text))
	end := limit - 1
	for end > 0 && inNumber(runes[end-1]) && inNumber(runes[end]) {
		end--
	}
	var open []string
	at := 0
	for at < end {
		inCode := slices.Contains(open, "`")
		token := firstToken(runes[at:], inCode)
		length := len([]rune(token))
		if at+length > end {
			break
		}
		at += length
		opened := slices.Index(open, token)
		switch {
		case opened >= 0:
			open = slices.Delete(open, opened, opened+1)
		case slices.Contains(pairedMarks, token):
			open = append(open, token)
		}
	}
	slices.Reverse(open)
	return Markdown(strings.TrimSpace(string(runes[:at])) + "…" + strings.Join(open, ""))
}

func inNumber(r rune) bool { return unicode.IsDigit(r) || r == ',' }

// firstToken returns the start of text that can't be cut: an escape, a mention, a mark or one character.
func firstToken(text []rune, inCode bool) string {
	if inCode || len(text) == 1 {
		return string(text[0])
	}
	pair := string(text[:2])
	switch {
	case text[0] == '\\', slices.Contains(pairedMarks, pair):
		return pair
	case text[0] == '<' && slices.Contains(text, '>'):
		return string(text[:slices.Index(text, '>')+1])
	default:
		return string(text[0])
	}
}
