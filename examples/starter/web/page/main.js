// The page draws and reads the keys. Prediction and the network are in the game's WebAssembly, which tickhall.js
// loads. The lobby serves both beside this file, and notices.js and sticks.js too.

import { Notices, situationOf } from "./notices.js";
import { Sticks, steerMenus } from "./sticks.js";
import { load } from "./tickhall.js";

/** @import { Schema } from "./schema.js" */
/** @import { Frame, Match } from "./tickhall.js" */

/** @typedef {{hillRadius: number, fieldWidth: number}} Rules What web/client says of the game's figures. */

const again = () => location.reload();
/** Set when a player whom the others have left asks for another match. */
let alone = false;
const notices = new Notices({ again: () => (alone = true) });
document.body.append(notices.element);
steerMenus();

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
let metre = 1;

/** @type {Set<string>} */
const keys = new Set();
addEventListener("keydown", (event) => keys.add(event.code));
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());

const sticks = new Sticks(document.body, { Sprint: 0, Colour: 1 }, { right: false });

/** @param {string[]} codes */
const held = (...codes) => Number(codes.some((code) => keys.has(code)));

/** Runs once a tick, and returns the game's Input. */
function input() {
  return {
    Move: {
      X: held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft") || sticks.left.x,
      Y: held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp") || sticks.left.y,
    },
    Sprint: held("ShiftLeft", "ShiftRight") > 0 || sticks.held("Sprint"),
  };
}

/**
 * @param {{X: number, Y: number}} at
 * @param {number} radius
 * @param {string} colour
 */
function disc(at, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(at.X * metre, at.Y * metre, radius * metre, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @param {Frame<Schema>} frame
 * @param {Rules} rules
 */
function draw(frame, rules) {
  metre = canvas.width / rules.fieldWidth;
  pen.reset();
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.font = "20px system-ui";
  pen.textAlign = "center";
  disc({ X: 0, Y: 0 }, rules.hillRadius, "#2f4a38");
  for (const { owner, global: body } of frame.entities.runner) {
    if (owner === frame.self) {
      disc(body.Position, 0.9, "white");
    }
    disc(body.Position, 0.7, `hsl(${body.Hue} 80% 65%)`);
    const name = frame.players.find((player) => player.id === owner)?.name;
    pen.fillText(`${name}: ${body.Score}`, body.Position.X * metre, (body.Position.Y - 1.3) * metre);
  }
}

/** @param {Match<Schema>} match */
async function play(match) {
  const rules = /** @type {Rules} */ (match.query("rules"));
  match.setInput(input);
  for (let wasPainting = false; !alone;) {
    const frame = match.update(await new Promise(requestAnimationFrame));
    if (frame.result || frame.failure) {
      const situation = match.situation();
      const rank = frame.result?.players.find((line) => line.player === frame.self)?.rank;
      notices.show(rank ? { ...situation, message: `${situation.message}\nYou ranked ${rank}.` } : situation, { "Play again": again });
      return;
    }
    const painting = keys.delete("KeyC") || sticks.held("Colour");
    if (painting && !wasPainting) {
      match.request("Paint", { hue: Math.floor(Math.random() * 360) }).catch(reportError);
    }
    wasPainting = painting;
    notices.update(match, frame);
    draw(frame, rules);
  }
}

/** @param {string} message */
const showWait = (message) => notices.show({ kind: "idle", message, timeLeftMs: 0 });

try {
  showWait("Loading…");
  /** @type {import("./tickhall.js").Game<Schema>} */
  const game = await load({ onProgress: (built) => showWait(`Building the client: ${Math.round(100 * built)}%`) });
  const address = new URLSearchParams(location.search);
  const lobby = await game.signIn({ displayName: address.get("name")?.trim() || "You" });
  do {
    alone = false;
    const match = await lobby.play({
      queue: address.get("queue") ?? "default",
      bots: true, // in dev, they take the empty seats
      onSituation: (situation) => notices.show(situation),
      keepSeat: (queue) => notices.askToKeepSeat(queue),
    });
    await play(match).finally(() => match.close());
  } while (alone);
} catch (error) {
  notices.show(situationOf(error), { "Try again": again });
}
