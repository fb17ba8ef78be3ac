package access

import (
	"slices"

	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/store"
)

// KnowsTable is the one rule for who may know of a table. One for referees is
// known to its author, and to the referees of the channel where it was loaded,
// unless those come from a later tier than they did then.
//
// serverReferees must hold everyone who is named for that channel, its parent and the server.
func (s *Standing) KnowsTable(info store.TableInfo, serverReferees []store.Referee) bool {
	access := info.Access
	if !access.RefereesOnly || info.Author == s.User.ID {
		return true
	}
	there := *s.Request
	if s.Place.OnServer() {
		there.Place = chat.Place{Kind: chat.Channel, Server: info.Server, Channel: access.Channel, Parent: access.Parent}
		if access.Parent != 0 {
			there.Place.Kind = chat.Thread
		}
	}
	// Discord tells a user's permissions only for the channel that they are in.
	there.User.ManagesChannel = s.User.ManagesChannel && slices.Contains(s.Place.Scopes(), access.Channel)
	rank := (&Standing{Request: &there}).RankIn(there.Place.Channel, serverReferees)
	return rank.Referee && rank.Tier <= access.Tier
}

// RefereesKnowTable reports whether every referee here knows a table for
// referees. Where nobody is named, here or there, the managers are taken to be the same people.
func (s *Standing) RefereesKnowTable(info store.TableInfo, serverReferees []store.Referee) bool {
	if !s.Place.OnServer() {
		return true
	}
	here, _ := refereesOf(s.Place.Channel, s.Place.Parent, serverReferees)
	there, tier := refereesOf(info.Access.Channel, info.Access.Parent, serverReferees)
	outsider := func(who chat.Who) bool { return !slices.Contains(there, who) && who != chat.Who{User: info.Author} }
	if len(here) == 0 && len(there) > 0 {
		return false
	}
	return tier <= info.Access.Tier && !slices.ContainsFunc(here, outsider)
}

// refereesOf lists the named users and roles who are a channel's referees.
func refereesOf(channel, parent chat.ChannelID, named []store.Referee) (referees []chat.Who, tier roll.Tier) {
	for _, tier := range []roll.Tier{roll.NamedForChannel, roll.NamedForServer} {
		for _, referee := range named {
			applies := referee.Scope == channel || referee.Scope == parent || referee.Scope == chat.WholeServer
			if applies && TierOf(referee) == tier {
				referees = append(referees, referee.Who)
			}
		}
		if len(referees) > 0 {
			return referees, tier
		}
	}
	return nil, roll.ChannelManagers
}

// TableAccess is the access of a table that is loaded or switched here and now.
func (s *Standing) TableAccess(refereesOnly bool) store.TableAccess {
	return store.TableAccess{RefereesOnly: refereesOnly, Channel: s.Place.Channel, Parent: s.Place.Parent, Tier: s.Viewer.Tier}
}
