package chat

// Decline is Refuse for a request that has nothing wrong with it, so the user is shown no example.
func Decline(format Markdown, args ...any) error { return &declined{Refuse(format, args...)} }

type declined struct{ error }

func (d *declined) Unwrap() error { return d.error }
