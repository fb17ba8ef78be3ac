package bot

import (
	"encoding/hex"
	"strings"
)

// warnOfPortalSettings logs each setting in the developer portal that keeps interactions from this
// process. None stops the bot, since a host can change them while it runs. The URL is not logged: it may hold a secret.
func (b *Bot) warnOfPortalSettings(app application) {
	onGateway := b.config.InteractionsAddr == ""
	switch {
	case onGateway && app.EndpointURL != "":
		b.log.Warn("no command will reach this process while the application has an Interactions Endpoint URL: " +
			"clear that field on the developer portal's General Information page, or set INTERACTIONS_ADDR")
	case !onGateway && app.EndpointURL == "":
		b.log.Warn("no command will reach this process until you enter its address as the Interactions Endpoint URL, " +
			"on the developer portal's General Information page")
	}
	if !onGateway && app.PublicKey != "" && !strings.EqualFold(app.PublicKey, hex.EncodeToString(b.config.PublicKey)) {
		b.log.Warn("every command will be refused, because DISCORD_PUBLIC_KEY is not the Public Key on the developer portal's General Information page")
	}
}
