package e2e

import (
	"fmt"
	"strings"
	"testing"

	"wingit/bot/discordtest"
	"wingit/internal/store/storetest"
)

// What PostgreSQL says when it has stored a roll alone, and a transaction.
const (
	rollStored = "INSERT 0 1"
	committed  = "COMMIT"
)

// onceCases are played in order, each as a command or as a press of a button on the command's reply.
var onceCases = []struct {
	command, button string
	acknowledgement string
	announcement    string
	timesDone       string // a query
}{
	{"/check ability:13", "", rollStored, "needed 13", `SELECT COUNT(*) FROM rolls`},
	{"/react modifier:10", "Try again", rollStored, "attempt 2", `SELECT COUNT(*) FROM rolls WHERE parent_id <> 0`},
	{"/character roll name:Odo", "", committed, "New character", `SELECT COUNT(*) * MAX(recency) FROM rolls, characters_in_use WHERE command = 'character roll'`},
	{"/call ability:dex", "Roll", committed, "Odo · ", `SELECT COUNT(*) FROM rolls WHERE command = 'call'`},
	{"/character use name:Odo", "", committed, "In use here", `SELECT MAX(recency) - 1 FROM characters_in_use`},
	{"/character delete name:Odo", "", committed, "Deleted", `SELECT 1 - COUNT(*) FROM characters`},
	{fmt.Sprint("/referee add who:", mara.ID), "", committed, "no longer a referee", `SELECT COUNT(*) FROM referees`},
}

// Each interaction is delivered to two processes in turn. On PostgreSQL, the
// first of them also loses its connection between commit and acknowledgement.
func TestOneRollOneChangeOneAnnouncement(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, database string) {
		w := newWorld(t, discordtest.Options{})
		w.tolerated = "already been acknowledged"
		var proxy *storetest.Proxy
		firstDatabase := database
		if strings.HasPrefix(database, "postgres") {
			proxy = storetest.NewProxy(t, database)
			firstDatabase = proxy.URL
		}
		replica := func(database string) string {
			return w.launch([]string{"DATABASE_URL=" + database, "INTERACTIONS_ADDR=127.0.0.1:0"}).url("interactions", "/interactions")
		}
		first, second := replica(firstDatabase), replica(database)

		var sent []*discordtest.Interaction
		for _, c := range onceCases {
			interaction := w.Slash(admin, table, c.command)
			if c.button != "" {
				interaction = w.Press(admin, w.post(second, interaction), c.button)
			}
			if proxy != nil {
				proxy.LoseAcknowledgement(c.acknowledgement)
			}
			w.post(first, interaction)
			if proxy != nil && proxy.Waiting() {
				t.Fatalf("%s: no acknowledgement was lost", c.command)
			}
			w.post(second, interaction)
			sent = append(sent, interaction)

			var timesDone int
			w.check(storetest.Raw(t, database).QueryRow(c.timesDone).Scan(&timesDone))
			if timesDone != 1 {
				t.Errorf("%s was done %d times", c.command, timesDone)
			}
		}

		var shown string
		for i, c := range onceCases {
			replies := sent[i].Replies()
			if len(replies) != 1 || !strings.Contains(replies[0].Text, c.announcement) {
				t.Fatalf("%s got the replies %+v", c.command, replies)
			}
			shown += replies[0].Text
		}
		for _, stored := range w.stored(database) {
			firstLine, _, _ := strings.Cut(string(stored.Result.Text), "\n")
			if stored.Command == "call" { // A call gives each answer a short line of its own.
				total := stored.Result.Totals[0]
				firstLine = fmt.Sprintf("%s · %s: **%d**, needed %d or less", stored.Character, total.Outcome, total.Total, *total.Target)
			}
			firstTry := stored.Attempt != nil && stored.Attempt.Number == 1
			if !firstTry && !strings.Contains(shown, firstLine) {
				t.Errorf("%q was stored, but not shown", firstLine)
			}
		}
	})
}
