package commands

import (
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"wingit/internal/chat"
	"wingit/internal/store/storetest"
	"wingit/rules/dice"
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
		names["/"+top.Name], text = true, text+string(manual(top))
		for _, command := range top.Runnable() {
			if names["/"+command.Name] = true; len(command.Examples) == 0 {
				t.Errorf("/%s has no example", command.Name)
			}
			for _, example := range command.Examples {
				names[example] = false
			}
		}
	}
	for _, article := range articles {
		text += string(article.body)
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
	for _, topic := range (&app{list: a.Router.Commands()}).topics() {
		if output, ok := a.do("/help " + topic); !ok || strings.HasSuffix(output, "…\n") {
			t.Errorf("/help %s: %s", topic, output)
		}
	}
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
			for _, option := range command.Options {
				if !strings.Contains(row, option.Name) {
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

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+a": "'+a", "-a": "'-a", "@a": "'@a", "a;=1+1": "a;'=1+1", "007": "'007", "3-5": "'3-5", "1e5": "'1e5", "5 Mar": "'5 Mar", "TRUE": "'TRUE",
		"2 marauders": "2 marauders", "3d6": "3d6", "Mara": "Mara", "a; b": "a; b", "": "",
	} {
		if got := asText(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestFairDie(t *testing.T) {
	counts := make([]int, 20)
	for range 100_000 {
		counts[FairDie(20)-1]++
	}
	if _, p, _ := dice.Fairness(counts); p < 1e-9 {
		t.Errorf("faces came up %v times", counts)
	}
}

func TestLuckNoticesLoadedDice(t *testing.T) {
	s := newSession(t, storetest.SQLite(t))
	s.do("/roll 600d20")
	for range 60 {
		s.faces = append(s.faces, 6)
	}
	s.do("/roll 100d6")
	if output, _ := s.do("/log luck"); !strings.Contains(output, "d20, 600 thrown: nothing unusual") || !strings.Contains(output, "d6, 100 thrown: very uneven") {
		t.Error(output)
	}
}

func TestButtonsAlreadyPostedStillHaveHandlers(t *testing.T) {
	handled := map[chat.ActionName]chat.Handler{}
	for _, top := range newSession(t, storetest.SQLite(t)).Router.Commands() {
		for _, command := range top.Runnable() {
			maps.Copy(handled, command.Actions)
		}
	}
	for _, name := range []chat.ActionName{
		"look", "reveal", "again", "log", "log-export", "call-roll", "call-form", "call-look", "call-reveal", "call-close",
		"referee-me", "referee-remove", "referee-list", "table", "privacy-export", "forget", "erase",
	} {
		if handled[name] == nil {
			t.Errorf("nothing handles %s", name)
		}
	}
}
