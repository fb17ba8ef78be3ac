package haul

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"wingit/rules"
	"wingit/rules/roll"
)

// rolled reads a text, with every die at its highest.
func rolled(text string, edition *rules.Edition) (Treasure, error) {
	finds, err := Read(text, edition)
	outcome, _ := roll.Loot{Dice: finds.Dice()}.Resolve(func(sides int) int { return sides }, nil)
	return finds.Rolled(outcome), err
}

func listed(coins rules.Money, things []Thing) string {
	text := fmt.Sprint(int(coins))
	for _, thing := range things {
		text += fmt.Sprintf("|%d %s %d", thing.Count, thing.Name, thing.Each)
	}
	return text
}

func TestTreasureIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"2d6×100 sp, 3 gems at 50 gp, a silver idol 400 gp":         "12000|3 gems 5000|1 silver idol 40000",
		"3 pp + 7 ep + 25 sp + 150 cp":                              "2250",
		"1,200gp, 1d6x1,000 CP; 5 gold pieces and 2 silver":         "126520",
		"3 silver daggers, a map, and two keys.":                    "0|3 silver daggers 0|1 map 0|2 keys 0",
		"1d4 gems worth 10 gp each":                                 "0|4 gems 1000",
		"3 rings (100 gp total)":                                    "0|1 lot of 3 rings 10000",
		"a necklace (worth 3d6×100 gp)":                             "0|1 necklace 180000",
		"+1 sword, shield +2, wand (12 charges)":                    "0|1 +1 sword 0|1 shield +2 0|1 wand (12 charges) 0",
		"a tin cup (8 gp value), the urn holds 30 sp":               "0|1 tin cup 800|1 urn 300",
		"a black and white pearl 90 gp":                             "0|1 black and white pearl 9000",
		"2-12 sp, 1–4 gems at 10 gp":                                "120|4 gems 1000",
		"a 100 gp opal, two 50gp gems, 3 x 5 sp cups":               "0|1 opal 10000|2 gems 5000|3 cups 50",
		"two garnets (each worth 25 gp), a rug which is worth 9 gp": "0|2 garnets 2500|1 rug 900",
		"1,000-6,000 cp, 3 gems which are each worth 5 gp":          "6000|3 gems 500",
		"a leather bag with 10 pp and 400 sp, a sack of 5 gp":       "9000|1 sack 500",
		"+5 gp, -1 sp":                      "490",
		"a gold ring: 30 gp\n2 furs @ 5 gp": "0|1 gold ring 3000|2 furs 500",
	} {
		if treasure, err := rolled(text, rules.BX); err != nil || listed(treasure.Coins, treasure.Things) != want {
			t.Errorf("%q: %s, %v", text, listed(treasure.Coins, treasure.Things), err)
		}
	}
}

func TestDoubtfulTreasureIsRefused(t *testing.T) {
	for doubt, texts := range map[Doubt][]string{
		Unreadable: {
			"", "500", "2d6", "50 gpp", "50 g", "500 coins", "1.500 gp", "2.5 gp", "1 500 gp", "2 500 gp gems", "5k gp", "a ring 500", "25%: 1d4 gems", "twenty gems 50 gp",
			"200 gp in a sack", "200 gold in a sack", "200 gold hidden here", "10 gp each", "worth 50 gp", "100 xp", "a ring 5 gp 2 sp", "-1d4 gems", "-",
		},
		EachOrAll:   {"3 gems 50 gp", "3 gems worth 150 gp", "1d4 gems (50 gp)", "two sacks of 100 gp"},
		HowMany:     {"gems at 50 gp"},
		DiceForEach: {"3 jewels at 3d6×100 gp"},
		NoSuchCoin:  {"5 ep", "a ring 5 pp"},
		PlusOrCount: {"+2 arrows"},
		TwoThings:   {"a potion and 50 gp", "a wand + 50 gp", "2 rings and 3 gems at 50 gp each", "a sword +1 and a ring worth 50 gp", "a cup and two forks 9 gp"},
		NoSign:      {"-5 gp, 3 sp"},
		TooLarge:    {"12-2 gp", "10,000,000 gp", "0 gp", "99999999999999999999 cp", "101d6 gp", "10,000 gems", strings.Repeat("x", MaxName+1), strings.Repeat("1 gp,", MaxText)},
	} {
		for _, text := range texts {
			treasure, err := rolled(text, rules.SwordsWizardry)
			if unread, _ := errors.AsType[*ReadError](err); unread == nil || unread.Doubt != doubt {
				t.Errorf("%.40q: %+v, %+v, want doubt %d", text, treasure, unread, doubt)
			}
		}
	}
}

func TestAHaulIsCorrected(t *testing.T) {
	many := ""
	for i := range MaxThings {
		many += fmt.Sprintf("key %c%c,", 'a'+i/20, 'a'+i%20)
	}
	for text, want := range map[string]string{
		"-4 gp, -the map":             "600|3 gems 5000|1 gem 100",
		"-1 gem at 50 gp":             "1000|2 gems 5000|1 gem 100|1 map 0",
		"a gem at 50 gp":              "1000|4 gems 5000|1 gem 100|1 map 0",
		"-2 gems at 50 gp, +two maps": "1000|1 gem 5000|1 gem 100|3 maps 0",
		"-gems":                       "the haul has several kinds of gems",
		"-2 maps":                     "the haul lacks maps",
		"-idol":                       "the haul lacks idol",
		"-11 gp":                      ErrTooLittle.Error(),
		"9,999,999 gp":                ErrTooMuch.Error(),
		"9999 maps":                   ErrTooMuch.Error(),
		many:                          ErrTooMuch.Error(),
		"-map, +a map at 1gp":         "1000|3 gems 5000|1 gem 100|1 map 100",
	} {
		h := Haul{Ledger: Ledger{Coins: 1000}, Things: []Thing{{Name: "gems", Count: 3, Each: 5000}, {Name: "gem", Count: 1, Each: 100}, {Name: "map", Count: 1}}}
		treasure, err := rolled(text, rules.BX)
		if err == nil {
			_, err = h.Change(treasure, 1)
		}
		got := listed(h.Coins, h.Things)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
}
