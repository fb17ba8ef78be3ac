// Package commands is what the bot can do: a file for each command, with its
// options, examples, handler and buttons. Handlers return replies and never send.
package commands

import (
	"crypto/rand"
	"log/slog"
	"math/big"

	"wingit/internal/chat"
	"wingit/internal/picture"
	"wingit/internal/store"
	"wingit/rules/dice"
)

type app struct {
	store   *store.Store
	dice    dice.Source
	painter *picture.Painter
	list    []chat.Command
}

// New routes to every command. Registration, /help and completion all follow this list.
func New(db *store.Store, source dice.Source, log *slog.Logger) *chat.Router {
	a := &app{store: db, dice: source, painter: picture.NewPainter()}
	a.list = []chat.Command{
		a.checkCommand(),
		a.reactCommand(),
		a.threeDiceCommand(),
		a.rollCommand(),
		a.characterCommand(),
		a.callCommand(),
		a.oddsCommand(),
		a.tableCommand(),
		a.settingsCommand(),
		a.refereeCommand(),
		a.logCommand(),
		a.privacyCommand(),
		a.helpCommand(),
	}
	return chat.NewRouter(a.list, log)
}

// FairDie rolls with the operating system's randomness.
func FairDie(sides int) int {
	face, err := rand.Int(rand.Reader, big.NewInt(int64(sides)))
	if err != nil {
		panic(err) // crypto/rand's reader does not fail
	}
	return int(face.Int64()) + 1
}
