import { byId } from "./dom.js";
import { Effects } from "./effects.js";
import { fighterOf, playerOf } from "./game.js";
import { drawLevel, drawMinimap } from "./level.js";
import * as sprites from "./sprites.js";

/** @import { Frame, Match, Point, Rules } from "./game.js" */

/** The most metres along the screen's longer side, and its shorter. The server's sight radius reaches past the corners. */
const widest = 46;
const tallest = 26;
/** How far the camera leaves the player, to show the map and not what is outside it. */
const maxLean = 7;

/** View draws a match on the canvas. Its pen works in metres. */
export class View {
  canvas = byId("view", HTMLCanvasElement);
  /** Outlines each fighter where the server last said that it is. */
  serverGhosts = false;
  /** Outlines where lag compensation found the target of each hit. */
  rewindGhosts = false;
  /** How many CSS pixels at the right a panel covers. */
  covered = 0;

  #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  /** @type {{match: Match, rules: Rules, effects: Effects} | undefined} */
  #scene;
  /** @type {Point | undefined} */
  #camera;
  #focus = { X: 0, Y: 0 };
  #last = 0;

  /**
   * @param {Match} match
   * @param {Rules} rules
   */
  enter(match, rules) {
    this.#scene = { match, rules, effects: new Effects(rules) };
    this.#camera = undefined;
  }

  /** CSS pixels in a metre. */
  get #zoom() {
    return Math.max(Math.max(innerWidth, innerHeight) / widest, Math.min(innerWidth, innerHeight) / tallest);
  }

  /**
   * Returns the direction from the player's fighter to a point on screen.
   * @param {{x: number, y: number}} pointer
   */
  angleTo({ x, y }) {
    const camera = this.#camera ?? this.#focus;
    return Math.atan2(
      camera.Y + (y - innerHeight / 2) / this.#zoom - this.#focus.Y,
      camera.X + (x - (innerWidth - this.covered) / 2) / this.#zoom - this.#focus.X);
  }

  /**
   * @param {Frame} frame
   * @param {number} now In milliseconds.
   */
  draw(frame, now) {
    if (!this.#scene) {
      return;
    }
    const { match, rules, effects } = this.#scene;
    const { entities } = frame;
    const pen = this.#pen;
    const time = now / 1000;
    const elapsed = time - this.#last;
    this.#last = time;

    effects.update(frame, elapsed, this.rewindGhosts);
    this.#moveCamera(frame, rules, elapsed);
    this.#clear(effects.shake);
    drawLevel(pen, rules);
    entities.pickup.forEach((pickup) => sprites.pickup(pen, pickup.global, time));
    entities.beacon.forEach((beacon) => sprites.beacon(pen, beacon.global.Position, time));
    entities.turret.forEach((turret) => sprites.turret(pen, turret.global));
    const living = entities.fighter.filter((f) => !f.global.Status.Dead);
    living.forEach((f) => sprites.fighter(pen, f, rules.radius, f.owner === frame.self));
    entities.orb.forEach((orb) => sprites.orb(pen, orb.global, time));
    entities.projectile.forEach((projectile) => sprites.projectile(pen, projectile.global));
    effects.draw(pen);
    if (this.serverGhosts) {
      /** @type {Point[]} */ (match.query("confirmed")).forEach((at) => sprites.ghost(pen, at, rules.radius, "#ffffff"));
    }
    living.forEach((f) => sprites.nameplate(pen, f.global, playerOf(frame, f.owner)?.name ?? ""));
    drawMinimap(rules, frame);
  }

  /**
   * The camera trails the player a little, so that a move or a correction shows as the fighter's own.
   * @param {Frame} frame
   * @param {Rules} rules
   * @param {number} elapsed
   */
  #moveCamera(frame, { rows, tileSize }, elapsed) {
    const subject = fighterOf(frame, playerOf(frame, frame.self)?.following || frame.self);
    if (subject) {
      this.#focus = subject.global.Position;
      const X = lean(this.#focus.X, rows[0].length * tileSize, (innerWidth - this.covered) / this.#zoom);
      const Y = lean(this.#focus.Y, rows.length * tileSize, innerHeight / this.#zoom);
      const from = this.#camera ?? { X, Y };
      const pull = 1 - Math.exp(-8 * elapsed);
      this.#camera = { X: from.X + (X - from.X) * pull, Y: from.Y + (Y - from.Y) * pull };
    }
  }

  /** @param {number} shake */
  #clear(shake) {
    const [width, height] = [innerWidth, innerHeight].map((size) => Math.round(size * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    const pen = this.#pen;
    const scale = this.#zoom * devicePixelRatio;
    const { X, Y } = this.#camera ?? this.#focus;
    const jolt = () => shake * (Math.random() - 0.5);
    pen.resetTransform();
    pen.fillStyle = "#070a12";
    pen.fillRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, (width - this.covered * devicePixelRatio) / 2 - (X + jolt()) * scale, height / 2 - (Y + jolt()) * scale);
  }
}

/** @type {(focus: number, mapSize: number, viewSize: number) => number} */
function lean(focus, mapSize, viewSize) {
  const margin = Math.min(viewSize, mapSize) / 2;
  const inside = Math.min(Math.max(focus, margin), mapSize - margin);
  return Math.min(Math.max(inside, focus - maxLean), focus + maxLean);
}
