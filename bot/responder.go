package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"wingit/internal/chat"
)

const (
	deadline         = 3 * time.Second // Discord's, for the first response
	deferAfter       = 1500 * time.Millisecond
	followUpPatience = 15 * time.Second
	largeFile        = 256 << 10 // too slow to upload within the deadline

	alreadyAcknowledged = 40060
	unknownInteraction  = 10062
)

// stage is what the first response was, which decides how the rest can be sent.
type stage int

const (
	unanswered  stage = iota
	placeholder       // a private "thinking…" waits to be finished
	updating          // the original response is the pressed message
	answered
)

// responder sends one interaction's replies. It shares no lock with any other.
type responder struct {
	*Bot
	in       *interaction
	received time.Time
	onAnswer func() // called once the first response has arrived

	mu    sync.Mutex
	stage stage
	lost  error // why nothing more can be sent
}

// buyTime defers, if nothing has been sent. A deferral fixes visibility, so it
// is private for a command, and shows nothing at all for a button.
func (r *responder) buyTime(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage != unanswered || r.lost != nil {
		return
	}
	r.metrics.Deferred.Inc()
	if r.in.Message != nil {
		r.lost = r.answer(ctx, updating, jsonBody(callback[deferral]{Type: discordgo.InteractionResponseDeferredMessageUpdate}))
	} else {
		r.lost = r.answer(ctx, placeholder, jsonBody(callback[deferral]{discordgo.InteractionResponseDeferredChannelMessageWithSource, deferral{discordgo.MessageFlagsEphemeral}}))
	}
}

func (r *responder) send(ctx context.Context, reply chat.Reply) error {
	if len(reply.Messages) > 0 && reply.Messages[0].File != nil && len(reply.Messages[0].File.Data) > largeFile {
		r.buyTime(ctx)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.lost != nil:
		return r.lost
	case r.in.Type == discordgo.InteractionApplicationCommandAutocomplete:
		return r.answer(ctx, answered, jsonBody(callback[suggestions]{discordgo.InteractionApplicationCommandAutocompleteResult, encodeChoices(reply.Choices)}))
	case reply.Form != nil && r.stage == unanswered:
		return r.answer(ctx, answered, jsonBody(callback[modal]{discordgo.InteractionResponseModal, encodeForm(*reply.Form)}))
	case reply.Form != nil:
		reply = chat.Send(chat.Message{Body: "I was too slow to open the form. Please try again.", Tone: chat.Problem})
	}
	for _, message := range reply.Messages {
		err := r.deliver(ctx, message)
		if refused, ok := errors.AsType[*refusal](err); ok && refused.final() && message.Picture != nil && r.lost == nil {
			message.Picture = nil
			err = r.deliver(ctx, message)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *responder) deliver(ctx context.Context, m chat.Message) error {
	if r.stage == placeholder && m.To == chat.Public {
		// Until the placeholder is finished, a follow-up would only edit it, in private.
		if err := r.deliver(ctx, chat.Message{Body: "That took a moment. The reply goes to the channel."}); err != nil {
			return err
		}
	}
	encoded := encodeMessage(m)
	update := r.in.Message != nil && (r.stage == unanswered || r.stage == updating) &&
		(m.To == chat.Update || m.To == chat.PrivateUpdate && r.in.Message.Flags&discordgo.MessageFlagsEphemeral != 0)
	if m.To != chat.Public && !update && r.stage != placeholder {
		encoded.Flags = discordgo.MessageFlagsEphemeral
	}
	if r.stage == unanswered {
		kind, next := discordgo.InteractionResponseChannelMessageWithSource, answered
		if update {
			kind, next = discordgo.InteractionResponseUpdateMessage, updating
		}
		return r.answer(ctx, next, jsonBody(callback[message]{kind, encoded}).with(encoded.Attachments))
	}
	request := call{
		method: http.MethodPost, path: fmt.Sprintf("/webhooks/%d/%s", r.in.Application, r.in.Token),
		body: jsonBody(encoded).with(encoded.Attachments), retryUntil: time.Now().Add(followUpPatience),
	}
	if update || r.stage == placeholder {
		request.method, request.path = http.MethodPatch, request.path+"/messages/@original"
	}
	_, err := r.rest.do(ctx, request)
	if err == nil && r.stage == placeholder {
		r.stage = answered
	}
	return err
}

// answer makes the first response.
func (r *responder) answer(ctx context.Context, next stage, content body) error {
	_, err := r.rest.do(ctx, call{
		method: http.MethodPost, path: fmt.Sprintf("/interactions/%d/%s/callback", r.in.ID, r.in.Token),
		body: content, retryUntil: r.received.Add(deadline),
	})
	switch refused, ok := errors.AsType[*refusal](err); {
	case err == nil, ok && refused.Code == alreadyAcknowledged && refused.afterDoubt:
		r.stage = next
		r.onAnswer()
		return nil
	case ok && refused.Code == alreadyAcknowledged:
		r.lost = chat.ErrAnsweredElsewhere
		return r.lost
	case !ok || !refused.final() || refused.Code == unknownInteraction:
		r.lost = err
	}
	return err
}
