// The page draws and reads the keys. Prediction and the network are in the game's WebAssembly, which tickhall.js
// loads. The lobby serves both beside this file.

import { load } from "./tickhall.js";

/** @import { Schema } from "./schema.js" */
/** @import { Frame, Match } from "./tickhall.js" */

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const metre = canvas.width / 44;

/** @type {Set<string>} */
const keys = new Set();
addEventListener("keydown", (event) => keys.add(event.code));
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());

/** @param {string[]} codes */
const held = (...codes) => Number(codes.some((code) => keys.has(code)));

/** Runs once a tick, and returns the game's Input. */
function input() {
  return {
    Move: { X: held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft"), Y: held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp") },
    Sprint: held("ShiftLeft", "ShiftRight") > 0,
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

/** @param {Frame<Schema>} frame */
function draw(frame) {
  pen.reset();
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.font = "20px system-ui";
  pen.textAlign = "center";
  disc({ X: 0, Y: 0 }, 4, "#2f4a38");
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
  status.textContent = "Stand on the hill to score.";
  match.setInput(input);
  for (;;) {
    const frame = match.update(await new Promise(requestAnimationFrame));
    if (frame.result || frame.failure) {
      match.close();
      const rank = frame.result?.players.find((line) => line.player === frame.self)?.rank;
      return rank ? `You ranked ${rank}.` : (frame.failure?.message ?? frame.result?.reason);
    }
    if (keys.delete("KeyC")) {
      match.request("Paint", { hue: Math.floor(Math.random() * 360) }).catch(reportError);
    }
    draw(frame);
  }
}

try {
  /** @type {import("./tickhall.js").Game<Schema>} */
  const game = await load({ onProgress: (built) => (status.textContent = `Building the client: ${Math.round(100 * built)}%`) });
  const address = new URLSearchParams(location.search);
  const lobby = await game.signIn({ displayName: address.get("name") ?? "You" });
  const match = await lobby.play({
    queue: address.get("queue") ?? "default",
    bots: true, // in dev, they take the empty seats
    onStatus: (ticket) => (status.textContent = ticket.wait?.message ?? "Joining…"),
  });
  status.textContent = `${await play(match)} Reload to play again.`;
} catch (error) {
  status.textContent = String(error);
}
