package tablefile

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var threeD6 = Dice{3, 6, true}

func read(text string, dice Dice) string {
	bands, err := Read([]byte(text), dice)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for i, band := range bands {
		if i == len(bands)-1 {
			band.UpTo = 0
		}
		rows = append(rows, strings.TrimSpace(fmt.Sprint(band.UpTo, " ", band.Label, " ", band.Retry)))
	}
	return strings.Join(rows, " / ")
}

func TestEveryFormGivesTheSameTable(t *testing.T) {
	const want = "5 Hostile, armed / 12 Blasé no / 0 Friendly yes"
	const plain = "3–5 Hostile, armed\r\n6–12 Blasé no\r\n13–18 Friendly yes\r\n"
	forms := []string{
		plain,
		"Again;Result;;Roll\n;Hostile, armed;;3-5\nno;Blasé;;6-12\nyes;Friendly;;13-18",
		"3-5,\"Hostile, armed\"\n6-12,Blasé,no\n13-18,Friendly,yes",
		"Goblin moods,,\n,,\nRoll,Result,Try again\n3-5, \"Hostile, armed\",\n\n6-12,Blasé,FALSE\n13+,Friendly,TRUE\n,,\n",
		"sep=;\n3d6;Result\n<=5;Hostile, armed\n6 to 12;Blasé;No\n13 or more;Friendly;Y",
		"\t5 or less\tHostile, armed\t\n\t6 - 12\tBlasé\tno\n\t>12\tFriendly\tyes",
		"# Moods\n```\n| 3d6 | Mood | Chance | Try again |\n|:--|---|---|--:|\n| ≤5 | Hostile, armed | 4.6% | |\n| **6-12** | Blasé | 69% | no |\n| 13+ | Friendly | 26% | yes |\n```",
		"Goblins\n13 and up: Friendly (yes)\n6..12 - Blasé, no\n- 5- Hostile, armed",
		"\"=\"\"3-5\"\"\",\"Hostile,\narmed\"\r'6-12,Blasé,no\r13\u00a0to\u00a018,Friendly,yes",
	}
	for _, to := range []encoding.Encoding{
		unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		encoded, err := to.NewEncoder().String(plain)
		if err != nil {
			t.Fatal(err)
		}
		forms = append(forms, encoded)
	}
	for _, form := range forms {
		if got := read(form, threeD6); got != want {
			t.Errorf("%q\n got %s\nwant %s", form, got, want)
		}
	}
}

func TestLabelsAndOtherDice(t *testing.T) {
	for _, c := range []struct {
		dice       Dice
		text, want string
	}{
		{Dice{1, 100, false}, "01-95 Rats\n96-00 Dragon", "95 Rats / 0 Dragon"},
		{Dice{1, 4, false}, "1 2 orcs\n2 May attack\n3 No\n4 \"Says no\"", "1 2 orcs / 2 May attack / 3 No / 0 Says no"},
		{threeD6, "Roll,Mood,Loyalty\nLess than 3,A,0\n3-18,B,1\nAbove 18,C,2", "2 A / 18 B / 0 C"},
		{threeD6, "Roll,Chance,Mood\n3-6,9%,A\n7-18,91%,B", "6 A / 0 B"},
		{Dice{1, 2, false}, "1 - Says no\n2 - 2 trolls", "1 Says no / 0 2 trolls"},
		{Dice{1, 2, false}, "1.0,10,yes\n2.0,1d6 wolves", "1 10 yes / 0 1d6 wolves"},
		{Dice{2, 6, false}, "2d6 Reaction\n-3--1 Flees\n0 to 12 Stays", "-1 Flees / 0 Stays"},
		{Dice{1, 2, false}, "1 - 2 orcs\n3 - 4 elves", "2 orcs / 0 elves"},
	} {
		if got := read(c.text, c.dice); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	var tooMany strings.Builder
	for n := range 101 {
		fmt.Fprintln(&tooMany, n, "row")
	}
	for text, want := range map[string]string{
		"3-5 A\n7-18 B":                               "Line 2: there is a gap after line 1: no row has 6.",
		"Title\n\n3-6 A\n6-18 B":                      "Line 4: this overlaps line 3.",
		"Monsters (2d6)\n<=6 A\n7+ B":                 "Line 1: this says 2d6",
		"| **2d6** | Mood |\n| <=6 | A |\n| 7+ | B |": "Line 1: this says 2d6",
		"At most 2,A\n3+,B":                           "Line 1: “At most 2” isn't a range.",
		"Roll,Try again\n3-9,no\n10-18,yes":           "Line 2: “3-9” has no label.",
		"5-18 A":                                      "Line 1: there is a gap: 3d6 can roll 3 to 4,",
		"2-6 A\n7-12 B":                               "Line 2: there is a gap: 3d6 can roll 13 to 18,",
		"2d6,Result\n<=6,A\n7+,B":                     "Line 1: this says 2d6",
		"2d6 Result\n<=6 A\n7+ B":                     "Line 1: this says 2d6",
		"Roll,Result\n5-Mar,A\n6+,B":                  "Line 2: “5-Mar” looks like a range that a spreadsheet turned into a date.",
		"5-Mar,A\n18-Jun,B":                           "Line 1: “5-Mar” looks like a range",
		"<=2\tA\n3/5/2026\tB\n6+\tC":                  "Line 2: “3/5/2026” looks like a range",
		"05. Mrz;A\n6+;B":                             "Line 1: “05. Mrz” looks like a range",
		"5-Mar A\n6+ B":                               "Line 1: “5-Mar” looks like a range",
		"46086,A\n6+,B":                               "Line 1: “46086” looks like a range",
		"3-9 A\nten B":                                "Line 2: “ten B” isn't a range.",
		"18-3 A":                                      "Line 1: “18-3” runs backwards.",
		"3-9 A\n10-18":                                "Line 2: “10-18” has no label.",
		"3-9,A, armed\n10-18,B":                       "Line 1: “armed” should be `yes` or `no`",
		"3-9,\"A\n10-18,B":                            "Line 1: a double quote opens here",
		"from,to,result\n3,9,A\n10,18,B":              "Line 2: two ranges come before the label.",
		"3-18 " + strings.Repeat("x", 201):            "Line 1: a label can be at most 200",
		tooMany.String():                              "Line 101: a table can have at most 100 rows.",
		"":                                            "I found no rows.",
		"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00": "That isn't a text file.",
	} {
		if got := read(text, threeD6); !strings.HasPrefix(got, want) {
			t.Errorf("%.40q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOneWideRowDoesNotWidenTheOthers(t *testing.T) {
	records, err := split("3," + strings.Repeat("a,", 1000) + "\n4,b")
	if err != nil {
		t.Fatal(err)
	}
	if arrange(records); !slices.Equal(records[1].cells, []string{"4", "b", "", ""}) {
		t.Errorf("the short row has %d cells", len(records[1].cells))
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Roll;Result\n3-5;\"A\";yes\n| 6+ | B |\n7 or more: C no")
	f.Fuzz(func(t *testing.T, text string) {
		bands, _ := Read([]byte(text), threeD6)
		for i, band := range bands {
			if band.Label == "" || i > 0 && band.UpTo <= bands[i-1].UpTo {
				t.Fatalf("%q gave %v", text, bands)
			}
		}
	})
}
