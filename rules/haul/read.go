package haul

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"wingit/internal/ident/names"
	"wingit/rules"
	"wingit/rules/dice"
	"wingit/rules/roll"
)

// The limits of one text.
const (
	MaxText = 1000 // characters
	maxDice = 100  // in one amount

	// maxOfMetal tells "3 silver daggers" from what may be coins, such as "200 gold crowns".
	maxOfMetal = 20
)

// Doubt is why a part of a text can't be read with certainty.
type Doubt int

const (
	Unreadable  Doubt = iota
	EachOrAll         // a price that may be for each of several things, or for all
	HowMany           // a price for each, and no number
	DiceForEach       // dice that may be rolled once, or for each thing
	NoSuchCoin        // in this edition
	NoSign            // another part has a minus, which may be meant for this one too
	PlusOrCount       // a plus that may be magic, or a number to add
	TwoThings         // one price after several things, or coins that may be no price
	TooLarge
)

// ReadError is the first part of a text that is in doubt.
type ReadError struct {
	Part  string
	Doubt Doubt
}

func (e *ReadError) Error() string { return "can't read " + e.Part }

// Finds is treasure as it was written, before any dice are rolled.
type Finds []find

// find is coins, or one kind of thing.
type find struct {
	out   bool
	name  string // empty for coins
	count amount // of things; zero if none was written
	price amount // in coins; zero if there is none
	coin  rules.Money
	whole bool // the price is for all of them together
}

type amount struct {
	fixed int
	dice  string // in their standard spelling
	most  int64
}

const (
	numberPattern = `(?:\d{1,3}(?:,\d{3})+|\d+)`
	dicePattern   = `\d*d\d+(?: ?[-+] ?\d+)?|` + numberPattern + `[-–]` + numberPattern // or a range, as the old books print dice
	amountPattern = `((?:` + dicePattern + `|\((?:` + dicePattern + `)\))(?: ?[×x*] ?` + numberPattern + `)?|` + numberPattern + `)`
	coinPattern   = `([csegp]p|(?:copper|silver|electrum|gold|platinum)(?: pieces?| coins?)?)`
)

var (
	thousands       = regexp.MustCompile(`\d(?:,\d{3})+`)
	coinsFirst      = regexp.MustCompile(`(?i)^` + amountPattern + ` ?` + coinPattern + `(?:$| and | ?[+&] ?| )`)
	priceLast       = regexp.MustCompile(`(?i)^(.+?)(?: | ?[:(@] ?)` + amountPattern + ` ?` + coinPattern + `(?: value)?(?: (each|apiece|total|in all))?\)?$`)
	priceBeforeName = regexp.MustCompile(`(?i)^(an?|` + strings.Join(smallNumbers, "|") + `|\d+ ?[×x]) (` + numberPattern + ` ?[csegp]p) (\pL.*)`) // As in "two 50 gp gems".
	linkWord        = regexp.MustCompile(`(?i)(?:^|[ (]+)(at|(?:(?:which|that) (?:is|are) )?(?:each )?worth|valued at|value|of|with|holding|holds|containing|contains|for|-|–|—)$`)
	container       = regexp.MustCompile(`(?i)^(?:an?|the) (?:\pL+ ){1,3}?(?:with|of|holding|holds|containing|contains) `)
	countFirst      = regexp.MustCompile(`(?i)^` + amountPattern + `(?: ?[×x])? (.+)$`)
	startsWithMetal = regexp.MustCompile(`(?i)^` + coinPattern + `\b`)
	goodName        = regexp.MustCompile(`^(?:\pL|\+\d+ \pL|\d+['’] \pL)`)

	// joinsTwo matches a name that runs on into something else, as "black and white pearl" does not.
	joinsTwo = regexp.MustCompile(`(?i) (?:and|plus|&|\+)(?:$| (?:\d|(?:an?|the|some|` + strings.Join(smallNumbers, "|") + `) ))`)

	// hidesAmount matches a name that holds what may be money, dice, a chance or a number of things.
	hidesAmount = regexp.MustCompile(`(?i)\d ?(?:[csegp]ps?|gold|silver|copper|electrum|platinum|coins?|xp|[gk])\b|\b\d*d\d|%|(?:^|[^-+\d])\d[\d,.]*\)?$|` +
		`\b(?:[csegp]p+s?|xp|each|apiece|dozens?|pairs?|hundreds?|thousands?|\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)\b|` +
		`^(?:..?|coins?|pieces?|` + coinPattern + `|.*\b(?:pieces|coins)\b.*|(?:gold|silver|copper|electrum|platinum) (?:in|on|under|and|per)\b.*)$`)
)

var smallNumbers = []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

// Read reads a list such as "2d6×100 sp, 3 gems at 50 gp, a silver idol 400 gp, a map".
// A minus before a part takes it out. Its error is always a *ReadError.
func Read(text string, edition *rules.Edition) (finds Finds, err error) {
	if utf8.RuneCountInString(text) > MaxText {
		return nil, &ReadError{text, TooLarge}
	}
	var unsigned string
	for _, part := range parts(text) {
		rest, out := strings.CutPrefix(strings.Replace(part, "−", "-", 1), "-")
		in := strings.HasPrefix(part, "+")
		if in && (!plusOfMagic.MatchString(part) || coinsFirst.MatchString(part[1:])) {
			rest = part[1:]
		}
		read, doubt, sure := readPart(strings.TrimSpace(rest), edition)
		if !sure {
			return nil, &ReadError{part, doubt}
		}
		if !in && !out {
			unsigned = part
		}
		for _, f := range read {
			if f.out = out; out && (f.count.dice != "" || f.name != "" && f.price.dice != "") {
				return nil, &ReadError{part, Unreadable}
			}
			finds = append(finds, f)
		}
	}
	switch {
	case len(finds) == 0:
		return nil, &ReadError{text, Unreadable}
	case unsigned != "" && slices.ContainsFunc(finds, func(f find) bool { return f.out }):
		return nil, &ReadError{unsigned, NoSign}
	}
	return finds, nil
}

// plusOfMagic matches the start of "+1 sword", where the plus is part of the name.
var plusOfMagic = regexp.MustCompile(`^\+[1-5] `)

// parts splits a text at each comma, other than those of 1,000, and at semicolons and the ends of lines.
func parts(text string) (list []string) {
	text = thousands.ReplaceAllStringFunc(text, func(number string) string { return strings.ReplaceAll(number, ",", "\x00") })
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		part = names.SingleSpaced(strings.ReplaceAll(part, "\x00", ","))
		if part = strings.TrimPrefix(strings.TrimRight(part, "."), "and "); part != "" {
			list = append(list, part)
		}
	}
	return list
}

func readPart(text string, edition *rules.Edition) (finds Finds, doubt Doubt, sure bool) {
	var written [][]string
	rest := text[len(container.FindString(text)):]
	isContained := rest != text
	for match := coinsFirst.FindStringSubmatch(rest); match != nil; match = coinsFirst.FindStringSubmatch(rest) {
		written, rest = append(written, match), rest[len(match[0]):]
	}
	// "3 silver daggers" only starts like coins, and "a ring of 50 gp" may be a thing with its price.
	if rest != "" || text == "" || isContained && len(written) < 2 {
		thing, doubt, sure := readThing(text, edition)
		return Finds{thing}, doubt, sure
	}
	for _, match := range written {
		var coins find
		if doubt, sure := coins.setPrice(match[1], match[2], edition); !sure {
			return nil, doubt, false
		}
		finds = append(finds, coins)
	}
	return finds, 0, true
}

func (f *find) setPrice(number, coin string, edition *rules.Edition) (doubt Doubt, sure bool) {
	_, kind, _ := rules.CutCoin(coin)
	if f.coin, sure = edition.Coins[kind]; !sure {
		return NoSuchCoin, false
	}
	f.price, sure = readAmount(number)
	return TooLarge, sure && f.price.most <= int64(MaxWorth/f.coin)
}

func readThing(text string, edition *rules.Edition) (f find, doubt Doubt, sure bool) {
	each := false
	text = priceBeforeName.ReplaceAllString(text, "$1 $3 at $2")
	if match := priceLast.FindStringSubmatch(text); match != nil {
		if doubt, sure := f.setPrice(match[2], match[3], edition); !sure {
			return f, doubt, false
		}
		after, link := strings.ToLower(match[4]), strings.ToLower(strings.TrimLeft(linkWord.FindString(match[1]), " ("))
		f.whole = after == "total" || after == "in all"
		each = !f.whole && (after != "" || link == "at" || strings.HasSuffix(link, "each worth") || strings.Contains(text, "@"))
		text = strings.TrimRight(linkWord.ReplaceAllString(match[1], ""), " :@(")
	}
	first, rest, _ := strings.Cut(text, " ")
	first = strings.ToLower(first)
	if match := countFirst.FindStringSubmatch(text); match != nil {
		if f.count, sure = readAmount(match[1]); !sure || f.count.most > MaxCount {
			return f, TooLarge, false
		}
		text = match[2]
	} else if small := slices.Index(smallNumbers, first); small >= 0 || first == "a" || first == "an" {
		number := max(small+1, 1)
		f.count, text = amount{fixed: number, most: int64(number)}, rest
	} else if first == "the" {
		text = rest
	}
	f.name = text
	several, numbered := f.count.most > 1, f.count != amount{}
	switch {
	case f.coin > 0 && joinsTwo.MatchString(text):
		return f, TwoThings, false
	case !goodName.MatchString(text), hidesAmount.MatchString(text), countFirst.MatchString(text):
		return f, Unreadable, false
	case f.coin == 0 && f.count.most > maxOfMetal && startsWithMetal.MatchString(text):
		return f, Unreadable, false
	case !numbered && text[0] == '+' && strings.HasSuffix(text, "s"):
		return f, PlusOrCount, false
	case utf8.RuneCountInString(text) > MaxName:
		return f, TooLarge, false
	case f.coin > 0 && several && !each && !f.whole:
		return f, EachOrAll, false
	case each && several && f.price.dice != "":
		return f, DiceForEach, false
	case each && !numbered && strings.HasSuffix(text, "s"):
		return f, HowMany, false
	}
	return f, 0, true
}

// readAmount reports false for more than any haul holds, or for too many dice.
func readAmount(text string) (read amount, ok bool) {
	text = strings.ToLower(strings.ReplaceAll(text, ",", ""))
	count, _, _ := strings.Cut(strings.TrimPrefix(text, "("), "d")
	if !strings.ContainsAny(text, "d-–") {
		number, err := strconv.Atoi(text)
		return amount{fixed: number, most: int64(number)}, err == nil && number > 0
	}
	notation, err := dice.Parse(text)
	if number, _ := strconv.Atoi(count); err != nil || number > maxDice {
		return amount{}, false
	}
	_, most := notation.Rolls[0].Bounds()
	return amount{dice: notation.Rolls[0].String(), most: most}, most > 0
}

// Dice lists those that must be rolled.
func (finds Finds) Dice() (list []string) {
	for _, f := range finds {
		list = append(list, f.count.dice, f.price.dice)
	}
	return slices.DeleteFunc(list, func(text string) bool { return text == "" })
}

// Settled reports whether the treasure only adds, and has no dice left to roll.
func (finds Finds) Settled() bool {
	return len(finds.Dice()) == 0 && !slices.ContainsFunc(finds, func(f find) bool { return f.out })
}

// OnlyCoins reports whether the treasure has no things, and so no words of its writer's.
func (finds Finds) OnlyCoins() bool {
	return !slices.ContainsFunc(finds, func(f find) bool { return f.name != "" })
}

// Rolled gives the treasure, from an outcome with a step for each of Dice.
func (finds Finds) Rolled(outcome roll.Outcome) (treasure Treasure) {
	value := func(a amount) int {
		if a.dice != "" {
			a.fixed, outcome = max(int(outcome[0].Total), 0), outcome[1:]
		}
		return a.fixed
	}
	for _, f := range finds {
		thing := Thing{Name: f.name, Count: value(f.count), Each: rules.Money(value(f.price)) * f.coin}
		if f.whole && thing.Count > 1 { // They are one lot, since the price may not divide.
			thing.Name, thing.Count = "lot of "+strconv.Itoa(thing.Count)+" "+f.name, 1
		}
		switch {
		case f.name == "" && f.out:
			treasure.Coins -= thing.Each
		case f.name == "":
			treasure.Coins += thing.Each
		case f.out:
			treasure.Out = append(treasure.Out, thing)
		case thing.Count > 0 || f.count.dice == "":
			thing.Count = max(thing.Count, 1)
			treasure.Things = append(treasure.Things, thing)
		}
	}
	return treasure
}
