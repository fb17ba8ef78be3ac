// Package config reads the program's settings from the environment, then from a .env file.
package config

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"wingit/internal/chat"
)

const maxShards = 10_000

// Token is the bot token, without "Bot ". It prints as a placeholder.
type Token string

func (Token) String() string { return "[token]" }

// Config is the variables of config.example.env, checked.
type Config struct {
	Token            Token
	GuildID          chat.ServerID
	APIURL           *url.URL
	DatabaseURL      string
	ShardCount       int   // 0 takes Discord's advice
	ShardIDs         []int // nil runs all
	InteractionsAddr string
	PublicKey        ed25519.PublicKey
	MetricsAddr      string
	KeepRolls        time.Duration // 0 keeps all
	LogLevel         slog.Level
	LogJSON          bool
}

var tokenForm = regexp.MustCompile(`^(?i:bot\s+)*([\w.+/=-]+)$`)

// Load takes an empty variable as unset. Its errors never quote a value, which could be a secret.
func Load(getenv func(string) string, dotenvPath string) (Config, error) {
	file, err := readDotenv(dotenvPath)
	if err != nil {
		return Config{}, err
	}
	var c Config
	var faults []error
	read := func(name, fallback, want string, parse func(value string) bool) {
		value := cmp.Or(strings.TrimSpace(getenv(name)), strings.TrimSpace(file[name]), fallback)
		if value != "" && !parse(value) {
			faults = append(faults, fmt.Errorf("%s must be %s", name, want))
		}
	}
	address := func(into *string) func(string) bool {
		return func(value string) bool {
			_, _, err := net.SplitHostPort(value)
			*into = value
			return err == nil
		}
	}
	read("DISCORD_TOKEN", "", "the bot token alone, with no spaces or other text", func(value string) bool {
		match := tokenForm.FindStringSubmatch(strings.Trim(value, `"'`))
		if match != nil {
			c.Token = Token(match[1])
		}
		return match != nil
	})
	read("DISCORD_GUILD_ID", "", "a server's ID, in digits", func(value string) bool {
		id, err := strconv.ParseInt(value, 10, 64)
		c.GuildID = chat.ServerID(id)
		return err == nil && id > 0
	})
	read("DISCORD_API_URL", "https://discord.com/api", "an http or https URL, without the API version", func(value string) bool {
		c.APIURL, err = url.Parse(strings.TrimRight(value, "/"))
		return err == nil && (c.APIURL.Scheme == "http" || c.APIURL.Scheme == "https") && c.APIURL.Host != "" &&
			!strings.HasSuffix(strings.TrimRight(c.APIURL.Path, "0123456789"), "/v")
	})
	read("DATABASE_URL", "wingit.db", "", func(value string) bool { c.DatabaseURL = value; return true })
	read("SHARD_COUNT", "", "a whole number from 1 to 10000", func(value string) bool {
		c.ShardCount, _ = strconv.Atoi(value)
		return c.ShardCount >= 1 && c.ShardCount <= maxShards
	})
	read("SHARD_IDS", "", "a list such as 0,1 or 0-3, all below SHARD_COUNT", func(value string) bool {
		c.ShardIDs = parseShards(value, min(cmp.Or(c.ShardCount, maxShards), maxShards))
		return c.ShardIDs != nil
	})
	read("INTERACTIONS_ADDR", "", "an address such as 127.0.0.1:8080 or :8080", address(&c.InteractionsAddr))
	read("METRICS_ADDR", "", "an address such as 127.0.0.1:9090 or :9090", address(&c.MetricsAddr))
	read("DISCORD_PUBLIC_KEY", "", "the application's public key: 64 hexadecimal digits", func(value string) bool {
		c.PublicKey, err = hex.DecodeString(value)
		return err == nil && len(c.PublicKey) == ed25519.PublicKeySize
	})
	read("KEEP_ROLLS_DAYS", "", "a whole number from 1 to 36500; leave it unset to keep all rolls", func(value string) bool {
		days, _ := strconv.Atoi(value)
		c.KeepRolls = time.Duration(days) * 24 * time.Hour
		return days >= 1 && days <= 36500
	})
	read("LOG_LEVEL", "", "debug, info, warn or error", func(value string) bool { return c.LogLevel.UnmarshalText([]byte(value)) == nil })
	read("LOG_FORMAT", "", "text or json", func(value string) bool {
		c.LogJSON = strings.EqualFold(value, "json")
		return c.LogJSON || strings.EqualFold(value, "text")
	})
	if c.InteractionsAddr != "" && c.PublicKey == nil {
		faults = append(faults, errors.New("INTERACTIONS_ADDR needs DISCORD_PUBLIC_KEY, from the developer portal's General Information page"))
	}
	return c, errors.Join(faults...)
}

// parseShards returns nil for a bad list.
func parseShards(list string, count int) (ids []int) {
	for part := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.Atoi(strings.TrimSpace(from))
		high, highErr := strconv.Atoi(strings.TrimSpace(to))
		if lowErr != nil || highErr != nil || low > high || high >= count {
			return nil
		}
		for id := low; id <= high; id++ {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
