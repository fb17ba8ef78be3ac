package tablefile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"wingit/internal/chat"
)

// maxDrafts bounds the tables, lists and stretches of prose in one file.
const maxDrafts = 10 * maxTables

var errTooManyTables = chat.Refuse("A file can have at most %d tables. Split it into smaller files.", maxTables)

// findings collects what the readers find in one file.
type findings struct {
	Options
	doubts
	work     *workLimit
	drafts   []*draft
	nested   int   // how many tables have been found within rows
	secrets  []int // the lines from which secret text was left out
	hasProse bool  // There is more in the file than tables, lists and their titles.
	fault    error // The file as a whole can't be read.
}

func (f *findings) add(d *draft) {
	d.rows = slices.Clone(d.rows) // This sheds the room to grow, which adds up over many drafts.
	if f.drafts = append(f.drafts, d); len(f.drafts) > maxDrafts {
		f.fault = errTooManyTables
	}
}

// last gives the latest draft, or an empty one.
func (f *findings) last() *draft {
	if len(f.drafts) == 0 {
		return &draft{}
	}
	return f.drafts[len(f.drafts)-1]
}

// mustStop reports whether the file will be refused, so that its reader can stop.
func (f *findings) mustStop() bool { return f.fault != nil || f.work.isSpent() }

// forRolling gives the drafts to load, at least one. Those that are likeliest to be for rolling
// are loaded, and in a file with no prose so is every other list. It asks about the rest.
func (f *findings) forRolling() (drafts []*draft, err error) {
	switch {
	case f.mustStop():
		return nil, cmp.Or(f.fault, errTooMuchWork)
	case len(f.drafts) == 0 && len(f.secrets) > 0:
		return nil, chat.Refuse("I found no rows. %s", secretsNote(f.secrets))
	case len(f.drafts) == 0:
		return nil, chat.Refuse("I found no rows. Put each entry on a line of its own, like `Goblins` or `3-5 Goblins`.")
	}
	needed, hasGrid := forReading, slices.ContainsFunc(f.drafts, func(d *draft) bool { return d.isGrid && d.named != nil })
	for _, d := range f.drafts {
		d.purpose = cmp.Or(d.purpose, purposeOf(d, hasGrid))
		f.hasProse = f.hasProse || d.purpose == forReading
		needed = max(needed, d.purpose)
	}
	isMixed := len(f.drafts) > 1 && (f.hasProse || needed == forRolling && (hasGrid || f.drafts[0].sheet != "")) // A grid or a workbook often comes with notes.
	if !f.hasProse {
		needed = unclear
	}
	unlikely := slices.DeleteFunc(slices.Clone(f.drafts), func(d *draft) bool { return d.purpose >= needed })
	wantsAll := len(unlikely) > 0 && f.ask(f.Answers, areWanted, false, mapFunc(unlikely, (*draft).caption)...)
	for _, d := range f.drafts {
		if d.purpose >= needed && d.purpose < forRolling && (isMixed || isGenerator(d)) {
			d.doubt(areWanted.yes.doubt, d.caption().String())
		}
		if d.purpose >= needed || wantsAll {
			drafts = append(append(drafts, d), d.inner...)
		}
	}
	if len(drafts) > maxTables {
		return nil, errTooManyTables
	}
	return drafts, nil
}

// purpose is how sure it is that a draft is meant for rolling. It matters only in a file with several.
type purpose int

const (
	forReading purpose = iota + 1 // such as prose, a list of contents, or a table of prices
	unclear
	forRolling
)

var (
	linkInPage   = regexp.MustCompile(`^\[[^\]]*\]\(#|^\[\[#[^^]`)
	labelledLink = regexp.MustCompile("^[^:`[]+:[^[]*\\[\\[")
	notesTitle   = regexp.MustCompile(`(?i)^\W*(?:table )?(?:notes?|tips|examples?)(?:\W*$| on )`)
	rollFor      = regexp.MustCompile(`(?i)^\W*roll (?:for|on)\b`)
)

// isGenerator reports whether every row is like "Wind: [[wind]]". Such lines are rolled all together, and not one by chance.
func isGenerator(d *draft) bool {
	isPart := func(row draftRow) bool { return labelledLink.MatchString(strings.Join(row.cells, ":")) }
	return d.numbering == unnumbered && len(d.rows) > 1 && every(d.rows, isPart)
}

func purposeOf(d *draft, besideGrid bool) purpose {
	rows, hasNumbers := len(d.rows), d.numbering != unnumbered
	isMeant := func(n namedDice) bool {
		return n.certainty == declared || n.certainty == inTitle && hasNumbers || countTotals(n.text) == rows
	}
	switch isAside := besideGrid && !d.isGrid && d.blockID == "" && d.sheet == ""; {
	case isAside && (notesTitle.MatchString(d.title) || d.title == "" && !hasNumbers && d.named == nil):
		return forReading
	case slices.ContainsFunc(d.named, isMeant), d.blockID != "" && !isGenerator(d), rollFor.MatchString(d.title) && isCommonDie(rows):
		return forRolling
	case isGenerator(d), d.otherThings != "", rows == 1 && allSingle(d.spans()), rows > 0 && linkInPage.MatchString(d.rows[0].entry()):
		return forReading
	case d.numbering > byRange, !allSingle(d.spans()), hasNumbers && d.isGrid,
		rows > 6 && (hasNumbers || isCommonDie(rows)): // Steps and traits come in shorter lists.
		return forRolling
	case isAside:
		return forReading
	}
	return unclear
}
