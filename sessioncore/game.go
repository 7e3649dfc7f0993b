package sessioncore

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Rules describe a game. Each callback may be nil, and runs on the server alone.
type Rules struct {
	Name string
	// Version is to be raised whenever the rules change in a way that the schema does not show. Clients,
	// processes and checkpoints work together only within one version.
	Version string
	// Parts lists the game's classes, input, events, states, methods, jobs, documents, changes, moves and assets.
	Parts []Part

	// Start runs on tick 1. The roster is in [World.Players], and nobody has joined yet.
	Start func(server *Authority)
	// Tick runs on every tick, after the entities' own.
	Tick func(server *Authority)

	// Join runs when a player first connects. It may call [Authority.HoldJoin] or [Authority.Kick].
	Join func(server *Authority, player PlayerID)
	// Disconnect runs when a player's connection is lost. Their seat and entities wait for them.
	Disconnect func(server *Authority, player PlayerID)
	// Return runs when a disconnected player is back.
	Return func(server *Authority, player PlayerID)
	// Leave runs when a seat is given up for good, even one whose player never joined. Afterwards, the
	// entities that the player still owns are destroyed.
	//
	// Each save of a persistent world also runs it for every player, on a copy of the match and on another goroutine. So let
	// it touch nothing outside the match, such as a log or a package's variable.
	Leave func(server *Authority, player PlayerID)

	// AuthorityChanged runs on the process that gains a running match, and on the one that hands it off.
	// It is for what lies outside the match, such as logs and caches, and cannot change the world.
	AuthorityChanged func(w *World, gained bool)

	// Ending is the game's last call, at the end of the tick in which the match ends for any reason but a panic. It
	// may start jobs and complete the result. Afterwards only [JobRules.Done] runs.
	Ending func(server *Authority, result *Result)

	// Wake runs in place of Start when a persistent world opens from its save. Nobody has a seat yet.
	Wake func(server *Authority)
	// Migrate is given each entity of a world that another version of the game has saved, with that version's
	// [Rules.Version]. Fields match by name, and a new one is zero, so it is for all other changes. An error keeps the
	// world closed, and its save as it is.
	Migrate func(version string, entity *SavedEntity) error

	// Spectate says what a spectator from the lobby sees, or turns them away with an error. It is asked on every tick, and
	// only reads. Without it they see everything, or the player whom they ask for, if the queue has a delay. If it has
	// none, they get the zero [View].
	Spectate func(w *World, spectator Spectator) (View, error)
}

// Part is a declaration in [Rules.Parts]: a handle, or what its With method returns.
type Part interface{ declare(g *Game) error }

type partFunc func(g *Game) error

func (f partFunc) declare(g *Game) error { return f(g) }

// key is the identity of a handle, by which a game finds what it compiled for it.
type key struct{ name string }

func (k *key) identity() *key { return k }

// lookup returns the part that was compiled for a handle.
func lookup[P interface{ identity() *key }](parts []P, k *key) P {
	for _, part := range parts {
		if part.identity() == k {
			return part
		}
	}
	panic(fmt.Sprintf("sessioncore: %q is not part of this game: add it to Rules.Parts", k.name))
}

// Game is compiled rules. It is safe for concurrent use, and serves any number of matches.
type Game struct {
	rules       Rules
	classes     []*class
	input       *inputType
	events      []*eventType
	methods     map[string]handler
	methodTypes []untyped.Method
	jobs        []*jobType
	documents   []*documentType
	assets      []*assetType
	eachTick    []func(*Tick)

	hasCollections bool

	names   map[string]bool
	schema  string
	version string
}

// NewGame compiles rules. An error names the part and the field that is wrong.
func NewGame(rules Rules) (*Game, error) {
	g := &Game{rules: rules, methods: map[string]handler{}, names: map[string]bool{}}
	if rules.Name == "" || rules.Version == "" {
		return nil, errors.New("a game needs Rules.Name and Rules.Version")
	}
	if err := g.compile(); err != nil {
		return nil, fmt.Errorf("game %s: %w", rules.Name, err)
	}
	g.schema = g.describe()
	g.version = g.versionAs(rules.Version)
	return g, nil
}

// MustGame is [NewGame] for a package-level variable. It panics on an error.
func MustGame(rules Rules) *Game {
	g, err := NewGame(rules)
	if err != nil {
		panic(err)
	}
	return g
}

// maxParts keeps the ids of the server's states, which count their class, within 32 bits.
const maxParts = 1024

func (g *Game) compile() error {
	if len(g.rules.Parts) > maxParts {
		return fmt.Errorf("it has %d parts and can have %d: let a field tell similar classes or events apart", len(g.rules.Parts), maxParts)
	}
	for _, part := range append(slices.Clone(g.rules.Parts), players, partFunc(declareChoices)) {
		if err := part.declare(g); err != nil {
			return err
		}
	}
	if g.input == nil {
		if err := NewInput[struct{}]().declare(g); err != nil {
			return err
		}
	}
	for _, c := range g.classes {
		if err := c.compile(g.input); err != nil {
			return fmt.Errorf("class %s: %w", c.name, err)
		}
		g.hasCollections = g.hasCollections || c.layout.Collections != nil
	}
	return nil
}

// claim reserves a name for a part of some kind.
func (g *Game) claim(kind, name string) error {
	if name == "" || strings.ContainsAny(name, " \n") || g.names[kind+" "+name] {
		return fmt.Errorf("%s %q: each %[1]s needs a name of its own, without spaces, and one place in Rules.Parts", kind, name)
	}
	g.names[kind+" "+name] = true
	return nil
}

// fitsDatagram checks that any record of these cells can be sent. Nothing is fragmented.
func fitsDatagram(cells []schema.Cell) error {
	const room = codec1.MaxRecordBits/8 - 24 // less what says which class or event it is
	if size := codec1.WorstCaseBits(cells) / 8; size > room {
		return fmt.Errorf("it can take %d bytes and a datagram has room for %d: narrow its ranges and lengths, or make what is long a List or a Map of an entity", size, room)
	}
	return nil
}

// holdsNoCollection checks the layout of an event or an input, which has no earlier content to send the changes of.
func holdsNoCollection(layout *schema.Layout) error {
	if layout.Collections != nil {
		return fmt.Errorf("field %s: a List or a Map belongs in an entity or a state: use an array here", layout.Collections[0].Name)
	}
	return nil
}

// Name returns the game's name.
func (g *Game) Name() string { return g.rules.Name }

// Version returns the author's version and the hash of the schema, as in "3+5f2a90c41e07".
func (g *Game) Version() string { return g.version }

// Schema returns all that a client and a server must agree on, as lines of text.
func (g *Game) Schema() string { return g.schema }

// authorsVersion returns the [Rules.Version] in a game's version.
func authorsVersion(version string) string { return version[:max(strings.LastIndex(version, "+"), 0)] }

// versionAs returns the version that the game would have if its author's were this.
func (g *Game) versionAs(authors string) string {
	sum := sha256.Sum256([]byte(strings.Replace(g.schema, "\nversion: "+g.rules.Version, "\nversion: "+authors, 1)))
	return fmt.Sprintf("%s+%x", authors, sum[:6])
}

func (g *Game) describe() string {
	lines := []string{"game: " + g.rules.Name, "version: " + g.rules.Version}
	add := func(title, about string, layout *schema.Layout) {
		lines = append(lines, title+": "+about)
		for _, line := range layout.Describe() {
			lines = append(lines, title+" field "+line)
		}
	}
	add("input", "one a tick", g.input.layout)
	for i, c := range g.classes {
		add("class "+c.name, fmt.Sprintf("number %d, predicted by %s", i, c.prediction), c.layout)
	}
	for i, e := range g.events {
		add("event "+e.name, fmt.Sprint("number ", i), e.layout)
	}
	for i, j := range g.jobs {
		lines = append(lines, fmt.Sprintf("job %s: number %d", j.name, i))
	}
	for _, d := range g.documents {
		lines = append(lines, fmt.Sprintf("document %s: saved", d.name))
	}
	for i, a := range g.assets {
		lines = append(lines, fmt.Sprintf("asset %s: number %d", a.name, i))
	}
	return strings.Join(lines, "\n")
}

// CheckSchema compares another program's [Game.Schema] with this one's. The error says what differs first.
func (g *Game) CheckSchema(theirs string) error {
	if theirs == g.schema {
		return nil
	}
	return fmt.Errorf("the two sides run different builds of %s: %s; build both from the same rules", g.Name(), schemaDifference(g.schema, theirs))
}

func schemaDifference(ours, theirs string) string {
	index := func(schema string) map[string]string {
		lines := map[string]string{}
		for line := range strings.SplitSeq(schema, "\n") {
			subject, about, _ := strings.Cut(line, ": ")
			lines[subject] = about
		}
		return lines
	}
	here, there := index(ours), index(theirs)
	for line := range strings.SplitSeq(ours+"\n"+theirs, "\n") {
		subject, _, _ := strings.Cut(line, ": ")
		switch a, b := here[subject], there[subject]; {
		case a == b:
		case b == "":
			return fmt.Sprintf("the other side lacks %s", subject)
		case a == "":
			return fmt.Sprintf("only the other side has %.100q", subject)
		default:
			return fmt.Sprintf("%s is %q here and %.100q on the other side", subject, a, b)
		}
	}
	return "their fields are in another order"
}
