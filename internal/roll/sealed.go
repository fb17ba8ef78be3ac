package roll

// Sealed is steps that stay for referees, though the roll around them is public
// or revealed, because their dice or words give a monster's numbers away. They
// are not among the roll's Throws, and so are in no total, picture or export.
// The JSON names are part of the stored format.
type Sealed struct {
	Steps  Outcome `json:"steps"`
	Totals []Total `json:"totals"`
}

func seal(steps ...Step) *Sealed {
	sealed := &Sealed{Steps: steps}
	for step := range sealed.Steps.Throws() {
		sealed.Totals = append(sealed.Totals, Total{Dice: step.Dice, Thrown: step.Thrown, Total: step.Total, Target: step.Target})
	}
	return sealed
}

// Open gives the steps, with their dice.
func (s Sealed) Open() Outcome {
	s.Steps.RestoreDice(s.Totals)
	return s.Steps
}
