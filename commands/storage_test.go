package commands

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"wingit/internal/store"
	"wingit/internal/store/storetest"
)

func TestAnUnconfirmedWriteIsNotSaidToHaveFailed(t *testing.T) {
	proxy := storetest.NewProxy(t, storetest.Postgres(t))
	s := newSession(t, proxy.URL)
	impatient, err := store.OpenWithPatience(t.Context(), proxy.URL, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	defer impatient.Close()
	s.Router = New(impatient, s.die, slog.New(slog.DiscardHandler))
	for _, c := range []struct{ typed, acknowledgement, check, want string }{
		{"/roll dice:d6 for:ambush", "INSERT 0 1", "/log show", "ambush"},
		{"/character set name:Odo str:9", "COMMIT", "/character list", "Odo"},
	} {
		proxy.PauseAfter(c.acknowledgement)
		s.expect(c.typed, "I can't tell whether")
		proxy.Resume()
		s.expect(c.check, c.want)
	}
}

func TestARollWithNoTotalsIsListed(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, url string) {
		s := newSession(t, url)
		s.expect("/character set name:Odo dex:9", "Odo")
		s.expect("/call ability:dex", "Nobody has rolled")
		s.expect("press Roll", "Odo")
		storetest.Exec(t, url, `UPDATE rolls SET spec = '', result = '{"subject":"Dexterity check"}'`)
		s.expect("press Close", "closed")
		s.expect("/log show", "Odo · Dexterity check")
		s.expect("/log luck", "No rolled dice")
	})
}

func TestTheLogSummarisesALargeRoll(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, url string) {
		s := newSession(t, url)
		s.Router = New(s.store, func(int) int { return 1 }, slog.Default())
		s.expect("/roll dice:30#100d6", "100")
		s.expect("/log show", strings.Repeat("100, ", 13)+"100 and 16 more")
		s.expect("/log luck", "3000 thrown")
	})
}

func TestBeingForgottenWinsNoSecondAnswer(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, url string) {
		s := newSession(t, url)
		s.expect("/character set name:Odo dex:9", "Odo")
		s.expect("/call ability:dex", "Nobody has rolled")
		s.expect("press Roll", "Odo")
		s.expect("/privacy forget", "Forget you")
		s.expect("press Forget me", "Done")
		s.expect("press Roll", "has rolled already")
		s.expect("/character set name:Odo dex:18", "Odo")
		s.expect("press Roll", "has rolled already")
	})
}
