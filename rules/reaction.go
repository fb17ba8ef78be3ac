package rules

import (
	"fmt"
	"math"

	"wingit/rules/dice"
)

// Retry says whether a band's result may be tried again.
type Retry string

const (
	RetryByDefault Retry = "" // on a total of 7 or more on 3d6
	RetryYes       Retry = "yes"
	RetryNo        Retry = "no"
)

// Band is a row of a table. It starts above the band before it.
type Band struct {
	UpTo  int // not used in the last band
	Label string
	Retry Retry
}

// Table is a reaction table. Its bands ascend, and the first and last are open.
type Table struct {
	Name         string
	Count, Sides int
	Bands        []Band
}

// BuiltInTables lists the tables that every server has, the default first.
func BuiltInTables() []Table {
	ours := func(name string, labels ...string) Table {
		table := Table{Name: name, Count: 3, Sides: 6}
		for i, upTo := range []int{4, 6, 8, 12, 14, 16, 18} {
			table.Bands = append(table.Bands, Band{UpTo: upTo, Label: labels[i]})
		}
		return table
	}
	return []Table{
		ours("reaction", "Attacks", "Hostile", "Cold", "Undecided", "Willing", "Friendly", "Eager"),
		ours("task", "Disaster", "Failure", "Setback", "No progress", "Success", "Clear success", "Triumph"),
		{"hiring", 2, 6, []Band{
			{2, "Attacks", RetryNo}, {5, "Hostile", RetryNo}, {8, "Uncertain", RetryYes},
			{11, "Accepts", RetryNo}, {12, "Eager, loyalty +3", RetryNo},
		}},
		{"monster", 2, 6, []Band{{5, "Negative", RetryNo}, {8, "Uncertain", RetryNo}, {12, "Positive", RetryNo}}},
	}
}

// Dice is what the table is rolled on, such as "3d6".
func (t Table) Dice() string { return fmt.Sprintf("%dd%d", t.Count, t.Sides) }

// UsesLevel reports whether the level bonus and minimum level apply: on 3d6 only.
func (t Table) UsesLevel() bool { return t.Count == 3 && t.Sides == 6 }

// Limits gives the lowest and highest totals in a band; an open end is ±math.MaxInt32.
func (t Table) Limits(band int) (low, high int) {
	low, high = -math.MaxInt32, math.MaxInt32
	if band > 0 {
		low = t.Bands[band-1].UpTo + 1
	}
	if band < len(t.Bands)-1 {
		high = t.Bands[band].UpTo
	}
	return low, high
}

// Band finds the band that holds total.
func (t Table) Band(total int) int {
	band := 0
	for band < len(t.Bands)-1 && total > t.Bands[band].UpTo {
		band++
	}
	return band
}

// MayRetry reports whether total may be tried again.
func (t Table) MayRetry(total int) bool {
	retry := t.Bands[t.Band(total)].Retry
	return retry == RetryYes || retry == RetryByDefault && t.UsesLevel() && total >= 7
}

func (t Table) adjustment(terms Terms) int {
	if t.UsesLevel() {
		return terms.sum()
	}
	return terms.Modifier
}

// Roll gives the dice and the total with its terms.
func (t Table) Roll(roll dice.Source, terms Terms) (dice.Thrown, int) {
	thrown, sum := roll.Throw(t.Count, t.Sides)
	return thrown, sum + t.adjustment(terms)
}

// Chances gives the chance of each band.
func (t Table) Chances(terms Terms) []dice.Chance {
	odds, shift := dice.Sum(t.Count, t.Sides), int64(t.adjustment(terms))
	chances := make([]dice.Chance, len(t.Bands))
	for band := range chances {
		low, high := t.Limits(band)
		chances[band] = odds.Between(int64(low)-shift, int64(high)-shift)
	}
	return chances
}
