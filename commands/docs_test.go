package commands

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"wingit/internal/chat"
	"wingit/internal/store/storetest"
)

const furniture = `> /character set Brunhild level:7 str:13 dex:9
> /referee add who:@referee scope:server
> /referee add who:@Ann scope:server
> /table set goblins
> 3+ Flee
> .
> as Ann
> /character set Odo level:2 str:9 dex:12
> as referee
> in table/thread
`

var (
	exampleForm = regexp.MustCompile("(?m)[`'](/[a-z][^`'\n]*)[`']")
	fenced      = regexp.MustCompile("(?s)```table\n(.*?)```")
)

func documents(t *testing.T) (text string) {
	paths, _ := filepath.Glob("../docs/*.md")
	for _, path := range append(paths, "../README.md") {
		text += readFile(t, path)
	}
	return text
}

// TestEveryExample runs each command quoted in the documents and in /help. One that is only named must exist.
func TestEveryExample(t *testing.T) {
	a := newSession(t, storetest.SQLite(t))
	text := documents(t)
	names := map[string]bool{"/healthz": true, "/metrics": true, "/interactions": true, "/data": true}
	for _, top := range a.Router.Commands() {
		names["/"+top.Name] = true
		for _, command := range top.Runnable() {
			if names["/"+command.Name] = true; len(command.Examples) == 0 {
				t.Errorf("/%s has no example", command.Name)
			}
			for _, example := range command.Examples {
				names[example] = false
			}
		}
	}
	for _, page := range helpPages(t) {
		text += string(page)
	}
	seen := map[string]bool{}
	for _, match := range exampleForm.FindAllStringSubmatch(text, -1) {
		example := match[1]
		if names[example] || seen[example] || strings.Contains(example[1:], "/") && !strings.Contains(example, " ") {
			continue
		}
		seen[example] = true
		t.Run(example, func(t *testing.T) {
			s := newSession(t, storetest.SQLite(t))
			s.replay(furniture)
			if output, ok := s.do(example); !ok {
				t.Error(output)
			}
		})
	}
}

// helpPages asks /help for its front page and for every topic that it offers.
func helpPages(t *testing.T) (pages []chat.Markdown) {
	router := newSession(t, storetest.SQLite(t)).Router
	ask := func(kind chat.RequestKind, topic string) (answer chat.Reply) {
		request := &chat.Request{
			Kind: kind, Command: "help", Focused: "topic", Place: chat.Place{Kind: chat.Channel},
			Values: map[string]chat.Value{"topic": {Text: topic}},
		}
		outcome := router.Handle(t.Context(), request, func(reply chat.Reply) error { answer = reply; return nil })
		if outcome != chat.Answered {
			t.Fatalf("/help %s was %s", topic, outcome)
		}
		return answer
	}
	for _, topic := range append(ask(chat.Typing, "").Choices, chat.Choice{}) {
		page := ask(chat.Slash, topic.Value).Messages[0].Body
		if strings.HasSuffix(string(page), "…") {
			t.Errorf("/help %s is too long for one message", topic.Value)
		}
		pages = append(pages, page)
	}
	return pages
}

func TestDocumentedNotationAndTables(t *testing.T) {
	s := newSession(t, storetest.SQLite(t))
	roll, _ := s.Router.Command("roll")
	page := readFile(t, "../docs/notation.md")
	accepted, refused, _ := strings.Cut(page, "## Refused")
	for text, works := range map[string]bool{accepted + string(roll.Guide): true, refused: false} {
		for line := range strings.Lines(text) {
			if cells := strings.Split(line, "|"); len(cells) > 2 {
				line = cells[1]
			} else if line[0] != '`' {
				continue
			}
			for _, match := range regexp.MustCompile("`([^`/][^`]*)`").FindAllStringSubmatch(line, -1) {
				if output, ok := s.do("/roll " + match[1]); ok != works {
					t.Errorf("%s: %s", match[1], output)
				}
			}
		}
	}
	for _, block := range fenced.FindAllStringSubmatch(documents(t), -1) {
		if ok, _ := s.Script(t.Context(), strings.NewReader("/table set sample\n"+block[1])); !ok {
			t.Errorf("%s\n%s", block[1], &s.out)
		}
	}
}

func TestTheReferenceListsEveryOption(t *testing.T) {
	page := readFile(t, "../docs/commands.md")
	for _, top := range newSession(t, storetest.SQLite(t)).Router.Commands() {
		for _, command := range top.Runnable() {
			_, row, _ := strings.Cut(page, "\n| `/"+command.Name+"` |")
			if row, _, _ = strings.Cut(row, "\n"); row == "" {
				t.Errorf("/%s has no row", command.Name)
			}
			// Only whole words of the options' cell count: "min-level" is not "level".
			cell, _, _ := strings.Cut(row, "|")
			listed := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(cell))
			for _, option := range command.Options {
				if !slices.Contains(listed, option.Name) {
					t.Errorf("/%s lacks %s", command.Name, option.Name)
				}
			}
		}
	}
}

func TestTheReadmeShowsARealReply(t *testing.T) {
	s := newSession(t, storetest.SQLite(t))
	s.replay(furniture)
	s.faces = []int{3, 4, 4}
	output, _ := s.do("/check ability:str for:force the portcullis")
	readme := strings.ReplaceAll(readFile(t, "../README.md"), "**", "")
	for _, line := range strings.Split(output, "│ ")[1:] {
		if !strings.Contains(readme, strings.TrimSpace(line)) {
			t.Errorf("the README lacks %q", line)
		}
	}
}

