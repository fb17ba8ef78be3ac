package commands

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"wingit/internal/chat"
	"wingit/internal/store"
)

const (
	maxPartBytes = 8 << 20

	// partsInARow stays within the five follow-ups that a user install allows, with one to spare for an apology.
	partsInARow = 5
)

// download sends rolls as files that each stand alone and fit the upload
// limit. It builds one part at a time, and a button picks up where it stopped.
type download struct {
	name, extension       string
	note                  chat.Markdown
	action                chat.ActionName // takes the last roll sent and the next part's number; the extension
	firstHead             string          // in place of head in part 1, if set
	head, separator, tail string
	rolls                 func(ctx context.Context, after chat.InteractionID) store.Rolls
	rows                  func(store.Roll) [][]byte
	limit                 int
}

func (d download) start(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	d.limit = min(cmp.Or(r.UploadLimit, maxPartBytes), maxPartBytes)
	return d.send(ctx, chat.InteractionID(r.Action.Number(0)), max(r.Action.Number(1), 1), partsInARow)
}

func (d download) send(ctx context.Context, after chat.InteractionID, part int64, partsLeft int) (chat.Reply, error) {
	data, last, more, err := d.build(ctx, after, part)
	if err != nil {
		return chat.Reply{}, err
	}
	resume := func(after chat.InteractionID, part int64) []chat.Button {
		return []chat.Button{{Label: "Continue", Action: d.action.With(int64(after), part).WithText(d.extension), Primary: true}}
	}
	message := chat.Message{Body: d.note, File: &chat.File{Name: d.name + "." + d.extension, Data: data}}
	if more || part > 1 {
		message.File.Name = fmt.Sprintf("%s-%d.%s", d.name, part, d.extension)
		switch {
		case !more:
			message.Body += chat.Format("\nPart %d, the last.", part)
		case partsLeft > 1:
			message.Body += chat.Format("\nPart %d. More follows.", part)
		default:
			message.Body += chat.Format("\nPart %d. Press Continue for the rest.", part)
			message.Buttons = resume(last, part+1)
		}
	}
	reply := chat.Send(message)
	reply.Then = func(ctx context.Context, sendErr error) (chat.Reply, error) {
		switch {
		case sendErr != nil:
			return chat.Send(chat.Message{Body: chat.Format("Discord didn't take part %d, so the export is not complete.", part), Tone: chat.Problem, Buttons: resume(after, part)}), nil
		case more && partsLeft > 1:
			return d.send(ctx, last, part+1, partsLeft-1)
		default:
			return chat.Reply{}, nil
		}
	}
	return reply, nil
}

// build fills one file. last is always a roll that is in it, since a button will carry its ID.
func (d download) build(ctx context.Context, after chat.InteractionID, part int64) (data []byte, last chat.InteractionID, more bool, err error) {
	data, separator := []byte(d.head), ""
	if part == 1 && d.firstHead != "" {
		data = []byte(d.firstHead)
	}
	for roll, err := range d.rolls(ctx, after) {
		if err != nil {
			return nil, 0, false, err
		}
		rows := bytes.Join(d.rows(roll), []byte(d.separator))
		if len(rows) == 0 {
			continue
		}
		if more = last != 0 && len(data)+len(separator)+len(rows)+len(d.tail) > d.limit; more {
			break
		}
		data, separator, last = append(append(data, separator...), rows...), d.separator, roll.ID
	}
	return append(data, d.tail...), last, more, nil
}
