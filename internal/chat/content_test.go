package chat

import (
	"strings"
	"testing"
)

func TestContent(t *testing.T) {
	filler := func(n int) Markdown { return Markdown(strings.Repeat("a", n)) }
	for name, c := range map[string]struct {
		message Message
		want    Markdown
	}{
		"a title and a line": {Message{Title: "Ann", Body: "Rolled **9**\n[4 + 5]"}, "Ann · Rolled **9**"},
		"a brief":            {Message{Title: "Ann", Brief: "**4**, **5**", Body: "2d6\n**4**\n**5**"}, "Ann · **4**, **5**"},
		"an error":           {Message{Body: "That is not a die.\n```\nd\n^\n```"}, "That is not a die."},
		"an introduction":    {Message{Body: "Two problems:\n\n- Row 3 is missing.\n- Row 4 too."}, "Two problems: Row 3 is missing."},
		"code first":         {Message{Body: "```\nx\n```\n### Odds"}, "Odds"},
		"links":              {Message{Body: "https://a.example " + Escape("http://b")}, `https\://a.example http\://b`},
		"a long title":       {Message{Title: filler(200), Body: "**9**"}, filler(99) + "… · **9**"},
		"a cut number":       {Message{Body: filler(295) + " 1,234,567"}, filler(295) + "…"},
		"a cut mention":      {Message{Body: filler(290) + " <@1234567890> a"}, filler(290) + "…"},
		"a cut escape":       {Message{Body: filler(298) + `\*aaa`}, filler(298) + "…"},
		"open marks":         {Message{Body: "||**" + filler(400) + "**||"}, "||**" + filler(295) + "…**||"},
	} {
		if got := c.message.Content(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestContentKeepsTheResultWhenTheTitleMovesToTheBody(t *testing.T) {
	message := Message{Title: Markdown(strings.Repeat("a", 400)), Body: "Rolled **9**"}
	message.fit()
	if got := message.Content(); !strings.HasSuffix(string(got), "a… · Rolled **9**") {
		t.Errorf("got %q", got)
	}
}
