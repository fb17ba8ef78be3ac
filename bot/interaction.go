package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"wingit/internal/chat"
)

// snowflake is a number that Discord writes as a string.
type snowflake int64

func (s *snowflake) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	*s = snowflake(n)
	return err
}

// permissions keeps only the lowest 64 bits, of a field that Discord lets grow without limit.
type permissions uint64

func (p *permissions) UnmarshalText(digits []byte) error {
	for _, digit := range digits {
		*p = *p*10 + permissions(digit-'0')
	}
	return nil
}

func (p permissions) allow(bit permissions) bool {
	return p&(bit|discordgo.PermissionAdministrator) != 0
}

// interaction is decoded here because discordgo's own type lacks the channel
// and the context, and fails on the components of today's forms.
type interaction struct {
	ID          snowflake                               `json:"id"`
	Application snowflake                               `json:"application_id"`
	Type        discordgo.InteractionType               `json:"type"`
	Token       string                                  `json:"token"`
	Guild       snowflake                               `json:"guild_id"`
	ChannelID   snowflake                               `json:"channel_id"`
	Channel     *channel                                `json:"channel"`
	Context     *int                                    `json:"context"`
	UploadLimit int                                     `json:"attachment_size_limit"`
	Message     *struct{ Flags discordgo.MessageFlags } `json:"message"`
	User        user                                    `json:"user"`
	Member      struct {
		User        user        `json:"user"`
		Nick        string      `json:"nick"`
		Roles       []snowflake `json:"roles"`
		Permissions permissions `json:"permissions"`
	} `json:"member"`
	Data struct {
		Name       string      `json:"name"`
		Options    []option    `json:"options"`
		CustomID   string      `json:"custom_id"`
		Components []component `json:"components"`
		Resolved   struct {
			Roles       map[string]struct{}             `json:"roles"`
			Attachments map[string]struct{ URL string } `json:"attachments"`
		} `json:"resolved"`
	} `json:"data"`
}

type user struct {
	ID         snowflake `json:"id"`
	Username   string    `json:"username"`
	GlobalName string    `json:"global_name"`
}

type channel struct {
	ID     snowflake             `json:"id"`
	Type   discordgo.ChannelType `json:"type"`
	Parent snowflake             `json:"parent_id"` // a category, unless this is a thread
}

func (c *channel) isThread() bool { return (&discordgo.Channel{Type: c.Type}).IsThread() }

type option struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   scalar                                 `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []option                               `json:"options"`
}

// scalar is a string, or the digits of a number.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

var requestKinds = map[discordgo.InteractionType]chat.RequestKind{
	discordgo.InteractionApplicationCommand:             chat.Slash,
	discordgo.InteractionApplicationCommandAutocomplete: chat.Typing,
	discordgo.InteractionMessageComponent:               chat.Press,
	discordgo.InteractionModalSubmit:                    chat.Submit,
}

func (b *Bot) request(ctx context.Context, in *interaction, received time.Time) *chat.Request {
	who := cmp.Or(in.Member.User, in.User)
	r := &chat.Request{
		ID: chat.InteractionID(in.ID), Kind: requestKinds[in.Type], Time: received, Place: b.place(ctx, in),
		Command: in.Data.Name, Action: chat.ActionID(in.Data.CustomID), Values: map[string]chat.Value{}, UploadLimit: in.UploadLimit,
		User: chat.Member{
			ID: chat.UserID(who.ID), Name: chat.Clip(chat.OneLine(cmp.Or(in.Member.Nick, who.GlobalName, who.Username)), 40),
			ManagesChannel: in.Member.Permissions.allow(discordgo.PermissionManageChannels),
			ManagesServer:  in.Member.Permissions.allow(discordgo.PermissionManageServer),
		},
	}
	for _, role := range in.Member.Roles {
		r.User.Roles = append(r.User.Roles, chat.RoleID(role))
	}
	options := in.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		r.Command, options = r.Command+" "+options[0].Name, options[0].Options
	}
	for _, option := range options {
		if r.Values[option.Name] = b.value(in, option); option.Focused {
			r.Focused = option.Name
		}
	}
	collectFields(in.Data.Components, r.Values)
	return r
}

func (b *Bot) value(in *interaction, o option) chat.Value {
	text := string(o.Value)
	switch o.Type {
	case discordgo.ApplicationCommandOptionAttachment:
		return chat.Value{File: b.rest.upload(in.Data.Resolved.Attachments[text].URL)}
	case discordgo.ApplicationCommandOptionUser, discordgo.ApplicationCommandOptionMentionable:
		id, _ := strconv.ParseInt(text, 10, 64)
		if _, isRole := in.Data.Resolved.Roles[text]; isRole || snowflake(id) == in.Guild {
			return chat.Value{Who: chat.Who{Role: chat.RoleID(id)}}
		}
		return chat.Value{Who: chat.Who{User: chat.UserID(id)}}
	case discordgo.ApplicationCommandOptionInteger:
		return chat.Value{Text: strings.TrimSuffix(text, ".0")}
	default:
		return chat.Value{Text: text}
	}
}

func collectFields(components []component, into map[string]chat.Value) {
	for _, c := range components {
		if c.Component != nil {
			c = *c.Component
		}
		if c.CustomID != "" {
			into[c.CustomID] = chat.Value{Text: c.Value}
		}
		collectFields(c.Components, into)
	}
}

// place asks Discord when the interaction does not say whether its channel is a thread, or whose.
func (b *Bot) place(ctx context.Context, in *interaction) chat.Place {
	known := in.Channel
	place := chat.Place{Server: chat.ServerID(in.Guild), Channel: chat.ChannelID(in.ChannelID)}
	if known != nil {
		place.Channel = cmp.Or(place.Channel, chat.ChannelID(known.ID))
	}
	if place.Channel == 0 {
		return place
	}
	if in.Guild == 0 {
		place.Kind, place.Server = chat.GroupDM, chat.ServerID(place.Channel)
		if in.Context != nil && *in.Context == botDMContext || in.Context == nil && known != nil && known.Type == discordgo.ChannelTypeDM {
			place.Kind = chat.BotDM
		}
		return place
	}
	if known == nil || known.isThread() && known.Parent == 0 {
		known, _ = get[*channel](ctx, b.rest, fmt.Sprint("/channels/", place.Channel), time.Second)
	}
	switch {
	case known == nil:
	case !known.isThread():
		place.Kind = chat.Channel
	case known.Parent != 0:
		place.Kind, place.Parent = chat.Thread, chat.ChannelID(known.Parent)
	}
	return place
}
