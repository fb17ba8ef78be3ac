package access

import (
	"context"

	"wingit/internal/fight"
	"wingit/internal/sheet"
	"wingit/internal/store"
)

// scene is what a request has read so far. Each part is nil until then.
type scene struct {
	fight  *fight.Fight
	party  *sheet.Party
	sheets map[sheet.Ref]sheet.Character
}

// Remembering gives the same standing, but one that reads the fight, the party and each
// character only once. An attack consults them at several steps on its way to an order.
// What it has read is out of date as soon as the request changes anything.
func (s *Standing) Remembering() *Standing {
	same := *s
	same.scene = &scene{sheets: map[sheet.Ref]sheet.Character{}}
	return &same
}

func (s *Standing) remembered() *scene {
	if s.scene == nil {
		return s.Remembering().scene
	}
	return s.scene
}

// Fight reads the channel's latest fight.
func (s *Standing) Fight(ctx context.Context, db *store.Store) (fight.Fight, error) {
	return readOnce(&s.remembered().fight, func() (fight.Fight, error) { return db.Fight(ctx, s.Place) })
}

// Party reads the channel's party.
func (s *Standing) Party(ctx context.Context, db *store.Store) (sheet.Party, error) {
	return readOnce(&s.remembered().party, func() (sheet.Party, error) { return db.Party(ctx, s.Place) })
}

// Character finds one by name, or fails with store.ErrNotFound. It checks no right to it.
func (s *Standing) Character(ctx context.Context, db *store.Store, who sheet.Ref) (sheet.Character, error) {
	sheets := s.remembered().sheets
	if known, found := sheets[who]; found {
		return known, nil
	}
	character, err := db.Character(ctx, s.Place.Server, who.Player, who.Name)
	if err == nil {
		sheets[who], sheets[sheet.Ref{Player: who.Player, Name: character.Name}] = character, character
	}
	return character, err
}

func readOnce[Value any](kept **Value, read func() (Value, error)) (Value, error) {
	if *kept != nil {
		return **kept, nil
	}
	value, err := read()
	if err == nil {
		*kept = &value
	}
	return value, err
}
