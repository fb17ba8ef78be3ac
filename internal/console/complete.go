package console

import (
	"context"
	"slices"
	"strings"

	"wingit/internal/chat"
)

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

// complete lists what could replace line[from:]: commands, buttons, option
// names, and values from the same autocomplete that Discord asks.
func (c *Console) complete(ctx context.Context, line string) (from int, candidates []string) {
	offer := func(start int, texts ...string) {
		for _, text := range texts {
			if (candidates == nil || start == from) && strings.HasPrefix(strings.ToLower(text), strings.ToLower(line[start:])) && !slices.Contains(candidates, text) {
				from, candidates = start, append(candidates, text)
			}
		}
	}
	command, rest, ok := c.findCommand(line)
	if !ok || line[0] != '/' || rest == "" && !strings.HasSuffix(line, " ") {
		for _, name := range append(c.commandsStarting(""), "as", "in", "press", "help", "quit") {
			offer(0, name+" ")
		}
		for _, button := range c.buttons {
			if c.canSee(button) && strings.HasPrefix(line, "press ") {
				candidates = slices.DeleteFunc(candidates, func(text string) bool { return text == "press " })
				offer(0, "press "+button.Label)
			}
		}
		return from, candidates
	}
	args := arguments(command, rest)
	request := &chat.Request{Kind: chat.Typing, Command: command.Name, Values: map[string]chat.Value{}}
	for _, arg := range args {
		option, _ := command.Option(arg.name)
		request.Values[arg.name], request.Focused = c.value(option, arg.text), arg.name
	}
	last := args[len(args)-1]
	valueStart, wordStart := len(line)-len(strings.TrimLeft(last.text, " ")), strings.LastIndex(line, " ")+1
	option, _ := command.Option(last.name)
	offer(valueStart, option.Choices...)
	c.Router.Handle(ctx, c.stamp(request), func(reply chat.Reply) error {
		for _, choice := range reply.Choices {
			offer(valueStart, choice.Value)
		}
		return nil
	})
	for _, option := range command.Options {
		if request.Text(option.Name) == "" || option.Name == last.name && last.start == 0 && valueStart == wordStart {
			offer(wordStart, option.Name+":")
		}
	}
	return from, candidates
}
