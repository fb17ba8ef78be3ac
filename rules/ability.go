package rules

// Ability is one of the six abilities, by its three-letter name.
type Ability string

// Abilities lists them in the order in which they are rolled.
func Abilities() []Ability { return []Ability{"str", "int", "wis", "con", "dex", "cha"} }

var abilityNames = map[Ability]string{
	"str": "Strength", "int": "Intelligence", "wis": "Wisdom",
	"con": "Constitution", "dex": "Dexterity", "cha": "Charisma",
}

// Name is the full name, such as "Strength".
func (a Ability) Name() string { return abilityNames[a] }
