package statline

import (
	"strings"
	"testing"

	"wingit/rules"
)

func TestTheNameOfABlockThatIsSelectedWhole(t *testing.T) {
	const numbers = "Armor Class 7\nHit Dice 1\nDamage 1d4"
	for above, want := range map[string]string{
		"BOG NEWT\nRARITY Common\nBUILD Small\n":                     "1 Bog newt?",
		"Newt, Bog\n\nClimate Damp\nDiet Special\nLoot nil\n":        "1 Newt, Bog?",
		"Newt\nA damp and sulky thing\nStat Blocks\nSome Old Game\n": "1 Newt?",
		"N\n\nNewt\n\n":            "1 Newt?",
		"Old Mill\nBog Newt\n\n":   "1 Old Mill?",
		"Damp Cellar\n\nNewt\n":    "1 Newt?",
		"Old Mill\n3 newts\n":      "3 Newt?",
		"Monsters\nNewt\n":         "1 Newt?",
		"Newt\nNewt, Bog\n":        "1 Newt, Bog?",
		"Old Mill\n\nBog Newt\n\n": "1 Old Mill?",
		"### 4. Cellar\nIt is damp.\n\n| Statistic | Bog Newt |\n":   "1 Bog Newt?",
		"Bestiary of the week: Newt\n\nIt sulks.\n\n":                "1 Newt",
		"## Newt stat block\n":                                       "1 Newt",
		"Newt\nIt sulks.\nStats: ":                                   "1 Newt?",
		"<h2>Newt</h2>\n<p>It sulks.</p>\n":                          "1 Newt",
		"Bog Newt, Small Animal: ":                                   "1 Bog Newt",
		"Bog Newt 2' long and sulky\n\n":                             "1 Bog Newt?",
		"Longshanks\n":                                               "1 Longshanks?",
		"Longshanks\nNo. Appearing 1-4\nDiet Worms\nRange Marshes\n": "1 Longshank?",
		"## Marsh Goblins\n":                                         "1 Marsh Goblin?",
		"The Sulker\n":                                               "1 The Sulker",
		"The newt: ":                                                 "1 Newt",
		"The 3 Newts: ":                                              "3 Newt",
		"Stat block for Newt\n":                                      "1 Newt",
		"**Bog [Newts](newt.md) (3)** ":                              "3 Bog Newt",
		"2 [[Beasts#Newt|Bog Newts]]: ":                              "2 Bog Newt",
		"## ![](pond.png){width=\"2in\"}[]{#n-7}Newt\n":              "1 Newt",
		"---\ntitle: Newt\ntags: [pond]\nhp: 4\nlevel: 1\n---\n":     "1 Newt",
		"## Newt [Anchor](pond.html#newt)\n":                         "1 Newt",
		"# Newt\n## Tactics\nThe newt sulks.\n":                      "1 Newt?",
		"# Pond Life\nIt is damp.\n## Newt\nIt sulks.\n":             "1 Newt?",
		"# Newt\n" + strings.Repeat("It sulks. ", 300) + "\n\n":      "1 Newt",
		"3 Lost Children: ":                                          "3 Lost Child",
		"2 Fishwives: ":                                              "2 Fishwife",
	} {
		got := describe(above+numbers, rules.ByTHAC0)
		if name := strings.Replace(got, ": hp 1d8 AC 7 T 19 1d4 ML 0 XP 0", "", 1); name != want {
			t.Errorf("%q gives %s, want %s", above, got, want)
		}
	}
}

func TestABlockHoldsTogetherAcrossWordsThatAreNotUnderstood(t *testing.T) {
	for text, want := range map[string]string{
		"Newt AC 7, HD 1, D 1d4\nA nest has a mother of 3 HD, AC 5.":                               "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newts (2) [AC 7, HD 1, DM 1d4, XP 10, Book 9] Total XP: 20. HP: 3, 5.":                    "2 Newt: hp [3 5] AC 7 T 19 1d4 ML 0 XP 10?",
		"Newt\nAC 7\nHD 1\nAttacks: 1\nDamage: 1d4\nMorale: 7 or worse\nXP: 10\nAttacks: nip":      "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 7 XP 10?",
		"Newt\nArmour-Class: 7\nHitDice: 1\nNo.of.Attacks: 2\nAttack/Damage: 1d4 (paw)":            "1 Newt: hp 1d8 AC 7 T 19 1d4&paw/1d4&paw ML 0 XP 0",
		"Newt AC 7, HD 1, ML 8. Two paws (1d2 each) and one nip (1d4).":                            "1 Newt: hp 1d8 AC 7 T 19 1d2/1d2/1d4 ML 8 XP 0?",
		"Newt\nAC 7\nHD 1\nAttacks: 2 paws\nAttacks: 1 nip":                                        "1 Newt: hp 1d8 AC 7 T 19 1d6/1d6 ML 0 XP 0?",
		"Newts: AC 7, HD 1, hp 4, 1 att for 1-4 dam; Morale 7":                                     "1 Newt: hp [4] AC 7 T 19 1d4 ML 7 XP 0?",
		"Newts: AC 7, HD 1, hp 4, 2 att 1d4":                                                       "1 Newt: hp [4] AC 7 T 19 1d4/1d4 ML 0 XP 0?",
		"Newts: AC 7, HD 1, hp 4, 2 Attacks for 1d4":                                               "1 Newt: hp [4] AC 7 T 19 1d4/1d4 ML 0 XP 0?",
		"Newts: AC 7, HD 1, hp 4, 2 att 1, dmg 1d4":                                                "2 Newt: hp [4 2] AC 7 T 19 1d4 ML 0 XP 0",
		"Newt: AC 7, HD 1, Att 1 nip for 1d4 damage; ML 6":                                         "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 6 XP 0",
		"Newt\nArmor Class: [13]\nHit Dice: 1\nDamage: 1d4\nXP for Defeating 35":                   "1 Newt: hp 1d8 AC 6 T 19 1d4 ML 0 XP 35?",
		"Newt Dmg: 1d4 AC: 7 Lvl: 2 Slime: it is slippery":                                         "1 Newt: hp 2d8 AC 7 T 18 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, hp 4, 3 attacks: 1-2/1-2/1-4":                                            "1 Newt: hp [4] AC 7 T 19 1d2/1d2/1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Pike (2-8 +1 damage)":                                                    "1 Newt: hp 1d8 AC 7 T 19 2d4+1 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att 2 paws, 1 nip + 1 hug, Dam 1d2 paw, 1d4 nip, 2d4 hug":                "1 Newt: hp 1d8 AC 7 T 19 1d2/1d2/1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att stamp / nip (1d4) and 1 tail (1d2)":                                  "1 Newt: hp 1d8 AC 7 T 19 1d4/1d2 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att 1 nip + gulp on 19/20, Dam 1d4":                                      "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att 1 nip + special, see below, Dam 1d4":                                 "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HP 4, ATK 1 nip +1 (1d4) and 2 paws +1, LV 1":                                  "1 Newt: hp [4] AC 7 T 18 1d4/1d6/1d6 ML 0 XP 0?",
		"Newt AC 7, HD 1½, D 1d4":                                                                  "refused",
		"Newt AC 7, HD 1, D ld4+l":                                                                 "1 Newt: hp 1d8 AC 7 T 19 1d4+1 ML 0 XP 0",
		"Newt\nAC: 7\nHD: 1\nDamage: 1d4\nSpecial: its tail is AC 2\nSize: S":                      "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0",
		"Newt\n+----+----+\n| AC: | 7 |\n+----+----+\n| HD: | 1 |\n+====+====+\n| Damage: | 1d4 |": "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0",
		"Newt AC 7, HD 1&#43;1, Att 2 &times; paw (1d2), 1&nbsp;&times; nip (1d4)":                 "1 Newt: hp 1d8+1 AC 7 T 18 1d2/1d2/1d4 ML 0 XP 0",
		"Newt AC 7, HD 1, Att 2 paws (1d2) 1 nip (1d4)":                                            "1 Newt: hp 1d8 AC 7 T 19 1d2/1d2/1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att nip (Hit 11 (1d20+1), Damage 2 (1d4))":                               "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0",
		"Newt AC 7, HD 1, Att 1 club or paw/1 nip, Dam 1d6 club or 1d2 paw/1d4 nip":                "1 Newt: hp 1d8 AC 7 T 19 1d6/1d4 ML 0 XP 0?",
		"newt ac 7 hd 1 attacks 2 damage 1d4":                                                      "1 Newt: hp 1d8 AC 7 T 19 1d4/1d4 ML 0 XP 0",
		"Newt (AC 7; HD 1; hp 4 each; damage 1-4)":                                                 "1 Newt: hp [4] AC 7 T 19 1d4 ML 0 XP 0",
		"Newt\nAC:\nHD:\nDamage:\nMorale:\n\n7\n1\n1d4\n8\n\nIt sulks.":                            "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 8 XP 0",
		"Newt\r\nAC:\r\nHD:\r\nDamage:\r\nMorale:\r\n7\r\n1\r\n1d4\r\n8":                           "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 8 XP 0",
		"Newt\nAC:\nHD:\nDamage:\nMorale:\n\n7\n1d4\n8":                                            "refused",
		"## Newt\n\nA damp thing, larger than a toad. AC 7, HD 1, D 1d4":                           "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"## Old Mill\n\nThree newts live in the mud here. AC 7, HD 1, D 1d4":                       "3 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"## 4. Cellar\n\nA newt lives here. AC 7, HD 1, D 1d4":                                     "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt: Has AC 7, HD 1, D 1d4":                                                              "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att 0 nips":                                                              "1 Newt: hp 1d8 AC 7 T 19  ML 0 XP 0",
		"Newt - Cellar 3. AC 7, HD 1, D 1d4":                                                       "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt: 2' long and damp. They sulk. AC 7, HD 1, D 1d4":                                     "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt is a Damp Thing with AC 7, HD 1, D 1d4":                                              "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"## Newt\n## small animal / plant-mindless-neutral\nAC 7, HD 1, D 1d4":                     "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0",
		"Newt\nNo. Encountered 1d4; 2d6 in ponds\nAC 7\nHD 1\nAttacks 1 nip (1d4)":                 "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Dam 1d4+1 due to Strength":                                               "1 Newt: hp 1d8 AC 7 T 19 1d4+1 ML 0 XP 0",
		"Newt AC 7, HD 1, Dam 1d4+2 (bonus for strength of 16), ML 7":                              "1 Newt: hp 1d8 AC 7 T 19 1d4+2 ML 7 XP 0",
		"2 Newts: AC 7, HD 1, D 1d4\nHP 3 ☐☐☐\n2 ☐☐\n4 Efts: AC 9, HD 1, D 1d2":                    "2 Newt: hp [3 2] AC 7 T 19 1d4 ML 0 XP 0; 4 Eft: hp 1d8 AC 9 T 19 1d2 ML 0 XP 0",
		"Newt\nAC: 7\nHD: 1\nDamage: 1d4\nWits: 4\nMoral: 8\nHome: ponds\nAlignment: N\nXP: 10":    "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 8 XP 10?",
		"Newt\n| Home | Ponds, Bogs | Armour Class | 7 |\n| Hit Dice | 1 | Damage | 1d4 |":         "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt\nDF +1, AC 7, HD 1, D 1d4":                                                           "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Sulk is a newt of ill fame. It fears a heron.\n\nAC 7, HD 1, D 1d4":                       "1 Sulk: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Odo the Bold, a priest: AC 7, Level 2 Cleric, hp 9, D 1d4":                                "1 Odo the Bold: hp [9] AC 7 T 18 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1 + l, #AT I, D ld4":                                                        "1 Newt: hp 1d8+1 AC 7 T 18 1d4 ML 0 XP 0",
		"Newt AC 7, D 1d4, HD 1, hp 8 4' long":                                                     "1 Newt: hp [8] AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att two handed axe (1d8)":                                                "1 Newt: hp 1d8 AC 7 T 19 1d8 ML 0 XP 0",
		"Newt AC 7, HD 1, Att Weapon (+1) or nip (+1, 1d4 + rot)":                                  "1 Newt: hp 1d8 AC 7 T 18 1d6 ML 0 XP 0?",
		"Newt [AC 7, HD 1, D 1d4, Lore: it heals 1hp a day]\nTwo are here [Hit Points: 3, 5]":      "2 Newt: hp [3 5] AC 7 T 19 1d4 ML 0 XP 0?",
		"Odo the bald (AC 7, HD 1, Att 1 × nip, (1d4))":                                            "1 Odo the bald: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att nip (d20 to hit, 3 (1d4+1) damage)":                                  "1 Newt: hp 1d8 AC 7 T 19 1d4+1 ML 0 XP 0",
		"Newt AC n/a, HD 1, D 1d4":                                                                 "1 Newt: hp 1d8 AC 9 T 19 1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, Att paw (1d2) x2, nip 1d4 + poison":                                      "1 Newt: hp 1d8 AC 7 T 19 1d2/1d2/1d4&poison ML 0 XP 0",
		"Newt AC 7, HD 1, Att 2x1d4":                                                               "1 Newt: hp 1d8 AC 7 T 19 1d4/1d4 ML 0 XP 0",
		"Newt AC 7, HD 1, Att 2, special, D 1d4":                                                   "1 Newt: hp 1d8 AC 7 T 19 1d4/1d4 ML 0 XP 0?",
		"Newt AC 7, HD 1, D 1d4 (spear)":                                                           "1 Newt: hp 1d8 AC 7 T 19 1d4 ML 0 XP 0",
		"Newt AC 7, HD 1, Att nip 1d3x2":                                                           "1 Newt: hp 1d8 AC 7 T 19 1d3/1d3 ML 0 XP 0",
		"Newt AC 7, HD 1, D 1-2/1-2 & 1-4":                                                         "1 Newt: hp 1d8 AC 7 T 19 1d2/1d2/1d4 ML 0 XP 0",
		"Newt AC 7, HD 1, Att 2 paws (1d2), 1 nip (1d4) or by weapon, 1 nip (1d4)":                 "1 Newt: hp 1d8 AC 7 T 19 1d2/1d2/1d4 ML 0 XP 0?",
	} {
		if got := describe(text, rules.ByTHAC0); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestARecordIsReadByItsKeys(t *testing.T) {
	for _, text := range []string{
		`{"armorClass": 7, "hitDice": "1", "noOfAttacks": 2, "damage": "1d4", "name": "Newt", "home": "ponds"}`,
		"+++\nac = \"7\"\nattacks = [\"2 paws (1d4)\"]\ndate = 2001-02-03\nhd = \"1\"\ntitle = \"Newt\"\n+++",
		"---\nlayout: page\ntitle: Newt\n---\n\n**HD:** 1 &nbsp; **AC:** 7 <br>\n**Attacks:** 2 paws (1d4) <br>",
		"name: Newt\nac: 7\nhd: 1\nactions:\n  - name: Paws\n    desc: 2 × paw (1d4)",
		"name: Newt\nac: 7\nhd: 1\nattackRoutine: 2x Paw\nattacks:\n  - name: Paw\n    desc: 1d4",
	} {
		if got, want := describe(text, rules.ByTHAC0), "1 Newt: hp 1d8 AC 7 T 19 1d4/1d4 ML 0 XP 0"; got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestAColumnIsNamedForItsVariant(t *testing.T) {
	const numbers = "\n| AC: | 7 | 5 |\n| HD: | 1 | 3 |\nMorale:  -- 9 --"
	for above, want := range map[string]string{
		"Newt, Common (and Giant)\n| | Common | Giant |": "Newt, Giant",
		"Newt\n| | Pond Newt | Cave Newt |":              "Cave Newt",
		"Newt\n| | Eft | Newt |":                         "Newt",
		"Efts and Newts\n| | Newt | Eft |":               "Eft",
		"Newt\n| | Very Young | Very Old |":              "Newt",
		"Newt\n| | Newt 1d4 | Newt 2d6 |":                "Newt",
		"| | Newt | Eft |":                               "Eft",
	} {
		got, err := Read(above+numbers, Setting{Edition: rules.BX, Combat: rules.BX.Combat(rules.ByTHAC0), Answers: []int{1}})
		if err != nil || len(got) != 1 || got[0].Name != want || got[0].AC != 5 || got[0].Morale != 9 {
			t.Errorf("the second column of %q gives %+v, %v; want %s", above, got, err, want)
		}
	}
}

func TestColumnsHoldTogetherAcrossCellsThatAreNotRead(t *testing.T) {
	for _, text := range []string{
		"Newts\n\tPond Newt\tCave Newt\nMove:\t60-ft; 90-ft swimming\t30-ft\nAC:\t7\t5\nHD:\t1 to 2 hp\t3\nDamage:\t1d2\t1d8",
		"Newts\n\tPond Newt\tCave Newt\nAC:\t7\t5\nHD:\t1 hp\t3\nSize:\tSmall\tLarge\nDamage:\t1d2\t1d8",
		"EFT NEWT OLM SIREN\nAC 7 5 4 3\nHD 1 3 4 5\nDAMAGE 1d2; 1d8; 2d4; 2d6",
		"EFT NEWT OLM SIREN\nAC 5\nHD 1 3 4 5\nATTACKS 1 (1d2) 1 (1d8) 1 (2d4) 1 (2d6)",
	} {
		got, err := Read(text, Setting{Edition: rules.BX, Combat: rules.BX.Combat(rules.ByTHAC0), Answers: []int{1}})
		if err != nil || len(got) != 1 || !strings.Contains(got[0].Line(rules.BX), "Newt: AC 5 [14], HD 3, THAC0 by HD, Att 1 × (1d8)") {
			t.Errorf("the second column of %q gives %+v, %v", text, got, err)
		}
	}
}

func TestWordsThatMayChangeAnAttackAreShown(t *testing.T) {
	for _, attacks := range []string{
		"Att gore (1d8) x2 damage on a charge", "Att nip (1d6), gulp (3d6) on 19/20", "Att nip (1d6), tail (3d6) see below",
		"D 2 (1d8)", "D 1d8 + Str bonus", "Att sword (1d8 + Str bonus)", "D 1d8 + bonus for strength", "Att spit (1d8) 3 times a day (2d6)",
	} {
		if got := describe("Newt: AC 7, HD 2, "+attacks+", ML 8", rules.ByTHAC0); !strings.HasSuffix(got, "?") {
			t.Errorf("%q gives %s, with no doubt", attacks, got)
		}
	}
}
