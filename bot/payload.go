package bot

import (
	"bytes"
	"mime/multipart"
	"net/textproto"
	"path"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"wingit/internal/chat"
)

const (
	labelComponent discordgo.ComponentType = 18

	// pictureName is the same for every picture, so that it tells nothing.
	pictureName = "picture.png"
)

// message always carries its lists, even empty, so that an edit replaces what was there.
type message struct {
	Embeds      []embed                `json:"embeds"`
	Components  []component            `json:"components"`
	Attachments []attachment           `json:"attachments"`
	Flags       discordgo.MessageFlags `json:"flags,omitempty"`
	Mentions    struct {
		Parse [0]string `json:"parse"` // nothing pings
	} `json:"allowed_mentions"`
}

type embed struct {
	Title       chat.Markdown `json:"title,omitempty"`
	Description chat.Markdown `json:"description,omitempty"`
	Color       int           `json:"color"`
	Image       struct {
		URL string `json:"url"`
	} `json:"image,omitzero"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	data        []byte
}

type component struct {
	Type        discordgo.ComponentType `json:"type"`
	Style       int                     `json:"style,omitempty"`
	Label       string                  `json:"label,omitempty"`
	CustomID    string                  `json:"custom_id,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Value       string                  `json:"value,omitempty"`
	Required    *bool                   `json:"required,omitempty"`
	Component   *component              `json:"component,omitempty"`
	Components  []component             `json:"components,omitempty"`
}

type callback[Data any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data Data                              `json:"data,omitzero"`
}

type deferral struct {
	Flags discordgo.MessageFlags `json:"flags"`
}

type modal struct {
	CustomID   chat.ActionID `json:"custom_id"`
	Title      string        `json:"title"`
	Components []component   `json:"components"`
}

type suggestions struct {
	Choices []choice `json:"choices"`
}

var colours = map[chat.Tone]int{
	chat.Neutral: 0x5b8dd9, chat.Good: 0x3ba55d, chat.Bad: 0xd9534f, chat.Mixed: 0xe0a526, chat.Secret: 0x8e6bbf, chat.Problem: 0x80848e,
}

func encodeMessage(m chat.Message) message {
	encoded := message{
		Embeds:     []embed{{Title: m.Title, Description: m.Body, Color: colours[m.Tone]}},
		Components: []component{}, Attachments: []attachment{},
	}
	attach := func(name, description string, data []byte) {
		encoded.Attachments = append(encoded.Attachments, attachment{strconv.Itoa(len(encoded.Attachments)), name, description, data})
	}
	if m.Picture != nil {
		encoded.Embeds[0].Image.URL = "attachment://" + pictureName
		attach(pictureName, m.Picture.Alt, m.Picture.PNG)
	}
	if m.File != nil {
		attach(m.File.Name, "", m.File.Data)
	}
	for buttons := range slices.Chunk(m.Buttons, 5) {
		row := component{Type: discordgo.ActionsRowComponent}
		for _, button := range buttons {
			style := discordgo.SecondaryButton
			if button.Danger {
				style = discordgo.DangerButton
			} else if button.Primary {
				style = discordgo.PrimaryButton
			}
			row.Components = append(row.Components, component{Type: discordgo.ButtonComponent, Style: int(style), Label: button.Label, CustomID: string(button.Action)})
		}
		encoded.Components = append(encoded.Components, row)
	}
	return encoded
}

func encodeForm(form chat.Form) modal {
	encoded := modal{CustomID: form.Action, Title: form.Title}
	for _, field := range form.Fields {
		style := discordgo.TextInputShort
		if field.Long {
			style = discordgo.TextInputParagraph
		}
		encoded.Components = append(encoded.Components, component{Type: labelComponent, Label: field.Label, Component: &component{
			Type: discordgo.TextInputComponent, Style: int(style), CustomID: field.Name, Placeholder: field.Hint, Value: field.Value, Required: new(!field.Optional),
		}})
	}
	return encoded
}

func encodeChoices(choices []chat.Choice) suggestions {
	encoded := suggestions{Choices: []choice{}}
	for _, c := range choices {
		encoded.Choices = append(encoded.Choices, textChoice(c.Label, c.Value))
	}
	return encoded
}

var contentTypes = map[string]string{".png": "image/png", ".csv": "text/csv; charset=utf-8", ".json": "application/json", ".txt": "text/plain; charset=utf-8"}

// with wraps a JSON body and its files, if there are any, in a multipart one.
func (b body) with(files []attachment) body {
	if len(files) == 0 {
		return b
	}
	var data bytes.Buffer
	data.Grow(len(b.data) + len(files[0].data) + 640)
	form := multipart.NewWriter(&data)
	write := func(disposition, contentType string, content []byte) { // into memory, which cannot fail
		part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {"form-data; " + disposition}, "Content-Type": {contentType}})
		part.Write(content)
	}
	write(`name="payload_json"`, b.contentType, b.data)
	for _, file := range files {
		write(`name="files[`+file.ID+`]"; filename="`+file.Filename+`"`, contentTypes[path.Ext(file.Filename)], file.data)
	}
	form.Close()
	return body{form.FormDataContentType(), data.Bytes()}
}
