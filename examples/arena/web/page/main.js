// The page's course: load the client, queue, play, show the result, and again.
// The address can choose ?name=, ?queue= and ?bots=0.

import { Controls, isElsewhere } from "./controls.js";
import { byId, setText } from "./dom.js";
import { guestSecret } from "./guest.js";
import { Hud } from "./hud.js";
import { Ladder } from "./ladder.js";
import { NetcodePanel } from "./netcode.js";
import { Notices, isTrouble, situationOf, textOf } from "./notices.js";
import { steerMenus } from "./sticks.js";
import { load, storage } from "./tickhall.js";
import { View } from "./view.js";

/** @import { Match, Rules, Schema } from "./game.js" */
/** @import { Game, Lobby, Situation } from "./tickhall.js" */

const name = byId("name", HTMLInputElement);
const queue = byId("queue", HTMLSelectElement);
const bots = byId("bots", HTMLInputElement);
const progress = byId("progress", HTMLProgressElement);
const ladder = new Ladder();
const secret = guestSecret();
const notices = new Notices({ again: () => byId("play").click() });
const guestName = `Guest ${Math.floor(100 + 900 * Math.random())}`;

/**
 * @param {string} status
 * @param {{busy?: boolean, failed?: boolean, choose?: boolean, back?: [label: string, act: () => void], leave?: () => void}} options
 */
function showMenu(status, { busy = false, failed = false, choose = false, back, leave }) {
  setText(byId("status"), status);
  byId("status").className = failed ? "failed" : "";
  byId("menu").hidden = false;
  byId("choices").hidden = !choose;
  progress.hidden = !busy;
  progress.removeAttribute("value");
  Object.assign(byId("back"), { hidden: !back, onclick: back?.[1] });
  setText(byId("back"), back?.[0] ?? "");
  Object.assign(byId("leave"), { hidden: !leave, onclick: leave });
}

/** @type {(situation: Situation, choose?: boolean) => void} */
const showEnding = (situation, choose = true) => showMenu(textOf(situation), { choose, failed: isTrouble(situation) });

/** Keeps the choices for a reload. The name is for later visits too, and stays out of an address that may be shared. */
function rememberChoices() {
  name.value = name.value.trim() || guestName;
  storage.local.setItem("arena.name", name.value);
  const address = new URL(location.href);
  address.searchParams.set("queue", queue.value);
  address.searchParams.set("bots", bots.checked ? "1" : "0");
  if (address.searchParams.has("name")) {
    address.searchParams.set("name", name.value);
  }
  history.replaceState(null, "", address);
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
  rememberChoices();
  const lobby = await game.signIn({ displayName: name.value, guestSecret: await secret });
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
  let left = "";
  return lobby.play({
    queue: queue.value, bots: bots.checked, signal: attempt.signal,
    onStatus: ({ wait }) => (left = wait?.estimate ? `, about ${Math.ceil(parseFloat(wait.estimate))} s to go` : ""),
    onSituation(situation) {
      const waited = situation.kind === "queued" ? `\n${Math.round((performance.now() - began) / 1000)} s in the queue${left}` : "";
      showWait(textOf(situation) + waited, attempt);
    },
    keepSeat(had) {
      hideMenu();
      return notices.askToKeepSeat(had).then((kept) => {
        queue.value = kept && [...queue.options].some(({ value }) => value === had) ? had : queue.value;
        rememberChoices();
        return kept;
      });
    },
  });
}

/**
 * Runs a match until it ends or the player leaves, and returns its result if it has one.
 * @param {Match} match
 * @param {{view: View, panel: NetcodePanel, attempt: AbortController}} page
 */
async function play(match, { view, panel, attempt }) {
  const { signal } = attempt;
  let frame = match.update();
  // The map comes with the world, which can be some frames after the seat, or never if the match ends first.
  const waiting = 1;
  while (frame.state === waiting) {
    const now = await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
    frame = match.update(now);
  }
  if (!frame.self && (frame.result || frame.failure)) {
    return frame.result;
  }
  const rules = /** @type {Rules} */ (match.query("rules"));
  const hud = new Hud(match, rules, signal);
  const controls = new Controls(view, signal);
  match.setInput(() => controls.read());
  view.enter(match, rules);
  hideMenu();
  const pause = () => {
    showMenu("The match goes on behind this menu.", { back: ["Back to the match", hideMenu], leave: () => attempt.abort() });
    byId("back").focus();
  };
  byId("pause").onclick = pause;
  addEventListener("keydown", (event) => {
    if (event.code === "Escape") {
      (byId("menu").hidden ? pause : hideMenu)();
    } else if (event.code === "KeyN" && !isElsewhere(event)) {
      panel.focus();
    }
  }, { signal });
  while (!frame.result && !frame.failure) {
    const now = await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
    frame = match.update(now);
    view.draw(frame, now);
    hud.update(frame);
    notices.update(match, frame);
    panel.update(match);
    // For tests, and for a look from the console.
    dispatchEvent(new CustomEvent("arenaframe", { detail: { frame, match } }));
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
  if (!game.replay) {
    byId("hud").append(panel.element);
  }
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
      const result = await play(match, { view, panel, attempt });
      showEnding(match.situation());
      ladder.show(lobby, queue.value, result?.matchId);
    } catch (error) {
      showEnding(situationOf(error));
    }
    notices.clear();
    attempt.abort();
    match?.close();
    await again;
  }
}

const asked = new URLSearchParams(location.search);
name.value = asked.get("name") ?? storage.local.getItem("arena.name") ?? guestName;
bots.checked = asked.get("bots") !== "0";
const wanted = asked.get("queue") ?? queue.value;
if (![...queue.options].some((option) => option.value === wanted)) {
  queue.add(new Option(wanted));
}
queue.value = wanted;
document.body.append(notices.element);
steerMenus();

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
  showEnding(situationOf(error), false);
}
