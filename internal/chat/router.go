package chat

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
)

// Refusal is an error that the user can act on, and may be shown.
type Refusal struct{ Text Markdown }

func (r *Refusal) Error() string { return string(r.Text) }

// Refuse makes a Refusal, escaping its arguments as Format does.
func Refuse(format Markdown, args ...any) error { return &Refusal{Format(format, args...)} }

// Explain wraps an internal error with words that may be shown in its place.
func Explain(err error, text Markdown) error { return &explained{err, text} }

type explained struct {
	error
	text Markdown
}

func (e *explained) Unwrap() error { return e.error }

// Router finds a request's handler, and is the one place that turns errors and
// panics into private replies.
type Router struct {
	commands []Command
	byName   map[string]Command
	byAction map[ActionName]Command // Run is the action's handler
	log      *slog.Logger
	lanes    map[Lane]lane
}

// NewRouter routes to the commands and their actions.
func NewRouter(commands []Command, log *slog.Logger) *Router {
	router := &Router{
		commands: commands, log: log,
		byName: map[string]Command{}, byAction: map[ActionName]Command{},
		lanes: newLanes(),
	}
	for _, top := range commands {
		for _, command := range top.Runnable() {
			router.byName[command.Name] = command
			for name, handler := range command.Actions {
				if _, taken := router.byAction[name]; taken {
					panic("two actions are named " + name)
				}
				router.byAction[name] = Command{Run: handler, Lane: command.Lane}
			}
		}
	}
	return router
}

// Commands is the list that the router was made from.
func (router *Router) Commands() []Command { return router.commands }

// Command finds a runnable command by its full name.
func (router *Router) Command(name string) (Command, bool) {
	command, ok := router.byName[name]
	return command, ok
}

// Outcome is how a request went, for metrics.
type Outcome string

const (
	Answered Outcome = "answered"
	Refused  Outcome = "refused"
	Failed   Outcome = "failed"
)

// Handle answers a request, passing each part of the answer to send. It
// reports an error from send as Failed, after trying to tell the user.
func (router *Router) Handle(ctx context.Context, r *Request, send func(Reply) error) Outcome {
	command, next := router.route(r)
	if r.Kind == Typing {
		command.Lane = Quick
	}
	outcome := Answered
	for next != nil {
		reply, err := guard(ctx, router.lanes[command.Lane], next)
		if err != nil {
			reply, outcome = router.apologise(r, command, err)
		}
		for i := range reply.Messages {
			reply.Messages[i].fit()
		}
		var sendErr error
		if len(reply.Messages) > 0 || reply.Form != nil || r.Kind == Typing {
			sendErr = send(reply)
		}
		next = nil
		if errors.Is(sendErr, ErrAnsweredElsewhere) {
			break
		}
		if sendErr != nil {
			outcome = Failed
			router.log.Warn("a reply did not arrive", "kind", r.Kind, "error", sendErr)
		}
		if reply.Then != nil {
			next = func(ctx context.Context) (Reply, error) { return reply.Then(ctx, sendErr) }
		} else if sendErr != nil && err == nil && r.Kind != Typing {
			next = func(context.Context) (Reply, error) {
				return Reply{}, Explain(sendErr, "Discord didn't take my reply. If it was a roll, it stands, and `/log show` has it.")
			}
		}
	}
	return outcome
}

// ErrAnsweredElsewhere is send's error when another process was handed the same
// interaction and answered first. That process finishes the work.
var ErrAnsweredElsewhere = errors.New("answered by another process")

type step func(context.Context) (Reply, error)

func (router *Router) route(r *Request) (Command, step) {
	command := router.byName[r.Command]
	if r.Kind == Press || r.Kind == Submit {
		command = router.byAction[ActionName(r.Action.parts()[0])]
	}
	return command, func(ctx context.Context) (Reply, error) {
		switch {
		case command.Run == nil:
			return Reply{}, Refuse("I don't know that %s. `/help` lists what I can do.", r.Kind)
		case r.Place.Kind == UnknownPlace:
			return Reply{}, Refuse("I can't tell which channel this belongs to, so I don't know its settings or referees. Try again, or let me view the channel.")
		case r.Kind == Typing:
			return suggest(ctx, command, r)
		case r.Kind == Slash:
			if err := command.check(r); err != nil {
				return Reply{}, err
			}
		}
		return command.Run(ctx, r)
	}
}

func suggest(ctx context.Context, command Command, r *Request) (Reply, error) {
	option, _ := command.Option(r.Focused)
	if option.Suggest == nil {
		return Reply{}, nil
	}
	for name, value := range r.Values {
		value.Text = OneLine(value.Text)
		r.Values[name] = value
	}
	choices, err := option.Suggest(ctx, r, strings.ToLower(r.Text(r.Focused)))
	choices = choices[:min(len(choices), maxChoices)]
	for i := range choices {
		choices[i].Label = Clip(choices[i].Label, maxChoice)
	}
	return Reply{Choices: choices}, err
}

// guard turns a panic into an error.
func guard(ctx context.Context, lane lane, run step) (reply Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return lane.run(ctx, run)
}

func (router *Router) apologise(r *Request, command Command, err error) (Reply, Outcome) {
	outcome := Failed
	text := Markdown("Sorry, something went wrong on my side. Please try again.")
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		outcome, text = Refused, refusal.Text
		if len(command.Examples) > 0 && len(command.Options) > 0 {
			text = Lines(text, "Example: `"+Markdown(command.Examples[0])+"`")
		}
	} else {
		// Which button was pressed is not logged: a retry tells of the roll before it.
		router.log.Error("a request failed", "kind", r.Kind, "command", command.Name, "error", err)
		if known, ok := errors.AsType[*explained](err); ok {
			text = known.text
		}
	}
	if r.Kind == Typing {
		return Reply{}, outcome
	}
	return Send(Message{Body: text, Tone: Problem}), outcome
}
