// Package chat is what Discord, the terminal and the commands share: requests,
// replies, the description of a command, and the router between them.
package chat

import (
	"strconv"
	"strings"
	"time"
)

// IDs are Discord's. An InteractionID rises with time.
type (
	InteractionID int64
	ServerID      int64
	ChannelID     int64
	UserID        int64
	RoleID        int64
)

// Member is a user as they stand in one channel, at one moment.
type Member struct {
	ID             UserID
	Name           string
	Roles          []RoleID
	ManagesChannel bool
	ManagesServer  bool
}

// PlaceKind is the kind of conversation that a request comes from.
type PlaceKind int

const (
	UnknownPlace PlaceKind = iota // on a server, but perhaps a thread whose parent could not be learnt
	Channel
	Thread
	BotDM
	GroupDM // any private conversation between users
)

// Place is where a request comes from. A DM is a server of its own, whose ID is the channel's.
type Place struct {
	Kind    PlaceKind
	Server  ServerID
	Channel ChannelID
	Parent  ChannelID // of a thread
}

// OnServer is false in DMs.
func (p Place) OnServer() bool { return p.Kind != BotDM && p.Kind != GroupDM }

// RequestKind is what the user did.
type RequestKind string

const (
	Slash  RequestKind = "command"
	Typing RequestKind = "autocomplete"
	Press  RequestKind = "button"
	Submit RequestKind = "form"
)

// Request is one interaction.
type Request struct {
	ID    InteractionID
	Kind  RequestKind
	Time  time.Time
	User  Member
	Place Place

	Command string           // with its subcommand: "settings set"
	Action  ActionID         // of the button or form
	Values  map[string]Value // options or form fields, by name
	Focused string           // the option being typed

	UploadLimit int // bytes in a file of the reply
}

// Value is an option or a form field. Text holds a number's digits too.
type Value struct {
	Text string
	Who  Who
	File Upload
}

// Who is a user or a role: one of the two is set.
type Who struct {
	User UserID
	Role RoleID
}

// Text is an option's text, or "" when it was not given.
func (r *Request) Text(name string) string { return r.Values[name].Text }

// Int is a whole-number option, which the router has checked.
func (r *Request) Int(name string) (n int, given bool) {
	n, err := strconv.Atoi(r.Text(name))
	return n, err == nil
}

// ActionName names the handler of a button or form. Names and the order of their
// arguments are in messages already posted, so they never change.
type ActionName string

// ActionID is an action's name and arguments, as a button or form carries them.
type ActionID string

// With makes the ID for an action on numbers.
func (name ActionName) With(numbers ...int64) ActionID {
	id := []byte(name)
	for _, n := range numbers {
		id = strconv.AppendInt(append(id, ':'), n, 10)
	}
	return ActionID(id)
}

// WithText adds a last argument, which may hold any characters.
func (id ActionID) WithText(text string) ActionID { return id + "|" + ActionID(text) }

// Text is what WithText added.
func (id ActionID) Text() string {
	_, text, _ := strings.Cut(string(id), "|")
	return text
}

// Number is the ith number given to With, or 0.
func (id ActionID) Number(i int) int64 {
	parts := id.parts()
	if i+1 >= len(parts) {
		return 0
	}
	n, _ := strconv.ParseInt(parts[i+1], 10, 64)
	return n
}

func (id ActionID) parts() []string {
	head, _, _ := strings.Cut(string(id), "|")
	return strings.Split(head, ":")
}
