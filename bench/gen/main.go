// Command gen writes a motion trace: the state of every entity of a shooter match on every tick.
//
//	go run ./bench/gen -players 64 -seconds 30 -seed 1 > arena64.csv
//
// A trace is CSV, tick,id,kind,x,y,z,qx,qy,qz,qw,health,flags, with a row for each live entity on each
// 60 Hz tick, sorted by tick. The kind is player, prop or shot. An entity spawns at its first row and
// despawns after its last.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
)

const (
	tickRate  = 60
	dt        = 1.0 / tickRate
	runSpeed  = 7.0  // m/s
	response  = 10.0 // 1/s: how fast velocity follows the keys
	gravity   = 20.0 // m/s²
	jumpSpeed = 6.5  // m/s
	shotSpeed = 30.0 // m/s
	shotTicks = 90
)

type body struct {
	id            int
	x, y, z       float64
	vx, vy, vz    float64
	yaw, pitch    float64
	health, flags int
}

type player struct {
	body
	forward, strafe    float64
	yawRate, pitchRate float64
	turn, tilt         float64
}

type shot struct {
	body
	age int
}

type world struct {
	rng     *rand.Rand
	half    float64
	fire    float64
	nextID  int
	players []*player
	shots   []*shot
	props   []*body
}

func main() {
	players := flag.Int("players", 64, "moving players")
	props := flag.Int("props", 200, "entities that almost never change")
	seconds := flag.Int("seconds", 30, "length of the trace")
	half := flag.Float64("half", 100, "half the side of the map in metres, at most 127")
	fire := flag.Float64("fire", 1, "shots per player per second")
	seed := flag.Uint64("seed", 1, "random seed")
	flag.Parse()

	w := &world{rng: rand.New(rand.NewPCG(*seed, 0)), half: *half, fire: *fire}
	for range *players {
		w.players = append(w.players, &player{body: w.place()})
	}
	for range *props {
		prop := w.place()
		w.props = append(w.props, &prop)
	}

	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintln(out, "tick,id,kind,x,y,z,qx,qy,qz,qw,health,flags")
	for tick := range *seconds * tickRate {
		w.step()
		for _, p := range w.players {
			p.write(out, tick, "player")
		}
		for _, p := range w.props {
			p.write(out, tick, "prop")
		}
		for _, s := range w.shots {
			s.write(out, tick, "shot")
		}
	}
	if err := out.Flush(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// happens reports whether something that occurs perSecond times a second occurs on this tick.
func (w *world) happens(perSecond float64) bool { return w.rng.Float64() < perSecond*dt }

func (w *world) spread(limit float64) float64 { return (2*w.rng.Float64() - 1) * limit }

func (w *world) place() body {
	w.nextID++
	return body{id: w.nextID, x: w.spread(w.half), z: w.spread(w.half), yaw: w.spread(math.Pi), health: 100}
}

func (w *world) step() {
	live := w.shots[:0]
	for _, s := range w.shots {
		s.x, s.y, s.z = s.x+s.vx*dt, s.y+s.vy*dt, s.z+s.vz*dt
		s.age++
		if s.age < shotTicks && s.y > 0 && max(math.Abs(s.x), math.Abs(s.z)) < w.half {
			live = append(live, s)
		}
	}
	w.shots = live
	for _, p := range w.players {
		w.aim(p)
		w.move(p)
		w.fight(p)
	}
	for _, p := range w.props {
		if w.happens(0.02) {
			p.flags ^= 1
		}
	}
}

// aim imitates a mouse: still, tracking or flicking, with a tremor while it moves.
func (w *world) aim(p *player) {
	if w.happens(2.5) {
		speed := [...]float64{0, 0.6, 0.6, 4}[w.rng.IntN(4)]
		p.turn, p.tilt = w.rng.NormFloat64()*speed, w.rng.NormFloat64()*speed/8
	}
	p.yawRate += (p.turn - p.yawRate) * 15 * dt
	p.pitchRate += (p.tilt - p.pitchRate) * 15 * dt
	if p.turn != 0 {
		p.yaw += w.rng.NormFloat64() * 0.001
		p.pitch += w.rng.NormFloat64()*0.001 - p.pitch*dt
	}
	p.yaw += p.yawRate * dt
	p.pitch += p.pitchRate * dt
}

func (w *world) move(p *player) {
	if w.happens(2) {
		p.forward = [...]float64{1, 1, 1, 0, 0, -1}[w.rng.IntN(6)]
		p.strafe = float64(w.rng.IntN(3) - 1)
	}
	sin, cos := math.Sincos(p.yaw)
	wishX, wishZ := p.forward*sin+p.strafe*cos, p.forward*cos-p.strafe*sin
	scale := runSpeed / max(1, math.Hypot(wishX, wishZ))
	p.vx += (wishX*scale - p.vx) * response * dt
	p.vz += (wishZ*scale - p.vz) * response * dt
	if p.y == 0 && w.happens(0.2) {
		p.vy = jumpSpeed
	}
	p.vy -= gravity * dt
	p.x = max(-w.half, min(w.half, p.x+p.vx*dt))
	p.z = max(-w.half, min(w.half, p.z+p.vz*dt))
	p.y += p.vy * dt
	if p.y <= 0 {
		p.y, p.vy = 0, 0
	}
}

func (w *world) fight(p *player) {
	if w.happens(w.fire) {
		w.nextID++
		sin, cos := math.Sincos(p.yaw)
		up, level := math.Sincos(p.pitch)
		w.shots = append(w.shots, &shot{body: body{
			id: w.nextID, x: p.x, y: p.y + 1.6, z: p.z, yaw: p.yaw, pitch: p.pitch,
			vx: sin * level * shotSpeed, vy: up * shotSpeed, vz: cos * level * shotSpeed,
		}})
	}
	if w.happens(0.5) {
		p.flags ^= 1 << w.rng.IntN(4)
	}
	if w.happens(0.25) {
		p.health -= 10 + w.rng.IntN(30)
	}
	if p.health <= 0 {
		p.health, p.x, p.z = 100, w.spread(w.half), w.spread(w.half)
	}
}

func (b *body) write(out *bufio.Writer, tick int, kind string) {
	sy, cy := math.Sincos(b.yaw / 2)
	sp, cp := math.Sincos(-b.pitch / 2)
	fmt.Fprintf(out, "%d,%d,%s,%.5f,%.5f,%.5f,%.6f,%.6f,%.6f,%.6f,%d,%d\n",
		tick, b.id, kind, b.x, b.y, b.z, cy*sp, sy*cp, -sy*sp, cy*cp, b.health, b.flags)
}
