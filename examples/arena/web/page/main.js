// The page's course: load the client, queue, play, show the result, and again.
// The address can choose ?name=, ?queue= and ?bots=0.

import { Controls } from "./controls.js";
import { byId, messageOf, setText } from "./dom.js";
import { guestSecret } from "./guest.js";
import { Hud } from "./hud.js";
import { Ladder } from "./ladder.js";
import { NetcodePanel } from "./netcode.js";
import { load } from "./tickhall.js";
import { View } from "./view.js";

/** @import { Match, Rules, Schema } from "./game.js" */
/** @import { Game, Lobby, Ticket } from "./tickhall.js" */

const name = byId("name", HTMLInputElement);
const queue = byId("queue", HTMLSelectElement);
const bots = byId("bots", HTMLInputElement);
const progress = byId("progress", HTMLProgressElement);
const ladder = new Ladder();
const secret = guestSecret();

/**
 * @param {string} status
 * @param {{busy?: boolean, failed?: boolean, choose?: boolean, back?: [label: string, act: () => void]}} options
 */
function showMenu(status, { busy = false, failed = false, choose = false, back }) {
  setText(byId("status"), status);
  byId("status").className = failed ? "failed" : "";
  byId("menu").hidden = false;
  byId("choices").hidden = !choose;
  progress.hidden = !busy;
  progress.removeAttribute("value");
  Object.assign(byId("back"), { hidden: !back, onclick: back?.[1] });
  setText(byId("back"), back?.[0] ?? "");
}

const hideMenu = () => (byId("menu").hidden = true);

/** @type {(status: string, attempt: AbortController) => void} */
const showWait = (status, attempt) => showMenu(status, { busy: true, back: ["Cancel", () => attempt.abort()] });

/**
 * @param {Game<Schema>} game
 * @param {AbortController} attempt
 */
async function signIn(game, attempt) {
  showWait("Signing in…", attempt);
  localStorage.setItem("arena.name", name.value);
  const lobby = await game.signIn({ displayName: name.value.trim(), guestSecret: await secret });
  queue.onchange = () => ladder.show(lobby, queue.value);
  ladder.show(lobby, queue.value);
  return lobby;
}

/**
 * @param {Lobby<Schema>} lobby
 * @param {AbortController} attempt
 */
function findMatch(lobby, attempt) {
  const began = performance.now();
  /** @param {Ticket} ticket */
  const onStatus = ({ wait: why }) => {
    const left = why?.estimate ? `, about ${Math.ceil(parseFloat(why.estimate))} s to go` : "";
    showWait(why ? `${messageOf(why.message)}\n${Math.round((performance.now() - began) / 1000)} s in the queue${left}` : "Joining the match…", attempt);
  };
  return lobby.play({ queue: queue.value, bots: bots.checked, signal: attempt.signal, onStatus });
}

/**
 * Runs a match until it ends or the player leaves, and returns its result.
 * @param {Match} match
 * @param {{view: View, panel: NetcodePanel, signal: AbortSignal}} page
 */
async function play(match, { view, panel, signal }) {
  let frame = match.update();
  const rules = /** @type {Rules} */ (match.query("rules"));
  const hud = new Hud(match, rules, signal);
  const controls = new Controls(view, signal);
  match.setInput(() => controls.read());
  view.enter(match, rules);
  hideMenu();
  addEventListener("keydown", ({ code }) => {
    if (code === "Escape" && byId("menu").hidden) {
      showMenu("The match goes on behind this menu.", { choose: true, back: ["Back to the match", hideMenu] });
    } else if (code === "Escape") {
      hideMenu();
    }
  }, { signal });
  while (!frame.result && !frame.failure) {
    const now = await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
    frame = match.update(now);
    view.draw(frame, now);
    hud.update(frame);
    panel.update(match);
    // For tests, and for a look from the console.
    dispatchEvent(new CustomEvent("arenaframe", { detail: { frame, match } }));
  }
  if (!frame.result) {
    throw new Error(frame.failure?.message);
  }
  return frame.result;
}

/** @param {Game<Schema>} game */
async function run(game) {
  const view = new View();
  const panel = new NetcodePanel({
    dev: game.dev,
    switches: { "Server ghosts": (on) => (view.serverGhosts = on), "Rewind ghosts": (on) => (view.rewindGhosts = on) },
  });
  byId("hud").append(panel.element);
  new ResizeObserver(() => (view.covered = panel.element.open ? panel.element.offsetWidth : 0)).observe(panel.element);
  for (;;) {
    const attempt = new AbortController();
    const again = new Promise((resolve) => {
      byId("menu").onsubmit = (event) => {
        event.preventDefault();
        attempt.abort();
        resolve(undefined);
      };
    });
    byId("scoreboard").hidden = true;
    /** @type {Match | undefined} */
    let match;
    try {
      const lobby = await signIn(game, attempt);
      match = await findMatch(lobby, attempt);
      const result = await play(match, { view, panel, signal: attempt.signal });
      showMenu(messageOf(result.reason), { choose: true });
      ladder.show(lobby, queue.value, result.matchId);
    } catch (error) {
      showMenu(attempt.signal.aborted ? "Choose a match." : messageOf(error), { choose: true, failed: !attempt.signal.aborted });
    }
    attempt.abort();
    match?.close();
    await again;
  }
}

const asked = new URLSearchParams(location.search);
name.value = asked.get("name") ?? localStorage.getItem("arena.name") ?? `Guest ${Math.floor(100 + 900 * Math.random())}`;
bots.checked = asked.get("bots") !== "0";
const wanted = asked.get("queue") ?? queue.value;
if (![...queue.options].some((option) => option.value === wanted)) {
  queue.add(new Option(wanted));
}
queue.value = wanted;

try {
  /** @type {Game<Schema>} */
  const game = await load({
    onProgress(built) {
      showMenu("Building the game for your browser.\nOnly the first time takes long.", { busy: true });
      progress.value = built;
    },
  });
  byId("bots-choice").hidden = !game.dev;
  await run(game);
} catch (error) {
  showMenu(messageOf(error), { failed: true });
}
