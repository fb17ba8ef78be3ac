package store

import (
	"errors"
	"strings"
	"testing"

	"wingit/internal/store/storetest"
)

func TestWorkThatFailsInASharedCommitTakesNoOtherWithIt(t *testing.T) {
	const addReceipt = `INSERT INTO receipts VALUES ($1, 0)`
	adding := func(id int, then func(runner) error) *write {
		return &write{work: func(tx runner) error {
			if _, err := tx.exec(t.Context(), addReceipt, id); err != nil {
				return err
			}
			return then(tx)
		}}
	}
	succeed := func(runner) error { return nil }
	for want, fail := range map[string]func(runner) error{
		"at its limit": func(runner) error { return ErrFull },
		"panic: oops":  func(runner) error { panic("oops") },
		"UNIQUE": func(tx runner) error {
			_, err := tx.exec(t.Context(), addReceipt, 1)
			return err
		},
	} {
		db := open(t, storetest.SQLite(t)).db.(*sqlite)
		group := []*write{adding(1, succeed), adding(2, fail), {statement: addReceipt, args: []any{3}}, adding(4, succeed)}
		db.writer.commit(group)
		is(t, errors.Join(group[0].err, group[2].err, group[3].err), nil)
		if err := group[1].err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		equal(t, ok(all(t.Context(), db, scanValue[int], `SELECT id FROM receipts ORDER BY id`)), []int{1, 3, 4})
	}
}
