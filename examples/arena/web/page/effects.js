import { fighterOf, railgun, teamColours } from "./game.js";
import { disc, ghost, glow, label, line, ring, step, teamShape } from "./sprites.js";

/** @import { Frame, Point, Rules, Schema } from "./game.js" */
/** @typedef {(pen: CanvasRenderingContext2D, done: number) => void} Painter It is told how far the effect is, from 0 to 1. */

/** A tab that was hidden gets all its events in one frame, which are old news after this many seconds. */
const stale = 1;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Effects are what events look like. Each event comes once, however often its tick was simulated. */
export class Effects {
  /** In metres. */
  shake = 0;
  #rules;
  /** @type {{age: number, life: number, paint: Painter}[]} */
  #live = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * @param {Frame} frame
   * @param {number} elapsed In seconds.
   * @param {boolean} rewindGhosts
   */
  update(frame, elapsed, rewindGhosts) {
    this.shake *= Math.exp(-12 * elapsed);
    this.#live = this.#live.filter((effect) => (effect.age += elapsed) < effect.life);
    for (const { global: { Position, Team, Status } } of frame.entities.fighter) {
      if (Status.Dashing) {
        this.#add(0.25, (pen) => {
          teamShape(pen, Team, Position, this.#rules.radius);
          pen.fillStyle = `${teamColours[Team]}33`;
          pen.fill();
        });
      }
    }
    for (const { name, source, value } of elapsed < stale ? frame.events : []) {
      if (name === "fired") {
        this.#fired(frame, source, value);
      } else if (name === "hurt") {
        this.#hurt(frame, source, value, rewindGhosts);
      } else if (name === "exploded") {
        this.#burst(value.Position, this.#rules.weapons[value.Weapon].Splash, "#ffc65c");
      } else if (name === "collected") {
        this.#add(0.4, (pen, done) => ring(pen, value.Position, 0.8 + done, "#5fe0a8", 0.15));
      } else if (name === "killed") {
        const victim = fighterOf(frame, value.Victim)?.global;
        if (victim) {
          this.#burst(victim.Position, 2.2, teamColours[victim.Team]);
        }
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    for (const { age, life, paint } of this.#live) {
      pen.globalAlpha = 1 - (age / life) ** 2;
      paint(pen, age / life);
    }
    pen.globalAlpha = 1;
  }

  /** @type {(life: number, paint: Painter) => void} */
  #add(life, paint) {
    this.#live.push({ age: 0, life, paint });
  }

  /** @type {(frame: Frame, source: number, shot: Schema["events"]["fired"]) => void} */
  #fired({ entities }, source, { From, To, Weapon }) {
    const shooter = entities.fighter.find((f) => f.id === source);
    const colour = teamColours[shooter?.global.Team ?? 2];
    const aim = Math.atan2(To.Y - From.Y, To.X - From.X);
    let reach = Math.hypot(To.X - From.X, To.Y - From.Y);
    if (reach === 0) {
      return;
    }
    // A predicted shot knows only of walls, so its tracer is stopped at what the player sees in its way.
    const enemies = entities.fighter.filter((f) => f.global.Team !== shooter?.global.Team);
    for (const { global: { Position, Health } } of shooter?.predicted ? [...enemies, ...entities.turret] : []) {
      const [dx, dy] = [Position.X - From.X, Position.Y - From.Y];
      const along = dx * Math.cos(aim) + dy * Math.sin(aim);
      if (Health > 0 && along > 0 && Math.abs(dy * Math.cos(aim) - dx * Math.sin(aim)) < this.#rules.radius) {
        reach = Math.min(reach, along);
      }
    }
    const [muzzle, end] = [step(From, aim, Math.min(1.1, reach)), step(From, aim, reach)];
    const [life, width] = Weapon === railgun ? [0.45, 0.34] : [0.13, 0.13];
    this.#add(life, (pen, done) => {
      line(pen, muzzle, end, `${colour}aa`, width * (1 - done / 2));
      line(pen, muzzle, end, "#ffffff", width / 3);
    });
    this.#add(0.08, (pen) => glow(pen, muzzle, 1, "#ffffff"));
    this.#sparks(end, 4, 0.9, colour);
  }

  /** @type {(frame: Frame, target: number, hit: Schema["events"]["hurt"], rewindGhosts: boolean) => void} */
  #hurt(frame, target, { Attacker, Weapon, Damage, Found }, rewindGhosts) {
    const victim = frame.entities.fighter.find((f) => f.id === target);
    const at = victim?.global.Position ?? Found;
    const mine = victim?.owner === frame.self;
    this.#add(0.1, (pen) => disc(pen, at, this.#rules.radius, "#ffffffcc"));
    if (mine && !calm.matches) {
      this.shake = Math.min(0.7, this.shake + Damage / 70);
    }
    if (!mine && Attacker !== frame.self) {
      return;
    }
    const drift = -Math.PI / 2 + (Math.random() - 0.5) * 2;
    this.#add(0.7, (pen, done) => label(pen, String(Damage), step(at, drift, 1.6 + 1.4 * done), 0.7, mine ? "#ff8d85" : "#ffe98a"));
    if (rewindGhosts && victim && this.#rules.weapons[Weapon].Range > 0) {
      this.#add(1.5, (pen) => {
        ghost(pen, Found, this.#rules.radius, "#ffe98a");
        disc(pen, Found, 0.12, "#ffe98a");
      });
    }
  }

  /** @type {(at: Point, radius: number, colour: string) => void} */
  #burst(at, radius, colour) {
    this.#add(0.4, (pen, done) => {
      glow(pen, at, 1.3 * radius, colour);
      disc(pen, at, 0.4 * radius * (1 - done) ** 2, "#ffffff");
      ring(pen, at, radius * (1 - (1 - done) ** 3), colour, 0.2 * (1 - done) + 0.02);
    });
    this.#sparks(at, 14, 1.3 * radius, colour);
  }

  /** @type {(at: Point, count: number, reach: number, colour: string) => void} */
  #sparks(at, count, reach, colour) {
    const sparks = Array.from({ length: count }, () => [2 * Math.PI * Math.random(), reach * (0.4 + 0.6 * Math.random())]);
    this.#add(0.2 + reach / 10, (pen, done) => sparks.forEach(([angle, distance]) =>
      line(pen, step(at, angle, distance * done), step(at, angle, distance * Math.sqrt(done)), colour, 0.08)));
  }
}
