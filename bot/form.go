package bot

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"wingit/internal/chat"
)

// labelComponent wraps a field of a form. discordgo has no name for it.
const labelComponent discordgo.ComponentType = 18

// modal is Discord's word for a form.
type modal struct {
	CustomID   chat.ActionID `json:"custom_id"`
	Title      string        `json:"title"`
	Components []component   `json:"components"`
}

type menuItem struct {
	Label   string `json:"label"`
	Value   string `json:"value"`
	Default bool   `json:"default,omitempty"`
}

func encodeForm(form chat.Form) modal {
	encoded := modal{CustomID: form.Action, Title: form.Title}
	for _, field := range form.Fields {
		label := component{Type: labelComponent, Label: field.Label}
		if field.IsMenu() {
			// The hint goes under the label, because a chosen item would hide a placeholder.
			label.Description, label.Component = field.Hint, encodeMenu(field)
		} else {
			label.Component = encodeTextInput(field)
		}
		encoded.Components = append(encoded.Components, label)
	}
	return encoded
}

func encodeTextInput(field chat.Field) *component {
	style := discordgo.TextInputShort
	if field.Long {
		style = discordgo.TextInputParagraph
	}
	return &component{
		Type:        discordgo.TextInputComponent,
		Style:       int(style),
		CustomID:    field.Name,
		Placeholder: field.Hint,
		Value:       field.Value,
		Required:    new(!field.Optional),
	}
}

func encodeMenu(field chat.Field) *component {
	menu := &component{
		Type:      discordgo.SelectMenuComponent,
		CustomID:  field.Name,
		Required:  new(!field.Optional),
		MinValues: new(1),
		MaxValues: 1,
	}
	if field.Optional {
		menu.MinValues = new(0)
	}
	if field.Several {
		menu.MaxValues = len(field.Choices)
	}
	for _, item := range field.Choices {
		menu.Options = append(menu.Options, menuItem{Label: item.Label, Value: item.Value, Default: field.IsDefault(item)})
	}
	return menu
}

// collectFormFields adds the fields of a submitted form to values, whether they come in labels or in rows.
func collectFormFields(components []component, values map[string]chat.Value) {
	for _, c := range components {
		if c.Component != nil {
			c = *c.Component
		}
		text := c.Value
		if c.Type == discordgo.SelectMenuComponent {
			text = strings.Join(c.Values, " ")
		}
		if c.CustomID != "" {
			values[c.CustomID] = chat.Value{Text: text}
		}
		collectFormFields(c.Components, values)
	}
}
