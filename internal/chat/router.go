package chat

import (
	"context"
	"log/slog"
	"maps"
	"slices"
)

// Router finds the handler for each request, and takes the request to it
// through the middleware.
type Router struct {
	commands []Command
	byName   map[string]Command
	byAction map[ActionName]Command // Only Run and Needs are set.
	flow     Flow
}

// Routes is everything that a Router answers.
type Routes struct {
	Commands []Command

	// Actions are the buttons that belong to no one command.
	Actions []ActionHandler
}

// NewRouter makes a Router. The middleware runs in the order given, after the
// request's options have been checked. Its errors and panics become private
// replies, as those of handlers do.
func NewRouter(routes Routes, log *slog.Logger, middleware ...Middleware) *Router {
	router := &Router{commands: routes.Commands, byName: map[string]Command{}, byAction: map[ActionName]Command{}}
	router.addActions(routes.Actions, Needs{})
	for _, top := range routes.Commands {
		for _, command := range top.Runnable() {
			command.mustReadItsOptions()
			router.byName[command.Name] = command
			router.addActions(command.Actions, command.Needs)
		}
	}
	router.flow = runHandler(log)
	for _, wrap := range slices.Backward(middleware) {
		router.flow = wrap(router.flow)
	}
	router.flow = apologise(log)(survivePanics(checkRequest(router.flow)))
	return router
}

func (router *Router) addActions(actions []ActionHandler, needs Needs) {
	for _, action := range actions {
		if _, taken := router.byAction[action.name]; taken {
			panic("two actions are named " + action.name)
		}
		router.byAction[action.name] = Command{Run: WithoutOptions(action.run), Needs: needs}
	}
}

// Within returns a router with more middleware around all that this one does,
// apologies included. That middleware must do its own sending.
func (router *Router) Within(outer Middleware) *Router {
	wrapped := *router
	wrapped.flow = outer(router.flow)
	return &wrapped
}

// Commands is the list that the router was made from.
func (router *Router) Commands() []Command { return router.commands }

// Command finds a runnable command by its full name.
func (router *Router) Command(name string) (Command, bool) {
	command, ok := router.byName[name]
	return command, ok
}

// Actions lists the names of all buttons and forms, in order.
func (router *Router) Actions() []ActionName { return slices.Sorted(maps.Keys(router.byAction)) }

// Handle answers a request, passing each part of the answer to send. If send
// fails, Handle tries to tell the user, and reports Failed.
func (router *Router) Handle(ctx context.Context, r *Request, send func(Reply) error) Outcome {
	x := &Exchange{Request: r, lifetime: ctx, Send: func(reply Reply) error {
		for i := range reply.Messages {
			reply.Messages[i].fit()
		}
		return send(reply)
	}}
	if r.Kind == Press || r.Kind == Submit {
		x.command = router.byAction[r.Action.name()]
	} else {
		x.command = router.byName[r.Command]
	}
	x.Needs = x.command.Needs
	if r.Kind == Typing {
		x.Needs.Lane = Quick
	}
	ctx, cancel := x.newStep()
	defer cancel()
	return OutcomeOf(router.flow(ctx, x))
}
