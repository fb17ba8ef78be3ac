package discordtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"unicode/utf8"
)

// Option types.
const (
	subcommandOption = 1
	integerOption    = 4
	userOption       = 6
	mentionOption    = 9
	attachmentOption = 11
)

// definition is a registered command or one of its options.
type definition struct {
	Type                   int
	Name, Description      string
	Options                []definition
	Required, Autocomplete bool
	Choices                []choice
	MinValue               *int  `json:"min_value"`
	MaxValue               *int  `json:"max_value"`
	MaxLength              int   `json:"max_length"`
	Installs               []int `json:"integration_types"`
	Contexts               []int
}

type choice struct {
	Name  string
	Value json.RawMessage
}

// decodeStrictly catches misspelt keys, which Discord would ignore.
func decodeStrictly[Value any](data []byte) (value Value, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&value)
	return value, err
}

// rules collects the rules that a request breaks.
type rules struct{ broken error }

func (r *rules) require(ok bool, format string, args ...any) {
	if !ok {
		r.broken = errors.Join(r.broken, fmt.Errorf(format, args...))
	}
}

func (r *rules) length(what, text string, least, most int) int {
	n := utf8.RuneCountInString(text)
	r.require(least <= n && n <= most, "%s has %d characters, not %d to %d", what, n, least, most)
	return n
}

func (r *rules) choices(choices []choice) (size int) {
	r.require(len(choices) <= 25, "more than 25 choices")
	for _, choice := range choices {
		value := string(choice.Value)
		json.Unmarshal(choice.Value, &value) // a number stays as it is written
		size += r.length("a choice's name", choice.Name, 1, 100) + r.length("a choice's value", value, 0, 100)
	}
	return size
}

var commandName = regexp.MustCompile(`^[-_'\p{Ll}\p{Lo}\p{N}]{1,32}$`)

func (r *rules) definitions(list []definition, most int) (sizes []int) {
	r.require(len(list) <= most, "more than %d commands or options", most)
	for i, d := range list {
		r.require(commandName.MatchString(d.Name), "%q is not a valid name", d.Name)
		r.require(!slices.ContainsFunc(list[:i], func(e definition) bool { return e.Name == d.Name }), "%s is there twice", d.Name)
		r.require(i == 0 || !d.Required || list[i-1].Required, "%s is required but follows an optional option", d.Name)
		r.require((d.Type <= 2) == (list[0].Type <= 2), "%s mixes subcommands with options", d.Name)
		r.require(!d.Autocomplete || d.Choices == nil, "%s has both autocomplete and choices", d.Name)
		size := len(d.Name) + r.length(d.Name+"'s description", d.Description, 1, 100) + r.choices(d.Choices)
		for _, inner := range r.definitions(d.Options, 25) {
			size += inner
		}
		sizes = append(sizes, size)
	}
	return sizes
}

func (s *Server) putCommands(request *http.Request, body []byte) (object, *apiError) {
	commands, err := decodeStrictly[[]definition](body)
	r := rules{errors.Join(err, matchSchema("ApplicationCommandUpdateRequest", body))}
	r.require(request.PathValue("app") == applicationID, "wrong application")
	for i, size := range r.definitions(commands, 100) {
		c := commands[i]
		r.require(size <= 8000, "%s is larger than 8,000", c.Name)
		r.require(s.options.UserInstall || !slices.Contains(c.Installs, 1) && !slices.Contains(c.Contexts, 2), "user installs are not enabled")
		r.require(request.PathValue("guild") == "" || c.Installs == nil && c.Contexts == nil, "contexts are for global commands")
	}
	if r.broken != nil {
		return nil, invalid(r.broken)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands = commands
	return object{}, nil
}
