import { byId } from "./dom.js";
import { teamColours } from "./game.js";
import { disc, teamShape } from "./sprites.js";

/** @import { Frame, Rules } from "./game.js" */

/** @type {WeakMap<Rules, ReturnType<typeof outline>>} */
const outlines = new WeakMap();

/** @param {Rules} rules */
function outline({ rows, tileSize: size }) {
  const [walls, edges, grid] = [new Path2D(), new Path2D(), new Path2D()];
  const [width, height] = [rows[0].length * size, rows.length * size];
  const edge = 0.09;
  /** @type {{team: number, X: number, Y: number}[]} */
  const spawns = [];
  rows.forEach((row, j) => [...row].forEach((tile, i) => {
    const [x, y] = [i * size, j * size];
    if ("AB".includes(tile)) {
      spawns.push({ team: "AB".indexOf(tile), X: x + size / 2, Y: y + size / 2 });
    }
    if (tile !== "#") {
      return;
    }
    walls.rect(x, y, size, size);
    for (const [di, dj] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      if ((rows[j + dj]?.[i + di] ?? "#") !== "#") {
        edges.rect(di > 0 ? x + size - edge : x, dj > 0 ? y + size - edge : y, di ? edge : size, dj ? edge : size);
      }
    }
  }));
  rows.forEach((_, j) => grid.rect(0, j * size, width, 0.04));
  [...rows[0]].forEach((_, i) => grid.rect(i * size, 0, 0.04, height));
  return { walls, edges, grid, spawns, width, height };
}

/** @param {Rules} rules */
function outlineOf(rules) {
  const made = outlines.get(rules) ?? outline(rules);
  outlines.set(rules, made);
  return made;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Rules} rules
 */
export function drawLevel(pen, rules) {
  const { walls, edges, grid, spawns, width, height } = outlineOf(rules);
  pen.fillStyle = "#121a2b";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#1b2640";
  pen.fill(grid);
  for (const spawn of spawns) {
    pen.strokeStyle = `${teamColours[spawn.team]}44`;
    pen.lineWidth = 0.08;
    teamShape(pen, spawn.team, spawn, 0.8);
    pen.stroke();
  }
  pen.translate(0.18, 0.32);
  pen.fillStyle = "#070a12";
  pen.fill(walls);
  pen.translate(-0.18, -0.32);
  pen.fillStyle = "#293554";
  pen.fill(walls);
  pen.fillStyle = "#6176ad";
  pen.fill(edges);
}

/**
 * The map shows only the fighters that the server sends.
 * @param {Rules} rules
 * @param {Frame} frame
 */
export function drawMinimap(rules, { entities, self }) {
  const { walls, width, height } = outlineOf(rules);
  const canvas = byId("minimap", HTMLCanvasElement);
  const pixels = Math.round((Math.max(innerHeight, 720) / 3) * devicePixelRatio);
  const size = { width: pixels, height: Math.round((pixels * height) / width) };
  if (canvas.width !== size.width || canvas.height !== size.height) {
    Object.assign(canvas, size);
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(pixels / width, 0, 0, pixels / width, 0, 0);
  pen.clearRect(0, 0, width, height + 1);
  pen.fillStyle = "#36456c";
  pen.fill(walls);
  entities.orb.forEach(({ global }) => global.Resting || disc(pen, global.Position, 0.8, "#c9a6ff"));
  entities.beacon.forEach(({ global }) => disc(pen, global.Position, 2.5, "#ffe98a77"));
  for (const { owner, global } of entities.fighter.filter((f) => !f.global.Status.Dead)) {
    pen.fillStyle = owner === self ? "#ffffff" : teamColours[global.Team];
    teamShape(pen, global.Team, global.Position, 1.1);
    pen.fill();
  }
}
