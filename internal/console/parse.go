package console

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"wingit/internal/chat"
)

// findCommand splits a line into a runnable command, whose name is one word or
// two, and what follows it.
func (c *Console) findCommand(line string) (command chat.Command, rest string, ok bool) {
	name, rest := "", strings.TrimPrefix(line, "/")
	for range 2 {
		var word string
		word, rest, _ = strings.Cut(strings.TrimLeft(rest, " "), " ")
		name = strings.TrimSpace(name + " " + strings.ToLower(word))
		command, ok = c.Router.Command(name)
		if ok {
			break
		}
	}
	return command, rest, ok
}

// commandsStarting lists the runnable commands that begin with prefix, each with its slash.
func (c *Console) commandsStarting(prefix string) (names []string) {
	for _, top := range c.Router.Commands() {
		for _, command := range top.Runnable() {
			if strings.HasPrefix("/"+command.Name, prefix) {
				names = append(names, "/"+command.Name)
			}
		}
	}
	return names
}

// optionName captures the name in "name:". It also matches quoted text, with no
// capture, so that a name inside quotes is passed over.
var optionName = regexp.MustCompile(`"[^"]*"|(?:^|\s)([a-z][a-z-]+):`)

// argument is one option as it was typed.
type argument struct {
	name, text string
	start      int // where the text starts, counting from the end of the command's name
}

// splitArguments cuts text at each "name:" outside quotes, and always returns
// at least one argument. What comes before the first name belongs to the first
// option. A misspelt name is kept, for the router to refuse.
func splitArguments(command chat.Command, text string) []argument {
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
		_, known := command.Option(name)
		if !known && (after == "" || after[0] == ' ' || after[0] == '/') {
			continue // This colon is part of a sentence or a URL.
		}
		current.text = text[current.start:match[0]]
		if current.start > 0 || strings.TrimSpace(current.text) != "" {
			found = append(found, current)
		}
		current = argument{name: name, start: match[1]}
	}
	current.text = text[current.start:]
	return append(found, current)
}

// parse turns a line that starts with a slash into a request. Its errors are
// written for the user. The values are left for the router to check.
func (c *Console) parse(line string) (*chat.Request, error) {
	command, rest, ok := c.findCommand(line)
	if !ok {
		word := strings.Fields(line)[0]
		subcommands := c.commandsStarting(word + " ")
		if len(subcommands) > 0 {
			return nil, fmt.Errorf("say which: %s", strings.Join(subcommands, ", "))
		}
		return nil, fmt.Errorf("there is no command %s; /help lists them", chat.Clip(chat.OneLine(word), 40))
	}
	request := &chat.Request{Kind: chat.Slash, Command: command.Name, Values: map[string]chat.Value{}}
	for _, arg := range splitArguments(command, rest) {
		_, twice := request.Values[arg.name]
		switch {
		case arg.name == "" && strings.TrimSpace(arg.text) == "": // The command has no options, and was given none.
		case arg.name == "":
			return nil, fmt.Errorf("/%s takes no options", command.Name)
		case twice:
			return nil, fmt.Errorf("%s is given twice", arg.name)
		default:
			option, _ := command.Option(arg.name)
			request.Values[arg.name] = c.parseValue(option, arg.text)
		}
	}
	return request, nil
}

// parseValue reads typed text as the kind of value that the option takes: the
// path of a file, a user or a role, or plain text.
func (c *Console) parseValue(option chat.Option, text string) chat.Value {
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
		return chat.Value{Who: chat.Who{Role: chat.RoleID(server)}, Name: "everyone"}
	case text[0] == '&':
		return chat.Value{Who: chat.Who{Role: c.roleID(text[1:])}, Name: displayName(text[1:])}
	default:
		name := strings.TrimPrefix(text, "@")
		return chat.Value{Who: chat.Who{User: c.userID(name)}, Name: displayName(name)}
	}
}

// readFile reads a local file in place of an upload to Discord.
func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, chat.Refuse("I can't read the file: %s.", err)
	}
	defer file.Close()
	return chat.ReadUpload(file, limit)
}
