package dice

import "fmt"

// faces is a run of a die's faces, such as those to roll again. The zero value
// holds none.
type faces struct{ low, high int }

func (f faces) empty() bool { return f.low == 0 }

func (f faces) has(face int) bool { return f.low <= face && face <= f.high }

func (f faces) size() int {
	if f.empty() {
		return 0
	}
	return f.high - f.low + 1
}

// comparison spells the run as Parse reads it. A run of several faces always
// reaches one end of its die.
func (f faces) comparison() string {
	switch f.low {
	case f.high:
		return fmt.Sprintf("=%d", f.low)
	case 1:
		return fmt.Sprintf("<=%d", f.high)
	default:
		return fmt.Sprintf(">=%d", f.low)
	}
}

// String names the faces in words, such as "6s", "1 and 2" or "8 to 10".
func (f faces) String() string {
	switch f.size() {
	case 1:
		return fmt.Sprintf("%ds", f.low)
	case 2:
		return fmt.Sprintf("%d and %d", f.low, f.high)
	default:
		return fmt.Sprintf("%d to %d", f.low, f.high)
	}
}
