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
	"wingit/internal/table"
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
	Cells []string    `json:"cells,omitempty"` // if there are several
}

type ownTable struct {
	location
	Name    string      `json:"name"`
	Dice    string      `json:"dice"`
	Access  tableAccess `json:"access"`
	Columns []string    `json:"columns,omitempty"`
	Bands   []ownBand   `json:"bands"`
	Note    string      `json:"note,omitempty"`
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
	for _, c := range kept.Calls {
		data.Calls = append(data.Calls, ownCall{location{c.Server, c.Channel}, c.Time.Format(time.RFC3339), c.UserName, c.Request.Ability, c.Label})
	}
	for _, scope := range kept.RefereeOf {
		data.RefereeOf = append(data.RefereeOf, location{scope.Server, scope.Item})
	}
	return data
}

// ownTables gives every table, with its rows for as long as they fit in so many bytes.
func (a *app) ownTables(ctx context.Context, kept []store.TableInfo, room int) (tables []ownTable, err error) {
	for _, info := range kept {
		named := ownTable{location: location{Server: info.Server}, Name: info.Name, Access: accessOf(info)}
		own := named
		if info.TextSize <= room {
			content, err := a.store.Table(ctx, info)
			if err != nil {
				return nil, err
			}
			own.fill(content)
		}
		size := len(render.JSON(own))
		if own.Bands == nil || size > room {
			own, size = named, 0
			own.Note = "The rows don't fit in this file. /table export, on that server, has them."
		}
		tables, room = append(tables, own), room-size
	}
	return tables, nil
}

func (own *ownTable) fill(content table.Table) {
	own.Dice, own.Columns = content.Dice, content.Columns
	for _, row := range content.Rows {
		band := ownBand{Range: render.RowRange(content, row), Label: content.Label(row), Retry: row.Retry}
		if len(row.Cells) > 1 {
			band.Cells = row.Cells
		}
		own.Bands = append(own.Bands, band)
	}
}

func (a *app) exportOwnData(ctx context.Context, r *chat.Request, from download.Position) (chat.Reply, error) {
	viewer := access.From(ctx).Viewer
	kept, err := a.store.Belongings(ctx, r.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	data := newOwnData(r.User.ID, kept)
	if from.Part <= 1 {
		data.Tables, err = a.ownTables(ctx, kept.Tables, download.PartSize(r)*3/4)
		if err != nil {
			return chat.Reply{}, err
		}
	}
	unclosed := strings.TrimSuffix(string(render.JSON(data)), "}")
	return download.Download{
		Name: "my-data", Continue: continueOwnExport,
		Note: "Your data, from every server. Unrevealed blind rolls come without their results, and hidden rolls are left out, unless they were made here and you are a referee here.",
		Layout: download.Layout{
			Extension: "json", FirstHead: unclosed + ",\n\"rolls\":[\n",
			Head: "{\"rolls\":[\n", Separator: ",\n", Tail: "\n]}\n",
		},
		Rolls: func(ctx context.Context, after chat.InteractionID) store.Rolls {
			return a.store.UserRolls(ctx, r.User.ID, viewer, after)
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
