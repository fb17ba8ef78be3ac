package commands

import (
	"context"
	"strings"
	"time"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/download"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/sheet"
	"wingit/internal/store"
	"wingit/rules"
)

const continueOwnExport chat.Action[download.Position] = "privacy-export"

func (a *app) privacyExportCommand() chat.Command {
	return chat.Command{
		Name: "export", Summary: "Download your own data, from every server",
		Examples: []string{"/privacy export"},
		Run: chat.WithoutOptions(func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
			return a.exportOwnData(ctx, r, download.Position{})
		}),
		Actions: []chat.ActionHandler{continueOwnExport.HandledBy(a.exportOwnData)},
		Needs:   chat.Needs{Lane: chat.Scanning},
	}
}

// location is where something is kept. No channel means the whole server.
type location struct {
	Server  chat.ServerID  `json:"server_id,string"`
	Channel chat.ChannelID `json:"channel_id,string,omitempty"`
}

type ownCharacter struct {
	location
	sheet.Character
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
	render.ExportedHeader
	Totals []render.ExportedTotal `json:"totals,omitempty"` // absent while secret
}

// ownData is the head of the export. Released fields keep their names.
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
			table.Bands = append(table.Bands, ownBand{render.BandRange(t.Item, i), band.Label, band.Retry})
		}
		data.Tables = append(data.Tables, table)
	}
	for _, c := range kept.Calls {
		data.Calls = append(data.Calls, ownCall{location{c.Server, c.Channel}, c.Time.Format(time.RFC3339), c.UserName, c.Request.Ability, c.Label})
	}
	for _, scope := range kept.RefereeOf {
		data.RefereeOf = append(data.RefereeOf, location{scope.Server, scope.Item})
	}
	return data
}

func (a *app) exportOwnData(ctx context.Context, r *chat.Request, from download.Position) (chat.Reply, error) {
	viewer := access.From(ctx).Viewer
	kept, err := a.store.Belongings(ctx, r.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	unclosed := strings.TrimSuffix(string(render.JSON(newOwnData(r.User.ID, kept))), "}")
	return download.Download{
		Name: "my-data", Continue: continueOwnExport,
		Note: "Your data, from every server. Unrevealed blind rolls come without their results, and hidden rolls are left out, unless they were made here and you are a referee here.",
		Layout: download.Layout{
			Extension: "json", FirstHead: unclosed + ",\n\"rolls\":[\n",
			Head: "{\"rolls\":[\n", Separator: ",\n", Tail: "\n]}\n",
		},
		Rolls: func(ctx context.Context, after chat.InteractionID) store.Rolls {
			return a.store.UserRolls(ctx, r.User.ID, after)
		},
		Rows: func(own roll.Roll) [][]byte {
			if !viewer.MayKnowOf(own) {
				return nil
			}
			row := ownRoll{location{own.Server, own.Channel}, render.ExportHeader(own.Header), render.ExportTotals(own, viewer)}
			return [][]byte{render.JSON(row)}
		},
	}.Start(ctx, r, from)
}
