package tablefile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestSeveralTablesInOneFile(t *testing.T) {
	expectTables(t, []example{
		{"# Day\n1 Elk\n2 Bee\n\n# By night (d2)\n1 Owl\n2 [[Day]]", "1d2 1 Elk / 2 Bee\nloot By night: 1d2 1 Owl / 2 [[loot]]"},
		{"d2 Day\n1 Elk\n2 Bee\nd2 Night\n1 Owl\n2 Bat", "1d2 1 Elk / 2 Bee\nloot Night: 1d2 1 Owl / 2 Bat"},
		{"1. Elk\n2. Bee\n\n1. Owl\n2. Bat", "1d2 1 Elk / 2 Bee\nloot 2: 1d2 1 Owl / 2 Bat"},
		{"# Day\n- Elk\n- Bee\n# Night\n- Owl\n- Bat\n# night\n- Imp\n- Hag", "1d2 1 Elk / 2 Bee\nloot Night: 1d2 1 Owl / 2 Bat\nloot night 2: 1d2 1 Imp / 2 Hag"},
		{"Day:\nElk\nBee\n\nNight:\nOwl\nBat", "1d2 1 Elk / 2 Bee\nloot Night: 1d2 1 Owl / 2 Bat"},
		{"d2,Day\n1,Elk\n2,Bee\n,\nd2,Night\n1,Owl\n2,Bat", "1d2 (Day) 1 Elk / 2 Bee\nloot Night: 1d2 (Night) 1 Owl / 2 Bat"},
		{
			"|dice: d2|Top|\n|-|-|\n|1|`dice: [[Vault#^deep]]`|\n|2|[[Other#^far]]|\n\n^top\n\n|dice: d1|Deep|\n|-|-|\n|1|[[#^top\\|back]]|\n^deep",
			"1d2 (Top) 1 [[loot deep]] / 2 [[Other#^far]]\nloot deep: 1d1 (Deep) 1 [[loot|back]]",
		},
		{
			"# A\n1 x\n2 y\n# " + strings.Repeat("n", 70) + "\n1 x\n2 y\n# " + strings.Repeat("n", 71) + "\n1 x\n2 y",
			"1d2 1 x / 2 y\nloot " + strings.Repeat("n", 55) + ": 1d2 1 x / 2 y\nloot " + strings.Repeat("n", 53) + " 2: 1d2 1 x / 2 y",
		},
	})
}

func TestAPageKeepsOnlyWhatIsForRolling(t *testing.T) {
	const page = `# The marsh

- [1 Travel](#travel)
- [2 Sights](#sights)

10 miles of reeds lie east of the town, and nobody goes there.

1. Choose a path.
2. Mark off a ration.

Hag: 6 HP, 12 STR, 9 DEX, 14 WIL, claws (d6)
- Hates iron.
- Swims well.

| Level | Guide's fee |
|---|---|
| 1-3 | 5 gp |
| 4-6 | 9 gp |

| Boat | Cost | Weight |
|---|---|---|
| Punt | 9 gp | 80 |
| Raft | 2 gp | 40 |

## Sights

| d4 | Sight |
|---|---|
| 1-4 | Fog |
`
	file, err := readAndVerify(t, page, "")
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Tables) != 1 || file.Tables[0].Table.Name != "loot" || describe(file.Tables[0].Table) != "1d4 (Sight) 1-4 Fog" {
		t.Errorf("the tables are %+v", file.Tables)
	}
	if !strings.Contains(fmt.Sprint(file.Doubts), "(line 8), “Hates iron.” (line 12), “5 gp” (line 15) and 1 more.") {
		t.Errorf("the skipped are %q", file.Doubts)
	}
}

func TestABrokenTableIsLeftOutAndKeepsItsName(t *testing.T) {
	file, err := readAndVerify(t, "# Day (d4)\n1 Elk\n2 Bee\n4 Fox\n# Night (d2)\n1 Owl\n2 Bat", "")
	if err != nil {
		t.Fatal(err)
	}
	const want = "[I left out “loot”. Line 4: there is a gap before this row: no row has 3.]"
	if len(file.Tables) != 1 || file.Tables[0].Table.Name != "loot Night" || fmt.Sprint(file.Doubts) != want {
		t.Errorf("got %+v", file)
	}
}

func TestTheDiceOptionIsForTheFirstTable(t *testing.T) {
	got := read(t, "# A\n<=6 x\n7+ y\n# B\n1 x\n2 y", "2d6")
	if got != "2d6 6 or less x / 7 or more y\nloot B: 1d2 1 x / 2 y" {
		t.Errorf("got %s", got)
	}
	for dice, want := range map[string]string{"2d6>7": "one roll", "sword": "I can't use “sword”", "9999d9999": "too many totals", "d20": "can roll 7-20"} {
		got := read(t, "1-3 x\n4-6 y", dice)
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s", dice, got)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, e := range []example{
		{"3-5 A\n7-18 B", "Line 2: there is a gap before this row: no row has 6."},
		{"1. A\n2. B\n4. C", "Line 3: there is a gap before this row: no row has 3."},
		{"1 A\n2 B\n999999999999999999 C", "Line 3: there is a gap before this row"},
		{"11-26 A\n32-66 B", "Line 2: there is a gap before this row"},
		{"Title\n\n3-6 A\n6-18 B", "Line 4: this overlaps line 3."},
		{"1 A\n2 B\n2 C\n4 D", "Line 3: this overlaps line 2."},
		{"1-3 A long\nrope\n3-6 B", "Line 3: this overlaps line 1."},
		{"d6 Sky\n1 A\n2 B\n3 C", "Line 4: there is a gap: 1d6 can roll 4-6,"},
		{"d6 Sky\n- A\n- B\n- C\n- D\n- E", "Line 1: this list has 5 rows,"},
		{"5-18 A", "Line 1: the rows run from 5 to 18, and I can't tell which dice"},
		{"3-7 A\n8-12 B", "Line 1: the rows run from 3 to 12, and I can't tell which dice that is. Add any rows that are missing, or name the dice, like `dice:2d6`."},
		{"|d2|Sky|\n|-|-|\n|odd|A|\n|even|B|", "Line 3: “odd” isn't a range."},
		{"1,A\n2x,B\n3,C", "Line 2: “2x” isn't a range."},
		{"|d6|Sky|\n|1=>3|A|\n|4=>6|B|", "Line 2: “1=>3” isn't a range."},
		{"Roll,Try again\n3-9,no\n10-18,yes", "Line 2: this row has no entry."},
		{"3-9 A\n10-18", "Line 2: this row has no entry."},
		{"Roll,Result\n5-Mar,A\n6+,B", "Line 2: “5-Mar” looks like a range that a spreadsheet turned into a date."},
		{"5-Mar,A\n18-Jun,B", "Line 1: “5-Mar” looks like a range"},
		{"<=2\tA\n3/5/2026\tB\n6+\tC", "Line 2: “3/5/2026” looks like a range"},
		{"05. Mrz;A\n6+;B", "Line 1: “05. Mrz” looks like a range"},
		{"5-Mar A\n6+ B", "Line 1: “5-Mar” looks like a range"},
		{"46086,A\n6+,B", "Line 1: “46086” looks like a range"},
		{"46086,A\n46024,B\n6,C", "Line 2: “46024” looks like a range"},
		{"18-3 A", "Line 1: 18-3 runs backwards."},
		{"weight,Sky\nn/a,A\n3,B\n1,C", "Line 2: “n/a” isn't a weight"},
		{"Chance,Find\n1 in 6,A\n2 in 6,B", "Line 2: “1 in 6” isn't a range."},
		{"d20 Trinkets\nCup\nHat", "Line 1: this list has 2 rows"},
		{"weight,Sky\n1,A\nlots,B", "Line 3: “lots” isn't a weight"},
		{"3-18 " + strings.Repeat("x", 2001), "Line 1: an entry can be at most 2,000"},
		{"1" + strings.Repeat(","+strings.Repeat("x", 2000), 6), "Line 1: a row can be at most 10,000"},
		{"1" + strings.Repeat(",x", 51), "Line 1: a table can have at most 50 columns."},
		{numbered("%d row", 1, 1001), "Line 1001: a table can have at most 1,000 rows."},
		{numbered("- row %d", 1, 1001), "Line 1001: a table can have at most 1,000 rows."},
		{numbered("%d,row", 1, 1001), "Line 1001: a table can have at most 1,000 rows."},
		{numbered("# T%d\n1 a\n2 b", 1, 501), "A file can have at most 500 tables."},
		{strings.Repeat("x", MaxBytes+1), "A file can be at most 1 MiB."},
		{"", "I found no rows."},
		{"{\"results\": [\n{\"text\": \"A\"", "Line 2: this JSON is broken"},
		{"{\"results\": [\"a1\"]}", "Line 1: this table's results are kept in other files."},
		{`{"name": "Axe"}`, "That holds settings or data, but no table."},
		{"meta:\n  die: 6\nodds:\n  calm: 0.7", "That holds settings or data, but no table."},
		{`{"results":[{"text":"A","range":[4,2]}]}`, "Line 1: 4-2 runs backwards."},
		{`{"flags":{"ose":{"treasure":true}},"results":[{"text":"A","weight":101}]}`, "Line 1: a row's chance must be"},
		{`{"flags":{"ose":{"treasure":true}},"results":[{"text":"A","weight":-1}]}`, "Line 1: a row's chance must be"},
		{`{"flags":{"ose":{"treasure":true}},"results":[{"text":"A","weight":2.5}]}`, "Line 1: a row's chance must be"},
		{"!import-table-item --T", "Line 1: this row has no entry"},
		{"!import-table-item --T --A --many", "Line 1: “many” isn't a weight"},
		{"weight,Sky\n0,A\n0,B", "Line 1: every weight is 0"},
		{"d4,Sky\n7,A\n8+,B", "Line 2: there is a gap"},
		{"|dice: 9999d9999|Sky|\n|1+|A|", "Line 1: I can't use “9999d9999”"},
		{"|d6|Sky|\n|1-3|A|\n|4-6|", "Line 3: this row has no entry."},
		{"Sky,d6\nA,1-3\nB,\nC,4-6", "Line 3: this row has no number."},
		{"PK\x03\x04\x14\x00xl/workbook.xml", "I can't read that workbook"},
		{"PK\x03\x04\x14\x00word/document.xml", "That is a document (.docx or .odt)"},
		{"%PDF-1.7\n1 0 obj", "That is a PDF."},
		{"\x89PNG\r\n\x1a\n\x00", "That isn't a text file. Save the table as CSV or plain text, and load that. If it is a picture"},
		{"\x01\x02\x03", "That isn't a text file."},
	} {
		got := read(t, e.text, "")
		if !strings.HasPrefix(got, e.want) {
			t.Errorf("%.60q\n got %.200s\nwant %s", e.text, got, e.want)
		}
	}
}

// FuzzRead checks that whatever loads is a valid table, and is the same after an export.
func FuzzRead(f *testing.F) {
	f.Add("Roll;Result\n3-5;\"A\";yes\n| 6+ | B |\n7 or more: C no", "")
	f.Add("# A (d2)\n- x\n  - y\n- z\n\nProse.\n\n1. [[#^b]]\n2. @UUID[RollTable.a]{b}\n^b", "d2")
	f.Add("Orc\n|25%1", "")
	f.Add("1 Axe\n2 Bow\n|a\n3\n4\n", "")
	f.Add(foundryForm.text, "")
	for _, form := range slices.Concat(textForms, yamlForms, tablesWithinRows) {
		f.Add(form.text, "")
	}
	for _, sample := range doubtful {
		f.Add(sample.text, "")
	}
	f.Fuzz(func(t *testing.T, text, dice string) {
		file, _ := readAndVerify(t, text, dice)
		for _, choice := range file.Choices {
			other, _ := readWith(t, text, Options{Name: "loot", Dice: dice, Answers: choice.Answers})
			file.Tables = append(file.Tables, other.Tables...)
		}
		for _, loaded := range file.Tables {
			data, _ := Write(loaded.Table)
			again, err := Read(data, Options{Name: loaded.Table.Name})
			if err != nil || !reflect.DeepEqual(again.Tables[0].Table, loaded.Table) {
				t.Fatalf("%q was written as %q, and came back as %+v, %v", text, data, again, err)
			}
		}
	})
}

func TestHeadingsWithNoRowsAreRefused(t *testing.T) {
	for _, text := range []string{
		"Name", "d6,Result", "Roll,Encounter\r\n", "Name,Notes", "d6;Result", "1d20\tResult\tNotes", `"Roll","Encounter"`, "Roll, Encounter", "#,Result", "Roll Result", "Name Description",
		"d6,Result\n,\n,\n", "# Crypt\nd6,Result", "Crypt\nd6,Result", "d6 Result", "d6 | Result", "| d6 | Result |",
		"| d6 | Result |\n| --- | --- |", "Crypt\n\n| Name | Notes |\n|-|-|\n| | |", "sep=;\nd6;Result", "Crypt,\nd6,Result",
		"<table><tr><th>d6<th>Result</table>", "<html><table><tr><td>d6<td>Result</table>",
	} {
		if got := read(t, text, ""); !strings.Contains(got, "no rows") {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestOneRowIsATable(t *testing.T) {
	expectTables(t, []example{
		{"Rats, hungry", "1d1 1 Rats, hungry"},
		{"1d6 wolves", "1d1 1 1d6 wolves"},
		{"Gems worth 1,000 gp", "1d1 1 Gems worth 1,000 gp"},
		{"[[Gems|a gem]]", "1d1 1 [[Gems|a gem]]"},
		{"d6,Result\n1-6,Rats", "1d6 (Result) 1-6 Rats"},
	})
}
