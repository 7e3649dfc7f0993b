// How each kind of entity looks. The pen works in metres.

import { railgun, teamColours, yawOf } from "./game.js";

/** @import { Fighter, Point, Schema } from "./game.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
/**
 * @template {keyof Schema["classes"]} Class
 * @typedef {Schema["classes"][Class]["global"]} Global
 */

const ink = "#070a12";
const turn = 2 * Math.PI;

/** @type {(pen: Pen, at: Point, radius: number, colour: string) => void} */
export function disc(pen, { X, Y }, radius, colour) {
  pen.beginPath();
  pen.arc(X, Y, radius, 0, turn);
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, at: Point, radius: number, colour: string, width: number) => void} */
export function ring(pen, { X, Y }, radius, colour, width) {
  pen.beginPath();
  pen.arc(X, Y, radius, 0, turn);
  stroke(pen, colour, width);
}

/** @type {(pen: Pen, from: Point, to: Point, colour: string, width: number) => void} */
export function line(pen, from, to, colour, width) {
  pen.beginPath();
  pen.moveTo(from.X, from.Y);
  pen.lineTo(to.X, to.Y);
  stroke(pen, colour, width);
}

/** @type {(pen: Pen, at: Point, radius: number, colour: string) => void} */
export function glow(pen, { X, Y }, radius, colour) {
  const fade = pen.createRadialGradient(X, Y, 0, X, Y, radius);
  fade.addColorStop(0, `${colour}77`);
  fade.addColorStop(1, `${colour}00`);
  pen.fillStyle = fade;
  pen.fillRect(X - radius, Y - radius, 2 * radius, 2 * radius);
}

/** @type {(pen: Pen, text: string, at: Point, size: number, colour: string) => void} */
export function label(pen, text, { X, Y }, size, colour) {
  const points = 20; // browsers lay a font of under a pixel out badly
  pen.save();
  pen.translate(X, Y);
  pen.scale(size / points, size / points);
  Object.assign(pen, { font: `600 ${points}px system-ui, sans-serif`, textAlign: "center", lineJoin: "round", lineWidth: 5, strokeStyle: ink, fillStyle: colour });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** @type {(pen: Pen, colour: string, width: number) => void} */
function stroke(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @type {(from: Point, angle: number, distance: number) => Point} */
export const step = ({ X, Y }, angle, distance) => ({ X: X + distance * Math.cos(angle), Y: Y + distance * Math.sin(angle) });

/** @type {(pen: Pen, at: Point, radius: number, sides: number) => void} */
function polygon(pen, at, radius, sides) {
  pen.beginPath();
  for (let i = 0; i < sides; i++) {
    const { X, Y } = step(at, (i * turn) / sides, radius);
    pen.lineTo(X, Y);
  }
  pen.closePath();
}

/**
 * Starts the path of a team's shape. A diamond does not turn, so that it is always told from a circle.
 * @type {(pen: Pen, team: number, at: Point, radius: number) => void}
 */
export function teamShape(pen, team, at, radius) {
  polygon(pen, at, team === 0 ? radius : 1.28 * radius, team === 0 ? 32 : 4);
}

/** A barrel's length and width, by weapon. */
const barrels = [[0, 0], [1.1, 0.2], [1.45, 0.13], [1.05, 0.38], [1.15, 0.32]];

/** @type {(pen: Pen, at: Point, aim: number, weapon: number) => void} */
function barrel(pen, at, aim, weapon) {
  const [length, width] = barrels[weapon];
  line(pen, at, step(at, aim, length + 0.05), ink, width + 0.1);
  line(pen, at, step(at, aim, length), weapon === railgun ? "#e2d0ff" : "#e8edf7", width);
  disc(pen, at, 0.25, ink);
  disc(pen, at, 0.15, "#e8edf7");
}

/** @type {(pen: Pen, fighter: Fighter, radius: number, mine: boolean) => void} */
export function fighter(pen, { global: { Position: at, Rotation, Team, Weapon, Status } }, radius, mine) {
  glow(pen, at, 1.7, teamColours[Team]);
  if (mine) {
    pen.setLineDash([0.12, 0.38]);
    line(pen, at, step(at, yawOf(Rotation), 5), "#ffffff55", 0.06);
    pen.setLineDash([]);
  }
  teamShape(pen, Team, at, radius);
  pen.fillStyle = teamColours[Team];
  pen.fill();
  stroke(pen, mine ? "#ffffff" : ink, mine ? 0.13 : 0.07);
  barrel(pen, at, yawOf(Rotation), Weapon);
  if (Status.Shielded) {
    disc(pen, at, radius + 0.45, "#bff3ff22");
    ring(pen, at, radius + 0.45, "#bff3ffcc", 0.06);
  }
}

/** @type {(pen: Pen, at: Point, health: number, colour: string) => void} */
function healthBar(pen, { X, Y }, health, colour) {
  pen.fillStyle = ink;
  pen.fillRect(X - 0.8, Y - 1.4, 1.6, 0.24);
  pen.fillStyle = colour;
  pen.fillRect(X - 0.75, Y - 1.35, (1.5 * health) / 100, 0.14);
}

/** @type {(pen: Pen, body: Global<"fighter">, name: string) => void} */
export function nameplate(pen, { Position: at, Health, Team }, name) {
  healthBar(pen, at, Health, teamColours[Team]);
  label(pen, name.length > 20 ? `${name.slice(0, 19)}…` : name, { X: at.X, Y: at.Y - 1.58 }, 0.45, "#e8edf7");
}

/** @type {(pen: Pen, at: Point, radius: number, colour: string) => void} */
export function ghost(pen, at, radius, colour) {
  pen.setLineDash([0.2, 0.13]);
  ring(pen, at, radius, colour, 0.08);
  pen.setLineDash([]);
}

/** @type {(pen: Pen, turret: Global<"turret">) => void} */
export function turret(pen, { Position: at, Rotation, Health }) {
  polygon(pen, at, 0.85, 6);
  pen.fillStyle = Health ? "#4a2138" : "#161d2e";
  pen.fill();
  stroke(pen, Health ? teamColours[2] : "#39456a", 0.09);
  if (Health) {
    barrel(pen, at, yawOf(Rotation), 4);
    healthBar(pen, at, Health, teamColours[2]);
  }
}

/** @type {(pen: Pen, projectile: Global<"projectile">) => void} */
export function projectile(pen, { Position: at, Velocity, Team }) {
  glow(pen, at, 1.1, teamColours[Team]);
  line(pen, at, step(at, Math.atan2(Velocity.Y, Velocity.X), -0.7), teamColours[Team], 0.26);
  disc(pen, at, 0.19, "#ffffff");
}

/** @type {(pen: Pen, pickup: Global<"pickup">, time: number) => void} */
export function pickup(pen, { Position: home, Shield, Taken }, time) {
  const colour = Shield ? "#bff3ff" : "#5fe0a8";
  ring(pen, home, 0.8, `${colour}44`, 0.05);
  if (Taken) {
    return;
  }
  const at = { X: home.X, Y: home.Y + 0.08 * Math.sin(3 * time) };
  glow(pen, at, 1.3, colour);
  if (Shield) {
    pen.beginPath();
    [[0, -0.48], [0.4, -0.32], [0.36, 0.16], [0, 0.52], [-0.36, 0.16], [-0.4, -0.32]].forEach(([x, y]) => pen.lineTo(at.X + x, at.Y + y));
    pen.fillStyle = colour;
    pen.fill();
  } else {
    [0, turn / 4].forEach((angle) => line(pen, step(at, angle, -0.45), step(at, angle, 0.45), colour, 0.3));
  }
}

/** @type {(pen: Pen, orb: Global<"orb">, time: number) => void} */
export function orb(pen, { Position: at, Home, Resting }, time) {
  polygon(pen, Home, 1.15, 8);
  stroke(pen, "#c9a6ff55", 0.06);
  if (!Resting) {
    glow(pen, at, 1.7 + 0.2 * Math.sin(5 * time), "#b684ff");
    disc(pen, at, 0.45, "#b684ff");
    label(pen, "×2", { X: at.X, Y: at.Y + 0.15 }, 0.42, "#ffffff");
  }
}

/** @type {(pen: Pen, at: Point, time: number) => void} */
export function beacon(pen, at, time) {
  pen.globalAlpha = 1 - (time % 1);
  ring(pen, at, 0.4 + 1.6 * (time % 1), "#ffe98a", 0.1);
  pen.globalAlpha = 1;
  label(pen, "!", { X: at.X, Y: at.Y + 0.35 }, 1, "#ffe98a");
}
