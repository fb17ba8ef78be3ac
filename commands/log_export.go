package commands

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"regexp"
	"strconv"
	"time"

	"wingit/internal/chat"
	"wingit/internal/store"
)

const logExportAction chat.ActionName = "log-export" // last roll sent, next part; format

func (a *app) logExportCommand() chat.Command {
	return chat.Command{
		Name: "export", Summary: "Download the rolls, one row for each total", Lane: chat.Scanning,
		Options:  []chat.Option{{Name: "format", Summary: "csv (the default) or json", Choices: []string{"csv", "json"}}},
		Examples: []string{"/log export", "/log export format:json"},
		Run:      a.seated(a.exportLog),
		Actions:  map[chat.ActionName]chat.Handler{logExportAction: a.seated(a.exportLog)},
	}
}

func (a *app) exportLog(ctx context.Context, s *seat) (chat.Reply, error) {
	format := cmp.Or(s.Text("format"), s.Action.Text(), "csv")
	d := download{
		name: "rolls", extension: "json", action: logExportAction, note: "The rolls that you may see in this channel.",
		head: "[\n", separator: ",\n", tail: "\n]\n",
		rolls: func(ctx context.Context, after chat.InteractionID) store.Rolls {
			return a.store.RollsAfter(ctx, s.Place, after)
		},
	}
	encode := jsonRow[exportRow]
	if format == "csv" {
		// The byte-order mark makes Excel read UTF-8.
		d.extension, d.head, d.separator, d.tail, encode = "csv", "\ufeff"+exportColumns+"\r\n", "", "", exportRow.csv
	}
	d.rows = func(roll store.Roll) (rows [][]byte) {
		if s.maySee(roll) {
			for _, total := range roll.Result.Totals {
				rows = append(rows, encode(exportRow{newExportRoll(roll), newExportTotal(total)}))
			}
		}
		return rows
	}
	return d.start(ctx, s.Request)
}

const exportColumns = "roll_id,time,user_id,user,character,command,for,visibility,dice,faces,total,target,outcome"

// exportRoll is the part of a row that never depends on the dice.
type exportRoll struct {
	ID         chat.InteractionID `json:"roll_id,string"`
	Time       string             `json:"time"`
	UserID     string             `json:"user_id"`
	User       string             `json:"user"`
	Character  string             `json:"character"`
	Command    string             `json:"command"`
	For        string             `json:"for"`
	Visibility store.Visibility   `json:"visibility"`
}

type exportTotal struct {
	Dice    string `json:"dice"`
	Faces   []int  `json:"faces"`
	Total   int64  `json:"total"`
	Target  *int64 `json:"target"`
	Outcome string `json:"outcome"`
}

type exportRow struct {
	exportRoll
	exportTotal
}

func newExportRoll(roll store.Roll) exportRoll {
	exported := exportRoll{roll.ID, roll.Time.UTC().Format(time.RFC3339), "", roll.UserName, roll.Character, roll.Command, roll.Label, roll.Visibility}
	if roll.User != 0 {
		exported.UserID = strconv.FormatInt(int64(roll.User), 10)
	}
	return exported
}

func newExportTotal(total store.Total) exportTotal {
	exported := exportTotal{total.Dice, nil, total.Total, total.Target, total.Outcome}
	for _, thrown := range total.Thrown {
		exported.Faces = append(exported.Faces, thrown.Faces...)
	}
	return exported
}

func jsonRow[Row any](row Row) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.Encode(row) // rows hold only strings and whole numbers
	return bytes.TrimSpace(text.Bytes())
}

func (r exportRow) csv() []byte {
	target := ""
	if r.Target != nil {
		target = strconv.FormatInt(*r.Target, 10)
	}
	var line bytes.Buffer
	writer := csv.NewWriter(&line)
	writer.UseCRLF = true
	writer.WriteAll([][]string{{
		strconv.FormatInt(int64(r.ID), 10), r.Time, r.UserID, asText(r.User), asText(r.Character), r.Command, asText(r.For), string(r.Visibility),
		asText(r.Dice), string(numberList(r.Faces, " ")), strconv.FormatInt(r.Total, 10), target, asText(r.Outcome),
	}})
	return line.Bytes()
}

var (
	formulaOrValue = regexp.MustCompile(`(?i)^[=+\-@＝＋－＠']|^[\d\s.,:/%$€£()+e-]*\d[\d\s.,:/%$€£()+-]*(am|pm)?$|^(true|false)$|` +
		`^\d*[\s/-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(\b[\d\s,/-]*|[a-z]*[\s/-]*\d[\d\s,/-]*)$`)

	// Where semicolons separate cells, one inside the text starts a new cell.
	formulaAfterSemicolon = regexp.MustCompile(`;(\s*"*[=+\-@])`)
)

// asText puts an apostrophe before text that a spreadsheet would run as a formula, or turn into a number or date.
func asText(text string) string {
	if formulaOrValue.MatchString(text) {
		text = "'" + text
	}
	return formulaAfterSemicolon.ReplaceAllString(text, ";'$1")
}
