package chat

import "time"

// Lane is how much work a command is. Each lane has turns of its own, so that
// heavy work holds up neither rolls nor the other heavy lane.
type Lane int

const (
	Quick     Lane = iota
	Computing      // up to a fraction of a second of processor time
	Scanning       // reads a whole log
	Patient        // long, but mostly waiting
)

// timeLimit covers waiting for a turn, and the work itself.
func (l Lane) timeLimit() time.Duration {
	if l == Scanning || l == Patient {
		return 5 * time.Minute
	}
	return 15 * time.Second
}
