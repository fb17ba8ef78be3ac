package store

import (
	"fmt"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/roll"
)

// audience numbers the rolls of a channel that are alike in who may see them.
// The indexes keep each audience apart, so a reader never passes over rolls
// that are not for them. SQL holds no rule of secrecy: roll.Viewer is asked
// about one roll of each audience, and its answers choose what is read.
type audience int

// audienceOfRow must be spelt as in the indexes, or neither database uses them.
const audienceOfRow = `(CASE WHEN visibility = 'public' OR revealed THEN 0 WHEN visibility = 'blind' THEN 10 + tier ELSE 20 + tier END)`

const (
	openAudience   audience = 0
	blindAudience  audience = 10 // plus the tier
	hiddenAudience audience = 20 // plus the tier
)

// audiences lists those whose rolls in a channel pass a test.
func audiences(channel chat.ChannelID, passes func(roll.Roll) bool) (passed []audience) {
	try := func(number audience, visibility roll.Visibility, tier roll.Tier) {
		if passes(roll.Roll{Header: roll.Header{Channel: channel, Visibility: visibility, Tier: tier}}) {
			passed = append(passed, number+audience(tier))
		}
	}
	try(openAudience, roll.Public, 0)
	for tier := roll.NamedForChannel; tier <= roll.ChannelManagers; tier++ {
		try(blindAudience, roll.Blind, tier)
		try(hiddenAudience, roll.Hidden, tier)
	}
	return passed
}

// inAudiences is a condition that holds for the rolls of some audiences. There must be at least one.
func inAudiences(list []audience) string {
	numbers := make([]string, len(list))
	for i, number := range list {
		numbers[i] = fmt.Sprint(number)
	}
	return audienceOfRow + ` IN (` + strings.Join(numbers, ", ") + `)`
}

// direction is a way to go through rolls.
type direction struct{ beyond, order string }

var (
	forward  = direction{">", "ASC"}
	backward = direction{"<", "DESC"}
)

// nearestRolls is a query for the rolls of some audiences that lie nearest
// beyond the ID $1. The condition must fix the columns that come before the
// audience in an index. Then no more than limit rows are read for each audience.
func nearestRolls(condition string, list []audience, way direction, limit int) string {
	parts := make([]string, len(list))
	for i, number := range list {
		parts[i] = fmt.Sprintf(`SELECT * FROM (%s WHERE %s AND %s = %d AND id + 0 %s $1 ORDER BY id + 0 %s LIMIT %d) AS part`,
			selectRolls, condition, audienceOfRow, number, way.beyond, way.order, limit)
	}
	return fmt.Sprintf(`SELECT * FROM (%s) AS parts ORDER BY id %s LIMIT %d`, strings.Join(parts, ` UNION ALL `), way.order, limit)
}
