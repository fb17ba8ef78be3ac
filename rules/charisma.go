package rules

// CharismaTables lists the reaction tables of B/X, to which Charisma is added.
func CharismaTables() []Table {
	return []Table{
		{"bx-reaction", 2, 6, []Band{
			{2, "Attacks", RetryNo}, {5, "Hostile", RetryNo}, {8, "Unsure", RetryNo}, {11, "Will talk", RetryNo}, {12, "Friendly", RetryNo},
		}},
		{"bx-hiring", 2, 6, []Band{
			{2, "Offended", RetryNo}, {5, "Refuses", RetryNo}, {8, "Roll again", RetryYes},
			{11, "Accepts", RetryNo}, {12, "Accepts, loyalty +1", RetryNo},
		}},
	}
}

// CharismaBonus is what a score adds to a reaction. A score of 0 is one that is not known.
func CharismaBonus(score int) int {
	switch {
	case score == 0:
		return 0
	case score <= 3:
		return -2
	case score <= 8:
		return -1
	case score <= 12:
		return 0
	case score <= 17:
		return 1
	default:
		return 2
	}
}
