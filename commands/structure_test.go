package commands

import (
	"context"
	"log/slog"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/store/storetest"
)

// surpriseCommand is all that the file of a new rolling command has to hold.
func (a *app) surpriseCommand() chat.Command {
	return chat.Command{
		Name: "surprise", Summary: "Is the party surprised?", Options: rolling.DeclareOptions(),
		Run: rolling.Command(a.roller, func(context.Context, *access.Standing, rolling.Options) (rolling.Order, error) {
			return rolling.Order{Spec: roll.Spec{Notation: &roll.Notation{Text: "2-in-6"}}}, nil
		}),
	}
}

func TestANewRollingCommandIsOneFileAndOneLine(t *testing.T) {
	s := newSession(t, storetest.SQLite(t))
	a := newApp(s.store, s.die)
	s.Router = a.router(append(a.commands(), a.surpriseCommand()), slog.Default())
	s.faces = []int{2}
	for _, step := range []struct{ typed, want string }{
		{"/surprise for:ambush visibility:hidden", "only referees can see it"},
		{"press Reveal", "Success: rolled 2"},
		{"/log show", "ambush"},
		{"/help players", "Is the party surprised?"},
	} {
		if output, _ := s.do(step.typed); !strings.Contains(output, step.want) {
			t.Errorf("%s lacks %q:\n%s", step.typed, step.want, output)
		}
	}
}

// The compiler forbids cycles. This keeps each stage of a roll from knowing what it should not.
func TestImportsGoOneWay(t *testing.T) {
	for from, forbidden := range map[string][]string{
		"rules":           {"internal/chat", "internal/store"},
		"internal/roll":   {"internal/store", "internal/render"},
		"internal/store":  {"internal/render", "internal/access"},
		"internal/render": {"internal/store", "internal/access"},
		"internal/fight":  {"internal/store", "internal/render"},
		"internal/delve":  {"internal/store", "internal/render"},
		"internal/odds":   {"internal/store"},
		"internal/ask":    {"internal/rolling"},
		"bot":             {"commands", "internal/store"},
	} {
		output, err := exec.Command("go", "list", "-deps", "wingit/"+from).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		for _, to := range forbidden {
			if slices.Contains(strings.Fields(string(output)), "wingit/"+to) {
				t.Errorf("%s depends on %s", from, to)
			}
		}
	}
}
