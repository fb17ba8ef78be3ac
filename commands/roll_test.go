package commands

import (
	"strings"
	"testing"

	"wingit/internal/store/storetest"
)

func TestForgettingLeavesNoLabelInARoll(t *testing.T) {
	labels := []string{"kobolds", "poison", "radiant", "necrotic", "garnets", "tiaras", "silver", "miles", "doubled", "Odo"}
	storetest.OnBoth(t, func(t *testing.T, url string) {
		s := newSession(t, url)
		shown := s.replay(`> as Ann
> /roll d6 kobolds; 2#d4 + poison; d6 [radiant] + d4 [necrotic]
> /roll 100%: 1d4 garnets; 0%: 2 tiaras; 100%: 1d6x10silver
> /roll 2d6miles
> /roll 2d6 doubled
> /roll d6; d8 # Odo
`)
		before := storedRolls(t, url)
		s.replay("> /privacy forget\n> press Forget me\n")
		after := storedRolls(t, url)
		for _, label := range labels {
			if strings.Count(shown, label) < 2 {
				t.Errorf("%q should be in the command and in the reply:\n%s", label, shown)
			}
			if !strings.Contains(before, label) || strings.Contains(after, label) {
				t.Errorf("%q should be stored until Ann is forgotten, but the rolls are then\n%s", label, after)
			}
		}
	})
}

// storedRolls gives every column of every roll as text.
func storedRolls(t *testing.T, url string) string {
	rows, err := storetest.Raw(t, url).Query("SELECT * FROM rolls")
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	cells := make([]any, len(columns))
	for i := range cells {
		cells[i] = new([]byte)
	}
	var text strings.Builder
	for rows.Next() {
		if err := rows.Scan(cells...); err != nil {
			t.Fatal(err)
		}
		for _, cell := range cells {
			text.Write(*cell.(*[]byte))
			text.WriteByte('\n')
		}
	}
	return text.String()
}
