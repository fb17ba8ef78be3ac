package commands

import (
	"context"
	"strings"
	"time"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
)

const privacyExportAction chat.ActionName = "privacy-export" // last roll sent, next part

func (a *app) privacyExportCommand() chat.Command {
	return chat.Command{
		Name: "export", Summary: "Download your own data, from every server", Lane: chat.Scanning,
		Examples: []string{"/privacy export"},
		Run:      a.seated(a.exportOwnData),
		Actions:  map[chat.ActionName]chat.Handler{privacyExportAction: a.seated(a.exportOwnData)},
	}
}

// location is where something is kept. No channel means the whole server.
type location struct {
	Server  chat.ServerID  `json:"server_id,string"`
	Channel chat.ChannelID `json:"channel_id,string,omitempty"`
}

type ownCharacter struct {
	location
	store.Character
}

type ownBand struct {
	Range string      `json:"range"`
	Label string      `json:"label"`
	Retry rules.Retry `json:"try_again,omitempty"`
}

type ownTable struct {
	location
	Name  string    `json:"name"`
	Dice  string    `json:"dice"`
	Bands []ownBand `json:"bands"`
}

type ownCall struct {
	location
	Time    string        `json:"time"`
	User    string        `json:"user"`
	Ability rules.Ability `json:"ability"`
	For     string        `json:"for"`
}

type ownRoll struct {
	location
	exportRoll
	Totals []exportTotal `json:"totals,omitempty"` // absent while secret
}

type ownData struct {
	User       chat.UserID    `json:"user_id,string"`
	Characters []ownCharacter `json:"characters,omitempty"`
	Tables     []ownTable     `json:"tables,omitempty"`
	Calls      []ownCall      `json:"calls,omitempty"`
	RefereeOf  []location     `json:"referee_of,omitempty"`
}

func newOwnData(user chat.UserID, kept store.Belongings) ownData {
	data := ownData{User: user}
	for _, c := range kept.Characters {
		data.Characters = append(data.Characters, ownCharacter{location{Server: c.Server}, c.Item})
	}
	for _, t := range kept.Tables {
		table := ownTable{location: location{Server: t.Server}, Name: t.Item.Name, Dice: t.Item.Dice()}
		for i, band := range t.Item.Bands {
			table.Bands = append(table.Bands, ownBand{bandRange(t.Item, i), band.Label, band.Retry})
		}
		data.Tables = append(data.Tables, table)
	}
	for _, c := range kept.Calls {
		data.Calls = append(data.Calls, ownCall{location{c.Server, c.Channel}, c.Time.Format(time.RFC3339), c.UserName, c.Request.Ability, c.Label})
	}
	for _, seat := range kept.RefereeOf {
		data.RefereeOf = append(data.RefereeOf, location{seat.Server, seat.Item})
	}
	return data
}

func (a *app) exportOwnData(ctx context.Context, s *seat) (chat.Reply, error) {
	kept, err := a.store.Belongings(ctx, s.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	return download{
		name: "my-data", extension: "json", action: privacyExportAction,
		note:      "Your data, from every server. Unrevealed blind rolls come without their results, and hidden rolls are left out, unless they were made here and you are a referee here.",
		firstHead: strings.TrimSuffix(string(jsonRow(newOwnData(s.User.ID, kept))), "}") + ",\n\"rolls\":[\n",
		head:      "{\"rolls\":[\n", separator: ",\n", tail: "\n]}\n",
		rolls: func(ctx context.Context, after chat.InteractionID) store.Rolls {
			return a.store.UserRolls(ctx, s.User.ID, after)
		},
		rows: func(roll store.Roll) [][]byte {
			if !s.mayKnowOf(roll) {
				return nil
			}
			row := ownRoll{location: location{roll.Server, roll.Channel}, exportRoll: newExportRoll(roll)}
			if s.maySee(roll) {
				for _, total := range roll.Result.Totals {
					row.Totals = append(row.Totals, newExportTotal(total))
				}
			}
			return [][]byte{jsonRow(row)}
		},
	}.start(ctx, s.Request)
}
