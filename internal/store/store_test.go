package store

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"wingit/internal/chat"
	"wingit/internal/store/storetest"
	"wingit/rules"
	"wingit/rules/dice"
)

// IDs are as large as Discord's, since a column or parameter of 32 bits would hold small ones.
const (
	big      = 1 << 60
	ann, bob = chat.UserID(big + 1), chat.UserID(big + 2)
)

var (
	table  = chat.Place{Kind: chat.Channel, Server: big + 10, Channel: big + 11}
	thread = chat.Place{Kind: chat.Thread, Server: big + 10, Channel: big + 12, Parent: big + 11}
	abroad = chat.Place{Kind: chat.Channel, Server: big + 20, Channel: big + 21}
	noon   = time.Date(2026, 1, 26, 12, 0, 0, 0, time.UTC)
)

func open(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	is(t, err, nil)
	t.Cleanup(func() { s.Close() })
	return s
}

func onBoth(t *testing.T, test func(*testing.T, *Store)) {
	storetest.OnBoth(t, func(t *testing.T, url string) { test(t, open(t, url)) })
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("error %v, want %v", err, want)
	}
}

func equal[Value any](t *testing.T, got, want Value) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("\n got %+v\nwant %+v", got, want)
	}
}

func ok[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(n int, place chat.Place, user chat.UserID) Roll {
	return Roll{
		ID: chat.InteractionID(big + n), Server: place.Server, Channel: place.Channel, User: user, UserName: "Zoë", Character: "Odo",
		Command: "check", Label: `'); DROP TABLE rolls; -- 🎲 $1`, Visibility: Hidden, Tier: NamedForServer, Time: noon.Add(time.Duration(n) * time.Minute),
		Result: Result{Subject: "Check", Totals: []Total{{Dice: "d6", Thrown: []dice.Thrown{{Sides: 6, Faces: []int{n%6 + 1}}}, Total: int64(n), Target: new(int64(0))}}},
	}
}

func collect(rolls Rolls) (list []Roll) {
	for roll, err := range rolls {
		list = append(list, ok(roll, err))
	}
	return list
}

// successes runs attempts at once, and counts those that did not fail with refusal.
func successes(t *testing.T, attempts int, refusal error, attempt func(n int) error) int {
	var group sync.WaitGroup
	var count atomic.Int32
	for n := range attempts {
		group.Go(func() {
			if err := attempt(n); err == nil {
				count.Add(1)
			} else if !errors.Is(err, refusal) {
				t.Error(err)
			}
		})
	}
	group.Wait()
	return int(count.Load())
}

func TestRollsAreStoredOnceAndInOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		const count = 150
		shown := make([]Roll, 2*count)
		successes(t, len(shown), nil, func(n int) (err error) {
			roll := sample(n%count, table, ann)
			roll.Result.Text = chat.Format("delivery %d", n)
			shown[n], err = s.SaveRoll(t.Context(), roll)
			return err
		})
		ok(s.SaveRoll(t.Context(), sample(999, thread, bob)))
		equal(t, shown[count:], shown[:count])
		equal(t, collect(s.RollsAfter(t.Context(), table, 0)), shown[:count])
		equal(t, collect(s.UserRolls(t.Context(), ann, shown[9].ID)), shown[10:count])
		slices.Reverse(shown[:count])
		equal(t, collect(s.RollsBefore(t.Context(), table, 0)), shown[:count])
	})
}

func TestATurnIsTakenOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		equal(t, successes(t, 20, ErrTaken, func(n int) error {
			retry := sample(n+1, table, ann)
			retry.Parent = big
			_, err := s.SaveRoll(t.Context(), retry)
			return err
		}), 1)
	})
}

func TestReveal(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, id := t.Context(), ok(s.SaveRoll(t.Context(), sample(1, table, ann))).ID
		equal(t, successes(t, 20, ErrTaken, func(n int) error { return s.ClaimReveal(ctx, id, chat.InteractionID(big+n), noon) }), 1)
		afterCrash := noon.Add(2 * claimLifetime)
		is(t, s.ClaimReveal(ctx, id, 50, afterCrash), nil)
		is(t, s.ClaimReveal(ctx, id, 50, afterCrash), nil)
		is(t, s.FinishReveal(ctx, id, 50, false), nil)
		equal(t, ok(s.Roll(ctx, id)).Revealed, false)
		is(t, s.ClaimReveal(ctx, id, 51, afterCrash), nil)
		is(t, s.FinishReveal(ctx, id, 51, true), nil)
		equal(t, ok(s.Roll(ctx, id)).Revealed, true)
		is(t, s.ClaimReveal(ctx, id, 52, afterCrash.Add(time.Hour)), ErrTaken)
	})
}

func sampleCall(n int, place chat.Place) Call {
	return Call{ID: chat.InteractionID(big + n), Server: place.Server, Channel: place.Channel, User: ann, UserName: "Zoë", Label: "pit", Visibility: Blind, Time: noon}
}

func TestCalls(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, call := t.Context(), sampleCall(0, table)
		is(t, errors.Join(s.SaveCall(ctx, call), s.SaveCall(ctx, call)), nil)
		equal(t, ok(s.Call(ctx, call.ID)), call)
		answer := func(n int) error {
			roll := sample(n+1, table, ann)
			roll.Parent, roll.Turn = call.ID, fmt.Sprint(n)
			return s.SaveAnswer(ctx, roll)
		}
		equal(t, successes(t, MaxAnswers+5, ErrFull, answer), MaxAnswers)
		is(t, s.CloseCall(ctx, call.ID), nil)
		is(t, answer(500), ErrClosed)
		is(t, s.RevealAnswers(ctx, call.ID, []chat.InteractionID{ok(s.Answers(ctx, call.ID))[0].ID}), nil)
		answers := ok(s.Answers(ctx, call.ID))
		equal(t, []bool{answers[0].Revealed, answers[1].Revealed}, []bool{true, false})
	})
}

func TestSetup(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		chosen := []Setting{{WholeServer, "a", "1"}, {table.Channel, "a", "2"}, {thread.Channel, "b", "3"}}
		is(t, s.SaveSettings(ctx, table.Server, append([]Setting{{WholeServer, "a", "old"}}, chosen...), ""), nil)
		is(t, s.SaveSettings(ctx, table.Server, []Setting{{WholeServer, "a", "never"}}, "missing"), ErrNotFound)
		role := Referee{table.Channel, chat.Who{Role: big + 5}}
		is(t, s.ChangeReferee(ctx, table.Server, RefereeChange{Referee: role, Offer: SeatOffer{User: ann}}), nil)
		is(t, s.ChangeReferee(ctx, table.Server, RefereeChange{Referee: role}), ErrTaken)
		equal(t, ok(s.SeatOffer(ctx, table.Server, table.Channel)), SeatOffer{User: ann})
		for place, want := range map[chat.Place]int{thread: 4, table: 3, abroad: 0} {
			settings, referees, err := s.Setup(ctx, place)
			is(t, err, nil)
			equal(t, len(settings)+len(referees), want)
		}
		is(t, s.ResetSettings(ctx, table.Server, table.Channel), nil)
		settings, referees, _ := s.Setup(ctx, table)
		equal(t, settings, chosen[:1])
		equal(t, referees, []Referee{role})
		equal(t, successes(t, 30, ErrFull, func(n int) error {
			return s.ChangeReferee(ctx, table.Server, RefereeChange{Referee: Referee{WholeServer, chat.Who{User: chat.UserID(n + 1)}}})
		}), MaxReferees)
		_, err := s.SeatOffer(ctx, table.Server, table.Channel)
		is(t, err, ErrNotFound)
	})
}

func makeCharacter(t *testing.T, s *Store, place chat.Place, user chat.UserID, name string) error {
	_, err := s.UseCharacter(t.Context(), place, user, name, func(c *Character) error { c.Name = name; return nil })
	return err
}

func TestCharacters(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, elsewhere := t.Context(), chat.Place{Server: table.Server, Channel: big + 13}
		is(t, errors.Join(makeCharacter(t, s, table, ann, "Æthel"), makeCharacter(t, s, elsewhere, ann, "Odo")), nil)
		equal(t, ok(s.CharacterInUse(ctx, thread, ann)).Name, "Æthel")
		equal(t, ok(s.CharacterInUse(ctx, chat.Place{Server: table.Server, Channel: big + 14}, ann)).Name, "Odo")
		_, err := s.SaveRolledCharacter(ctx, table, sample(1, table, ann), Character{Name: "ODO"})
		is(t, err, ErrTaken)
		equal(t, len(collect(s.RollsAfter(ctx, table, 0))), 0)
		first := ok(s.SaveRolledCharacter(ctx, table, sample(2, table, ann), Character{Name: "New", Gold: 90}))
		equal(t, ok(s.SaveRolledCharacter(ctx, table, sample(2, table, ann), Character{Name: "New", Gold: 30})), first)
		equal(t, ok(s.Character(ctx, table.Server, ann, "new")).Gold, 90)
		is(t, s.DeleteCharacter(ctx, table.Server, ann, "æTHEL"), nil)
		is(t, s.DeleteCharacter(ctx, table.Server, bob, "Odo"), ErrNotFound)
		equal(t, successes(t, 60, ErrFull, func(n int) error { return makeCharacter(t, s, table, bob, fmt.Sprint(n)) }), MaxCharacters)
	})
}

func sampleTable(name string) rules.Table {
	return rules.Table{Name: name, Count: 2, Sides: 6, Bands: []rules.Band{{UpTo: 6, Label: "No"}, {UpTo: 12, Label: "Yes", Retry: rules.RetryYes}}}
}

func TestTables(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, author, admin := t.Context(), chat.Member{ID: ann}, chat.Member{ID: bob, ManagesServer: true}
		is(t, s.SaveTable(ctx, table.Server, sampleTable("Orcs"), author), nil)
		is(t, s.SaveTable(ctx, table.Server, sampleTable("orcs"), chat.Member{ID: bob}), ErrNotYours)
		is(t, s.SaveTable(ctx, table.Server, sampleTable("ORCS"), admin), nil)
		equal(t, ok(s.Table(ctx, table.Server, "orcs")), OwnTable{sampleTable("ORCS"), ann})
		is(t, s.SaveSettings(ctx, table.Server, []Setting{{table.Channel, TableSetting, "orcs"}}, "Orcs"), nil)
		equal[error](t, s.DeleteTable(ctx, table.Server, "Orcs", author), TableInUse{table.Channel})
		is(t, errors.Join(s.ResetSettings(ctx, table.Server, table.Channel), s.DeleteTable(ctx, table.Server, "Orcs", author)), nil)
		equal(t, successes(t, 60, ErrFull, func(n int) error { return s.SaveTable(ctx, table.Server, sampleTable(fmt.Sprint(n)), author) }), MaxTables)
		equal(t, len(ok(s.TableNames(ctx, abroad.Server))), 0)
	})
}

// furnish puts something in every table, for Ann, with IDs from first.
func furnish(t *testing.T, s *Store, place chat.Place, first int) {
	ctx, call := t.Context(), sampleCall(first, place)
	answer, forAnn := sample(first+1, place, ann), sample(first+2, place, bob)
	answer.Parent, answer.Turn, forAnn.Owner = call.ID, fmt.Sprint(ann, " odo"), ann
	is(t, errors.Join(
		s.SaveCall(ctx, call), s.SaveAnswer(ctx, answer), makeCharacter(t, s, place, ann, "Odo"),
		s.SaveTable(ctx, place.Server, sampleTable("Orcs"), chat.Member{ID: ann}),
		s.SaveSettings(ctx, place.Server, []Setting{{place.Channel, "a", "1"}}, ""),
		s.ChangeReferee(ctx, place.Server, RefereeChange{Referee: Referee{place.Channel, chat.Who{User: bob}}, Offer: SeatOffer{User: ann}}),
	), nil)
	ok(s.SaveRoll(ctx, forAnn))
	successes(t, 600, nil, func(n int) error { _, err := s.SaveRoll(ctx, sample(first+3+n, place, ann)); return err })
}

// tablesHolding lists the tables that have a value, anywhere in any row.
func tablesHolding(t *testing.T, url string, value string) (tables []string) {
	db := storetest.Raw(t, url)
	for _, name := range []string{"rolls", "calls", "settings", "referees", "seat_offers", "characters", "characters_in_use", "own_tables"} {
		rows := ok(db.Query("SELECT * FROM " + name))
		cells := make([]any, len(ok(rows.Columns())))
		for rows.Next() {
			texts := make([]string, len(cells))
			for i := range cells {
				cells[i] = &texts[i]
			}
			is(t, rows.Scan(cells...), nil)
			if slices.ContainsFunc(texts[1:], func(text string) bool { return strings.Contains(text, value) }) || name != "rolls" && texts[0] == value {
				tables = append(tables, name)
			}
		}
	}
	return slices.Compact(tables)
}

func TestForget(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, url string) {
		s := open(t, url)
		furnish(t, s, table, 1000)
		kept := ok(s.Belongings(t.Context(), ann))
		equal(t, []int{len(kept.Characters), len(kept.Tables), len(kept.Calls)}, []int{1, 1, 1})
		equal(t, ok(s.Belongings(t.Context(), bob)).RefereeOf, []OnServer[chat.ChannelID]{{table.Server, table.Channel}})
		equal(t, len(tablesHolding(t, url, fmt.Sprint(ann))), 6)
		bobsAnswer := sample(1999, table, bob)
		bobsAnswer.Parent, bobsAnswer.Label, bobsAnswer.Character = kept.Calls[0].ID, kept.Calls[0].Label, ""
		is(t, errors.Join(s.SaveAnswer(t.Context(), bobsAnswer), s.Forget(t.Context(), ann)), nil)
		for _, trace := range []string{fmt.Sprint(ann), "Odo", "odo", "DROP TABLE", "pit"} {
			equal(t, tablesHolding(t, url, trace), nil)
		}
		rolls := collect(s.RollsAfter(t.Context(), table, 0))
		equal(t, []string{rolls[0].UserName, rolls[1].UserName, fmt.Sprint(len(rolls))}, []string{"", "Zoë", "603"})
	})
}

func TestEraseServer(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, url string) {
		s := open(t, url)
		furnish(t, s, table, 1000)
		furnish(t, s, abroad, 2000)
		is(t, s.EraseServer(t.Context(), table.Server), nil)
		equal(t, tablesHolding(t, url, fmt.Sprint(table.Server)), nil)
		equal(t, len(tablesHolding(t, url, fmt.Sprint(abroad.Server))), 8)
	})
}

func TestPrune(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		furnish(t, s, table, 1000)
		is(t, s.Prune(t.Context(), sample(1590, table, ann).Time), nil)
		equal(t, len(collect(s.RollsAfter(t.Context(), table, 0))), 13)
		kept := ok(s.Belongings(t.Context(), ann))
		equal(t, []int{len(kept.Characters), len(kept.Calls)}, []int{1, 0})
	})
}
