package console

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"wingit/internal/chat"
)

// findCommand splits a line into a runnable command and what follows it.
func (c *Console) findCommand(line string) (command chat.Command, rest string, ok bool) {
	name, rest := "", strings.TrimPrefix(line, "/")
	for range 2 {
		var word string
		word, rest, _ = strings.Cut(strings.TrimLeft(rest, " "), " ")
		name = strings.TrimSpace(name + " " + strings.ToLower(word))
		if command, ok = c.Router.Command(name); ok {
			break
		}
	}
	return command, rest, ok
}

var optionName = regexp.MustCompile(`"[^"]*"|(?:^|\s)([a-z][a-z-]+):`)

type argument struct {
	name, text string
	start      int // of the text
}

// arguments cuts at each "name:" outside quotes. What comes before the first
// belongs to the first option. A misspelt name is kept, for the router to refuse.
func arguments(command chat.Command, text string) []argument {
	current := argument{}
	if len(command.Options) > 0 {
		current.name = command.Options[0].Name
	}
	var found []argument
	for _, match := range optionName.FindAllStringSubmatchIndex(text, -1) {
		if match[2] < 0 {
			continue
		}
		name, after := text[match[2]:match[3]], text[match[1]:]
		if _, known := command.Option(name); !known && (after == "" || after[0] == ' ' || after[0] == '/') {
			continue
		}
		if current.text = text[current.start:match[0]]; current.start > 0 || strings.TrimSpace(current.text) != "" {
			found = append(found, current)
		}
		current = argument{name: name, start: match[1]}
	}
	current.text = text[current.start:]
	return append(found, current)
}

func (c *Console) parse(line string) (*chat.Request, error) {
	command, rest, ok := c.findCommand(line)
	if !ok {
		word := strings.Fields(line)[0]
		if options := c.commandsStarting(word + " "); len(options) > 0 {
			return nil, fmt.Errorf("say which: %s", strings.Join(options, ", "))
		}
		return nil, fmt.Errorf("there is no command %s; /help lists them", chat.Clip(chat.OneLine(word), 40))
	}
	request := &chat.Request{Kind: chat.Slash, Command: command.Name, Values: map[string]chat.Value{}}
	for _, arg := range arguments(command, rest) {
		switch _, twice := request.Values[arg.name]; {
		case arg.name == "" && strings.TrimSpace(arg.text) == "":
		case arg.name == "":
			return nil, fmt.Errorf("/%s takes no options", command.Name)
		case twice:
			return nil, fmt.Errorf("%s is given twice", arg.name)
		default:
			option, _ := command.Option(arg.name)
			request.Values[arg.name] = c.value(option, arg.text)
		}
	}
	return request, nil
}

func (c *Console) value(option chat.Option, text string) chat.Value {
	text = strings.TrimSpace(text)
	if strings.Count(text, `"`) == 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	switch {
	case text == "":
		return chat.Value{}
	case option.Kind == chat.FileOption:
		return chat.Value{File: func(_ context.Context, limit int) ([]byte, error) { return readFile(text, limit) }}
	case option.Kind != chat.UserOption && option.Kind != chat.WhoOption:
		return chat.Value{Text: text}
	case text == "@everyone":
		return chat.Value{Who: chat.Who{Role: chat.RoleID(server)}}
	case text[0] == '&':
		return chat.Value{Who: chat.Who{Role: chat.RoleID(c.id("&", text[1:]))}}
	default:
		return chat.Value{Who: chat.Who{User: chat.UserID(c.id("@", strings.TrimPrefix(text, "@")))}}
	}
}

func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, chat.Refuse("I can't read the file: %s.", err)
	}
	defer file.Close()
	return chat.ReadUpload(file, limit)
}
