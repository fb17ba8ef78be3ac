// Package download sends any number of rolls as files that each stand alone
// and fit Discord's upload limit. It builds one file at a time, and a button
// picks up where it stopped.
package download

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"

	"wingit/internal/chat"
	"wingit/internal/roll"
)

const (
	maxPartBytes = 8 << 20

	// partsInARow stays within the five follow-ups that a user install allows, with one to spare for an apology.
	partsInARow = 5
)

// Position is where a download goes on from. It is the argument of the Continue
// button, and its zero value is the start.
type Position struct {
	After     chat.InteractionID // the last roll that was sent
	Part      int
	Extension string
}

// Layout is the text around the rows of a file.
type Layout struct {
	Extension             string
	Head, Separator, Tail string
	FirstHead             string // if set, the first file has this in place of Head
}

// Download is one export.
type Download struct {
	Name     string // of the file, without its extension
	Note     chat.Markdown
	Layout   Layout
	Continue chat.Action[Position]

	// Rolls goes through the rolls that come after an ID.
	Rolls func(ctx context.Context, after chat.InteractionID) iter.Seq2[roll.Roll, error]

	// Rows gives a roll's rows, or none if the user may not have it.
	Rows func(roll.Roll) [][]byte

	limit int // bytes in a file
}

// PartSize is the most bytes that one file of a reply can have.
func PartSize(r *chat.Request) int { return min(cmp.Or(r.UploadLimit, maxPartBytes), maxPartBytes) }

// Start answers a request with the first few files from a position.
func (d Download) Start(ctx context.Context, r *chat.Request, from Position) (chat.Reply, error) {
	d.limit = PartSize(r)
	return d.send(ctx, Position{from.After, max(from.Part, 1), d.Layout.Extension}, partsInARow)
}

func (d Download) send(ctx context.Context, from Position, partsLeft int) (chat.Reply, error) {
	file, err := d.build(ctx, from)
	if err != nil {
		return chat.Reply{}, fmt.Errorf("building part %d of an export: %w", from.Part, err)
	}
	next := Position{file.last, from.Part + 1, from.Extension}
	message := chat.Message{Body: d.Note, File: &chat.File{Name: d.Name + "." + from.Extension, Data: file.data}}
	if file.more || from.Part > 1 {
		message.File.Name = fmt.Sprintf("%s-%d.%s", d.Name, from.Part, from.Extension)
		switch {
		case !file.more:
			message.Body += chat.Format("\nPart %d, the last.", from.Part)
		case partsLeft > 1:
			message.Body += chat.Format("\nPart %d. More follows.", from.Part)
		default:
			message.Body += chat.Format("\nPart %d. Press Continue for the rest.", from.Part)
			message.Buttons = d.continueFrom(next)
		}
	}
	more := file.more // The closure must not keep the file's bytes alive.
	reply := chat.Send(message)
	reply.Then = func(ctx context.Context, sendErr error) (chat.Reply, error) {
		switch {
		case sendErr != nil:
			return chat.Send(chat.Message{
				Body: chat.Format("Discord didn't take part %d, so the export is not complete.", from.Part),
				Tone: chat.Problem, Buttons: d.continueFrom(from),
			}), nil
		case more && partsLeft > 1:
			return d.send(ctx, next, partsLeft-1)
		default:
			return chat.Reply{}, nil
		}
	}
	return reply, nil
}

func (d Download) continueFrom(position Position) []chat.Button {
	return []chat.Button{d.Continue.Button("Continue", position).Main()}
}

// part is one file of a download.
type part struct {
	data []byte
	more bool

	// last is always a roll that is in the file. A button will carry its ID, so it must not be a hidden one.
	last chat.InteractionID
}

func (d Download) build(ctx context.Context, from Position) (file part, err error) {
	layout := d.Layout
	file.data = []byte(layout.Head)
	if from.Part == 1 && layout.FirstHead != "" {
		file.data = []byte(layout.FirstHead)
	}
	for next, err := range d.Rolls(ctx, from.After) {
		if err != nil {
			return part{}, err
		}
		rows := bytes.Join(d.Rows(next), []byte(layout.Separator))
		if len(rows) == 0 {
			continue
		}
		if file.last != 0 {
			file.more = len(file.data)+len(layout.Separator)+len(rows)+len(layout.Tail) > d.limit
			if file.more {
				break
			}
			file.data = append(file.data, layout.Separator...)
		}
		file.data, file.last = append(file.data, rows...), next.ID
	}
	file.data = append(file.data, layout.Tail...)
	return file, nil
}
