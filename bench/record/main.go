// Command record has bots play one of the sample games, and writes the server's motion as a trace for bench/trace.
//
//	go run ./bench/record [-players 16] [-seconds 30] arena|ball|raid > trace.csv
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/examples/arena"
	arenabot "github.com/tickhall/tickhall/examples/arena/bot"
	"github.com/tickhall/tickhall/examples/ball"
	ballbot "github.com/tickhall/tickhall/examples/ball/bot"
	raidbot "github.com/tickhall/tickhall/examples/raid/bot"
	raid "github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

type sample struct {
	game           *sessioncore.Game
	bot            func(*sessioncore.Stage, *rand.Rand) func(*clientsdk.Match, time.Duration)
	players, teams int
}

var samples = map[string]sample{
	"arena": {arena.Game, arenabot.New, 16, 2},
	"ball":  {ball.Game, ballbot.New, 4, 2},
	"raid":  {raid.Game, raidbot.New, 4, 1},
}

// fatal is a [simtest.TB].
type fatal struct{ *log.Logger }

func (fatal) Helper() {}

func main() {
	players := flag.Int("players", 0, "bots (default 16 in the arena, and otherwise 4)")
	seconds := flag.Int("seconds", 30, "the most that is recorded")
	flag.Parse()
	s, known := samples[flag.Arg(0)]
	if !known {
		log.Fatal("name one of arena, ball and raid")
	}
	if *players > 0 {
		s.players = *players
	}
	var cfg simtest.Config
	for i := range s.players {
		cfg.Server.Roster = append(cfg.Server.Roster, sessioncore.Seat{Player: sessioncore.PlayerID(i + 1), Team: i % s.teams})
	}
	match := simtest.New(fatal{log.Default()}, s.game, cfg)
	for i, seat := range cfg.Server.Roster {
		s.bot(match.Join(seat, simtest.Link{}).Stage, rand.New(rand.NewPCG(uint64(i), 1))) // its input is all that moves it
	}
	match.Run(2 * time.Second)

	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintln(out, "tick,id,kind,x,y,z,qx,qy,qz,qw,health,flags")
	first := match.Server.Tick() + 1
	match.AfterTick = func() {
		for _, record := range match.Server.Records() {
			write(out, match.Server.Tick()-first, record)
		}
	}
	match.Run(time.Duration(*seconds) * time.Second)
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// write leaves out an entity that has no position.
func write(out io.Writer, tick uint32, record sessioncore.Record) {
	fields := record.Fields()
	if fields["Position.X"] == nil {
		return
	}
	number := func(name string) float64 {
		if fields[name] == nil {
			return 0
		}
		return reflect.ValueOf(fields[name]).Convert(reflect.TypeFor[float64]()).Float()
	}
	q, ok := fields["Rotation"].(geom.Quat)
	if !ok {
		q.Y, q.W = math.Sincos(number("Yaw") / 2)
	}
	flags := 0
	for bit, name := range []string{"Status.Dead", "Status.Reloading", "Down"} {
		if fields[name] == true {
			flags |= 1 << bit
		}
	}
	fmt.Fprintf(out, "%d,%d,%s,%.5f,%.5f,%.5f,%.6f,%.6f,%.6f,%.6f,%.0f,%d\n", tick, record.ID, record.Class,
		number("Position.X"), number("Position.Y"), number("Position.Z"), q.X, q.Y, q.Z, q.W, number("Health"), flags)
}
