package render

import "wingit/internal/chat"

// OnRoll is the argument of a button that belongs to a roll.
type OnRoll struct{ Roll chat.InteractionID }

// OnCall is the argument of a button that belongs to a call.
type OnCall struct{ Call chat.InteractionID }

// These are the buttons under a roll.
const (
	Look      chat.Action[OnRoll] = "look"
	Reveal    chat.Action[OnRoll] = "reveal"
	TryAgain  chat.Action[OnRoll] = "again"
	RollAgain chat.Action[OnRoll] = "roll-again"
)

// These are the buttons under a call.
const (
	AnswerCall    chat.Action[OnCall] = "call-roll"
	LookAtAnswers chat.Action[OnCall] = "call-look"
	RevealAnswers chat.Action[OnCall] = "call-reveal"
	CloseCall     chat.Action[OnCall] = "call-close"
)
