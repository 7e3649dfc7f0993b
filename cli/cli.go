// Package cli is the tickhall command, for any game. A studio's own binary is a few lines:
//
//	func main() {
//		cli.App{Game: mygame.Game, Queues: mygame.Queues, Bot: mygame.NewBot}.Main()
//	}
//
// docs/commands.md describes the subcommands.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"
	_ "golang.org/x/crypto/x509roots/fallback" // for an image with no CA certificates; a system's own come first

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/release"
	"github.com/tickhall/tickhall/sessioncore"
)

// App is a game, with what the subcommands need of it. Only Game is required.
type App struct {
	Game *sessioncore.Game
	// Queues is the game's own queue file, which --queues replaces. Without one, there is a queue "default" of
	// one against one.
	Queues []byte
	// Bot makes a player for one match. It hangs its input and its handlers on the stage, and returns what is to
	// run before each frame's Update, which is where it makes requests; that may be nil. Without Bot, bots join
	// and stand still.
	Bot func(stage *sessioncore.Stage, random *rand.Rand) (frame func(match *clientsdk.Match, elapsed time.Duration))

	// Page has the files of the game's web page, with index.html at its root. The lobby serves it at /.
	Page fs.FS
	// Client is the import path of the main package that calls web.Run. It is built into the page's /game.wasm.
	Client string

	// Flags points to a struct of the game's own flags, with the tags of version 1 of
	// github.com/alecthomas/kong. The commands that run matches take them: dev, session and host. Begin their names
	// with the game's, as in --arena-database, since a later release may add flags of its own.
	Flags any
	// Setup runs once before such a command, with Flags filled in and [slog.Default] set up. It is where a game
	// opens its database, and registers its own metrics for the admin port. ctx ends at the first signal, so do not
	// tie to it what a draining process still needs.
	Setup func(ctx context.Context, metrics prometheus.Registerer) error
}

// root is the command line. A command's Run can ask for a context.Context, an App, a *kong.Context,
// the defaultQueues, a secondSignal and the *prometheus.Registry.
type root struct {
	New      newCommand      `cmd:"" help:"Start a game of your own, as a Go module."`
	Dev      devCommand      `cmd:"" help:"Run etcd, a lobby, session processes and bots, all in one."`
	Lobby    lobbyCommand    `cmd:"" help:"Run one lobby replica."`
	Session  sessionCommand  `cmd:"" help:"Run one session process."`
	Gateway  gatewayCommand  `cmd:"" help:"Run a WebSocket gateway apart from the lobby, as in a distant region."`
	Host     hostCommand     `cmd:"" help:"Serve one match that players join by invite, with no lobby."`
	Bots     botsCommand     `cmd:"" help:"Play with bots, and report how it went."`
	Simulate simulateCommand `cmd:"" help:"Try a queue's rules on a list of tickets."`
	Ratings  ratingsCommand  `cmd:"" help:"Try the rating on a list of past results."`
	Check    checkCommand    `cmd:"" help:"Check the queue file, and that each queue's assets load."`
	Level    levelCommand    `cmd:"" help:"Say what a level holds, draw it, and send characters through it."`
	Web      webCommand      `cmd:"" help:"Prepare the web client for shipping."`
	Drain    drainCommand    `cmd:"" help:"Tell a session process to hand its matches off and exit."`
	Status   statusCommand   `cmd:"" help:"Show session processes, queues and matches."`
	End      endCommand      `cmd:"" help:"End a match."`
	Kick     kickCommand     `cmd:"" help:"Take a player out of their match or queue."`
	Ban      banCommand      `cmd:"" help:"Kick a player, and keep them out."`
	Unban    unbanCommand    `cmd:"" help:"Lift a ban."`
	Bans     bansCommand     `cmd:"" help:"List the bans."`
	Export   exportCommand   `cmd:"" help:"Print all that is kept about an account, as JSON."`
	Erase    eraseCommand    `cmd:"" help:"Delete all that is kept about an account."`
	Replay   replayCommand   `cmd:"" help:"Run a recorded match again, to verify it, print its state or watch it."`
	Judge    judgeCommand    `cmd:"" help:"Run a folder of replays on this build's rules, and say where each differs."`
	SDK      sdkCommand      `cmd:"" name:"sdk" help:"Write what an engine needs to play the game: its packages, and the helper process."`
	Helper   helperCommand   `cmd:"" hidden:"" help:"Be an engine's helper process."`
	Headers  headersCommand  `cmd:"" help:"Write the C headers of the game's client library."`

	LogLevel  string           `group:"Logs" env:"TICKHALL_LOG_LEVEL" enum:"debug,info,warn,error," default:"" placeholder:"LEVEL" help:"One of debug, info, warn and error (default info, and warn for dev)."`
	LogFormat string           `group:"Logs" env:"TICKHALL_LOG_FORMAT" enum:"text,json" default:"text" help:"Either text or json."`
	Version   kong.VersionFlag `help:"Print the game's name and version, and Tickhall's version."`
}

// The causes with which a command's context ends.
var (
	errInterrupted = errors.New("interrupted")
	errTerminated  = errors.New("terminated")
)

// secondSignal ends when the user has asked twice, and so will not wait for a drain.
type secondSignal struct{ context.Context }

// Main runs the command line and exits: with 0 on success, 1 on failure and 2 on a mistake in the arguments.
func (a App) Main() {
	first, stop := context.WithCancelCause(context.Background())
	second, hurry := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		received := <-signals
		if received == syscall.SIGTERM {
			stop(errTerminated)
		}
		stop(errInterrupted)
		<-signals
		hurry()
		signal.Stop(signals) // a third is fatal
	}()
	os.Exit(a.run(first, secondSignal{second}, os.Args, os.Stdout, os.Stderr))
}

func (a App) run(ctx context.Context, second secondSignal, args []string, stdout, stderr io.Writer) int {
	name := strings.TrimSuffix(filepath.Base(args[0]), ".exe")
	fail := func(status int, err error) int {
		fmt.Fprintf(stderr, "%s: %s\n", name, printable(strings.ReplaceAll(err.Error(), "\n", "; ")))
		return status
	}
	if a.Game == nil {
		return fail(1, errors.New("this program has no game; set App.Game"))
	}
	var line root
	runsMatches := map[string]*matchFlags{"dev": &line.Dev.Match, "session": &line.Session.Match, "host": &line.Host.Match}
	if a.Flags != nil {
		for _, flags := range runsMatches {
			flags.Game = kong.Plugins{a.Flags}
		}
	}
	metrics := newMetrics()
	parser, err := kong.New(&line,
		kong.Name(name), kong.Description("The multiplayer backend of "+a.Game.Name()+". A flag that names a variable can also be set by that."),
		kong.Writers(stdout, stderr), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": a.Game.Name() + " " + a.Game.Version() + "\nTickhall " + cmp.Or(release.Version(), "(a checkout)")},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(a, defaultQueues(a.Queues), second, metrics))
	if err != nil {
		return fail(1, fmt.Errorf("%w; check App.Flags", err))
	}
	if len(args) == 1 {
		args = append(args, "--help")
	}
	command, err := parser.Parse(args[1:])
	if err != nil {
		usage := name
		if mistake, ok := errors.AsType[*kong.ParseError](err); ok && mistake.Context != nil && mistake.Context.Selected() != nil {
			usage = mistake.Context.Selected().FullPath()
		}
		return fail(2, fmt.Errorf("%w (see %s --help)", err, usage))
	}
	slog.SetDefault(line.logger(command.Command(), stderr))
	// quic-go warns of a small kernel buffer at each start, in several lines. docs/commands.md has the remedy.
	os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	if a.Setup != nil && runsMatches[command.Command()] != nil && !line.Dev.supervises() {
		if err := a.Setup(ctx, metrics); err != nil {
			return fail(1, err)
		}
	}
	// A command that is told to stop while it starts has not failed.
	err = command.Run()
	if err != nil && (ctx.Err() == nil || !errors.Is(err, context.Canceled)) {
		return fail(1, err)
	}
	return 0
}

func (r *root) logger(command string, w io.Writer) *slog.Logger {
	var level slog.Level
	err := level.UnmarshalText([]byte(r.LogLevel))
	if err != nil && command == "dev" {
		level = slog.LevelWarn // its summary says the rest
	}
	options := &slog.HandlerOptions{Level: level}
	if r.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
