// Wingit is a Discord dice bot for referees of old-school D&D.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"wingit/bot"
	"wingit/commands"
	"wingit/internal/config"
	"wingit/internal/console"
	"wingit/internal/httpserve"
	"wingit/internal/monitor"
	"wingit/internal/store"
)

const usage = `Wing It: a Discord dice bot for referees of old-school D&D.

  wingit                          run the bot; it needs DISCORD_TOKEN
  wingit try                      play in this terminal, with no Discord
  wingit try '/check 13 level:7'  one command; lines on standard input work too
      --database FILE|URL         keep what you do there, not in memory
      --save FOLDER               write pictures and exports there
  wingit backup FILE              copy the SQLite database, even while the bot runs
  wingit version
  wingit help

Settings come from the environment, then .env. config.example.env lists them all`

// mistake is an error in how the program was called or set up. It exits with 2.
type mistake struct{ error }

// errShown exits with 1, when the reason has been printed already.
var errShown = errors.New("")

func main() {
	err := run(context.Background(), os.Args[1:])
	if err == nil {
		return
	}
	if err != errShown {
		fmt.Fprintln(os.Stderr, "wingit:", err)
	}
	if _, ok := errors.AsType[mistake](err); ok {
		os.Exit(2)
	}
	os.Exit(1)
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return configured(ctx, serve)
	}
	switch args[0] {
	case "try":
		return try(ctx, args[1:])
	case "backup":
		if len(args) != 2 || strings.HasPrefix(args[1], "-") {
			return mistake{errors.New("name the file to make: wingit backup FILE")}
		}
		return configured(ctx, func(ctx context.Context, settings config.Config) error {
			return store.Backup(ctx, settings.DatabaseURL, args[1])
		})
	case "version", "--version":
		fmt.Println("wingit", version())
	case "help", "--help", "-h":
		fmt.Println(usage)
	default: // not quoted back, since it may be a token
		return mistake{errors.New("that is not a subcommand\n\n" + usage)}
	}
	return nil
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version + " " + build.GoVersion
	}
	return "(unknown)"
}

// configured runs job until the first SIGINT or SIGTERM asks it to finish. A second one kills.
func configured(ctx context.Context, job func(context.Context, config.Config) error) error {
	settings, err := config.Load(os.Getenv, ".env")
	if err != nil {
		return mistake{err}
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return job(ctx, settings)
}

// softMemoryLimit makes Go collect garbage sooner when exports fill the memory
// that they are allowed, so that the process stays within 256 MB.
const softMemoryLimit = 176 << 20

func serve(ctx context.Context, settings config.Config) error {
	if settings.Token == "" {
		return mistake{errors.New(`DISCORD_TOKEN is not set.
Make an application at https://discord.com/developers/applications, press Reset Token on its Bot page,
and put DISCORD_TOKEN=... in the environment or in .env. To roll at once, run "wingit try", which needs no token`)}
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	options := &slog.HandlerOptions{Level: settings.LogLevel}
	log := slog.New(slog.NewTextHandler(os.Stderr, options))
	if settings.LogJSON {
		log = slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	db, err := store.Open(ctx, settings.DatabaseURL)
	if err != nil {
		return err
	}
	defer db.Close()
	metrics := monitor.New()
	discord := bot.New(settings, commands.New(db, commands.FairDie, log), metrics, log)

	group, ctx := errgroup.WithContext(ctx)
	if settings.MetricsAddr != "" {
		listener, err := net.Listen("tcp", settings.MetricsAddr)
		if err != nil {
			return fmt.Errorf("METRICS_ADDR: %w", err)
		}
		log.Info("serving metrics", "addr", listener.Addr().String())
		group.Go(func() error { return httpserve.Serve(ctx, listener, metrics.Handler(discord.Connected, db.Ping)) })
	}
	group.Go(func() error {
		db.PruneEvery(ctx, time.Hour, settings.KeepRolls, log)
		return nil
	})
	group.Go(func() error { return discord.Run(ctx) })
	if err := group.Wait(); err != nil {
		return err
	}
	log.Info("stopped")
	return nil
}

func try(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("try", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	database, saveDir := flags.String("database", "", ""), flags.String("save", "", "")
	if err := flags.Parse(args); err == flag.ErrHelp {
		return run(ctx, []string{"help"})
	} else if err != nil {
		return mistake{fmt.Errorf("%w\n\n%s", err, usage)}
	}
	if *saveDir != "" {
		if err := os.MkdirAll(*saveDir, 0o755); err != nil {
			return err
		}
	}
	open := store.OpenMemory
	if *database != "" {
		open = func(ctx context.Context) (*store.Store, error) { return store.Open(ctx, *database) }
	}
	db, err := open(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	table := console.New(commands.New(db, commands.FairDie, slog.Default()), os.Stdout)
	table.SaveDir, table.Styled = *saveDir, console.EnableStyles(os.Stdout)
	var ok bool
	if flags.NArg() > 0 {
		ok, err = table.Script(ctx, strings.NewReader(strings.Join(flags.Args(), " ")))
	} else {
		ok, err = table.Play(ctx, os.Stdin)
	}
	if err == nil && !ok {
		return errShown
	}
	return err
}
