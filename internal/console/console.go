// Package console is wingit try: the bot's own router, played at a terminal.
package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"wingit/internal/chat"
)

// Made-up IDs stay far below Discord's, so a real database is safe to open.
const server chat.ServerID = 1

const help = `/check 13 level:7   any command of the bot; /help lists them. The first option needs no name
as Ann              be a player. "as referee" and "as admin" manage the server
as Ann &wardens     be a player with a role; name them in options as @Ann and &wardens
in cellar           go to a channel; "in cellar/pit" is a thread, "in dm" and "in group" are DMs
press Reveal        press the latest button with this label that you can see, or "press 3"
quit                leave; Ctrl-D does too`

// Console is one make-believe server.
type Console struct {
	Router  *chat.Router
	Out     io.Writer
	Now     func() time.Time
	Styled  bool   // use the terminal's bold and colours
	SaveDir string // where to write pictures and files, if anywhere

	user    chat.Member
	place   chat.Place
	names   map[int64]string
	lastID  chat.InteractionID
	buttons []postedButton
	form    *openForm
}

type postedButton struct {
	chat.Button
	origin
}

// origin is where a message stands, and who can see it.
type origin struct {
	message int
	channel chat.ChannelID
	only    chat.UserID // 0 if public
}

type openForm struct {
	chat.Form
	from   origin
	values map[string]chat.Value
}

// New starts as the referee, in a channel called table.
func New(router *chat.Router, out io.Writer) *Console {
	c := &Console{Router: router, Out: out, Now: time.Now, names: map[int64]string{}}
	c.become("referee")
	c.enter("table")
	return c
}

// id gives a name the same ID in every run.
func (c *Console) id(kind, name string) int64 {
	hash := fnv.New32a()
	io.WriteString(hash, kind+strings.ToLower(name))
	id := int64(hash.Sum32()) + 2
	c.names[id] = cmp.Or(c.names[id], name)
	return id
}

// Prompt says who and where the user is, or which field of a form is next.
func (c *Console) Prompt() string {
	if c.form != nil {
		return c.form.Fields[0].Name + ": "
	}
	return c.user.Name + " in " + c.names[int64(c.place.Channel)] + "> "
}

// Do carries out one line, and reports whether it worked.
func (c *Console) Do(ctx context.Context, line string) bool {
	if c.form != nil {
		return c.fill(ctx, line)
	}
	line = strings.TrimSpace(line)
	verb, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	var err error
	switch {
	case line == "" || line[0] == '#':
	case line[0] == '/':
		var request *chat.Request
		if request, err = c.parse(line); err == nil {
			return c.send(ctx, request, origin{})
		}
	case verb == "as" && rest != "":
		c.become(rest)
	case verb == "in" && rest != "":
		c.enter(rest)
	case verb == "press" && rest != "":
		if button, ok := c.findButton(rest); ok {
			return c.send(ctx, &chat.Request{Kind: chat.Press, Action: button.Action}, button.origin)
		}
		err = fmt.Errorf("%s sees no button %q here", c.user.Name, rest)
	case verb == "help":
		fmt.Fprintln(c.Out, help)
	default:
		err = errors.New(`commands start with a slash, like /check 13 level:7; "help" lists the rest`)
	}
	if err != nil {
		fmt.Fprintln(c.Out, "error:", err)
	}
	return err == nil
}

func (c *Console) become(who string) {
	words := strings.Split(who, "&")
	name := chat.Clip(chat.OneLine(strings.TrimPrefix(words[0], "@")), 32)
	manages := strings.EqualFold(name, "referee") || strings.EqualFold(name, "admin")
	c.user = chat.Member{ID: chat.UserID(c.id("@", name)), Name: name, ManagesChannel: manages, ManagesServer: manages}
	for _, role := range words[1:] {
		c.user.Roles = append(c.user.Roles, chat.RoleID(c.id("&", strings.TrimSpace(role))))
	}
}

func (c *Console) enter(where string) {
	where = strings.TrimPrefix(where, "#")
	c.place = chat.Place{Kind: chat.Channel, Server: server, Channel: chat.ChannelID(c.id("#", where))}
	switch parent, _, inThread := strings.Cut(where, "/"); {
	case inThread:
		c.place.Kind, c.place.Parent = chat.Thread, chat.ChannelID(c.id("#", parent))
	case where == "group":
		c.place.Kind, c.place.Server = chat.GroupDM, chat.ServerID(c.place.Channel)
	case where == "dm":
		c.place.Kind = chat.BotDM
	}
}

// here gives each user a DM of their own.
func (c *Console) here() chat.Place {
	place := c.place
	if place.Kind == chat.BotDM {
		place.Channel = chat.ChannelID(c.id(c.user.Name+"#", "dm"))
		place.Server = chat.ServerID(place.Channel)
	}
	return place
}

func (c *Console) canSee(button postedButton) bool {
	return button.channel == c.here().Channel && (button.only == 0 || button.only == c.user.ID)
}

func (c *Console) findButton(name string) (postedButton, bool) {
	for i, button := range slices.Backward(c.buttons) {
		if c.canSee(button) && (strings.EqualFold(button.Label, name) || strconv.Itoa(i+1) == name) {
			return button, true
		}
	}
	return postedButton{}, false
}

func (c *Console) stamp(r *chat.Request) *chat.Request {
	r.Time, r.User, r.Place = c.Now(), c.user, c.here()
	if !r.Place.OnServer() {
		r.User.ManagesChannel, r.User.ManagesServer = false, false
	}
	const discordEpoch = 1420070400000
	c.lastID = max(c.lastID+1, chat.InteractionID(r.Time.UnixMilli()-discordEpoch)<<22)
	r.ID = c.lastID
	return r
}

func (c *Console) send(ctx context.Context, r *chat.Request, pressed origin) bool {
	ok := true
	c.Router.Handle(ctx, c.stamp(r), func(reply chat.Reply) error {
		for _, message := range reply.Messages {
			ok = c.show(message, pressed) && message.Tone != chat.Problem && ok
		}
		if reply.Form != nil {
			c.form = &openForm{*reply.Form, pressed, map[string]chat.Value{}}
			fmt.Fprintf(c.Out, "form: %s\n", reply.Form.Title)
			c.ask()
		}
		return nil
	})
	return ok
}

func (c *Console) ask() {
	field := c.form.Fields[0]
	switch {
	case field.Long:
		field.Label += " (end with a line that holds only a full stop)"
	case field.Value != "":
		field.Label += " (Enter for " + field.Value + ")"
	case field.Optional:
		field.Label += " (optional)"
	}
	fmt.Fprintln(c.Out, field.Label)
}

// fill takes a line for the open form, and submits it after the last field.
func (c *Console) fill(ctx context.Context, line string) bool {
	form, field := c.form, c.form.Fields[0]
	if !field.Long {
		form.values[field.Name] = chat.Value{Text: cmp.Or(strings.TrimSpace(line), field.Value)}
	} else if strings.TrimSpace(line) != "." {
		form.values[field.Name] = chat.Value{Text: form.values[field.Name].Text + line + "\n"}
		return true
	}
	if form.Fields = form.Fields[1:]; len(form.Fields) > 0 {
		c.ask()
		return true
	}
	c.form = nil
	return c.send(ctx, &chat.Request{Kind: chat.Submit, Action: form.Action, Values: form.values}, form.from)
}
