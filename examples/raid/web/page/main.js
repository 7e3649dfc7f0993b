// The page's course: load the client, choose a queue, play, show the result, and again.
// The address can choose ?name= and ?queue=, and ?bots=0 keeps dev's bots out of the squad.

import { Controls } from "./controls.js";
import { byId, colourOf, nameOf, selfIn, setText } from "./game.js";
import { updateHud } from "./hud.js";
import { Notices, situationOf, textOf } from "./notices.js";
import { playSounds } from "./sound.js";
import { steerMenus } from "./sticks.js";
import { keptSecret, load, storage } from "./tickhall.js";
import { View } from "./view.js";

/** @import { Frame, Match, Rules, Schema } from "./game.js" */
/** @import { Game, Lobby, Result, Situation } from "./tickhall.js" */

const asked = new URLSearchParams(location.search);
const name = /** @type {HTMLInputElement} */ (byId("name"));
name.value = asked.get("name") ?? storage.local.getItem("name") ?? "Raider";
const notices = new Notices();
document.body.append(notices.element);
steerMenus();

/** It is made for the first match, whose client has the rules' figures. @type {View | undefined} */
let view;

/**
 * @param {string} status
 * @param {string} heading
 * @param {string} mood
 */
function showMenu(status, heading = "Raid", mood = "") {
  setText(byId("status"), status);
  Object.assign(byId("heading"), { textContent: heading, className: mood });
  byId("menu").hidden = false;
  byId("hud").hidden = byId("scores").hidden = byId("choices").hidden = byId("progress").hidden = true;
}

/** The last sign-in. @type {{as: string, lobby: Lobby<Schema>} | undefined} */
let session;

/**
 * Each name is a guest of its own that the browser keeps. So a stash outlasts the tab, and two tabs can be two players.
 * @param {Game<Schema>} game
 */
async function signIn(game) {
  const displayName = name.value.trim() || "Raider";
  if (session?.as !== displayName) {
    const guestSecret = keptSecret(storage.local, `guest ${displayName}`);
    session = { as: displayName, lobby: await game.signIn({ displayName, guestSecret }) };
  }
  return session.lobby;
}

/**
 * Shows the stash in the menu, and in a camp.
 * @param {Promise<Lobby<Schema>> | Lobby<Schema>} lobby
 */
async function showStash(lobby) {
  setText(byId("stash"), "");
  setText(byId("stashed"), "");
  try {
    const { stash } = await (await lobby).documents({ names: ["stash"] });
    const { Gems = 0, Escapes = 0 } = /** @type {{Gems?: number, Escapes?: number}} */ (stash.value ?? {});
    setText(byId("stash"), `Your stash: ◆ ${Gems}, from ${Escapes} ${Escapes === 1 ? "escape" : "escapes"}`);
    setText(byId("stashed"), `◆ ${Gems}`);
  } catch (error) {
    setText(byId("stash"), `Your stash cannot be read. ${textOf(situationOf(error))}`);
  }
}

/**
 * @param {Game<Schema>} game
 * @returns {Promise<string>}
 */
function chooseQueue(game) {
  byId("choices").hidden = false;
  name.onchange = () => showStash(signIn(game));
  void showStash(signIn(game));
  return new Promise((resolve) => {
    byId("menu").onsubmit = (event) => {
      event.preventDefault();
      storage.local.setItem("name", name.value);
      resolve(/** @type {HTMLButtonElement} */ (event.submitter).value);
    };
  });
}

/**
 * Runs a match, and returns its last frame, or the first of the one to which the game has moved the player.
 * @param {Match} match
 * @param {Frame["events"]} unshown Events from before the level was drawn.
 * @param {AbortSignal} signal
 */
async function play(match, unshown, signal) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  let frame;
  do {
    frame = match.update(await nextFrame());
    notices.update(match, frame);
    unshown.push(...frame.events);
  } while (!selfIn(frame) && !frame.result && !frame.failure);
  if (frame.result || frame.failure) {
    return frame;
  }
  const rules = /** @type {Rules} */ (match.query("rules"));
  const controls = new Controls(byId("view"), selfIn(frame)?.global.Yaw ?? 0, signal);
  view ??= new View(rules);
  await view.enter(rules);
  match.setInput(() => controls.read());
  byId("menu").hidden = true;
  if (rules.isCamp && session) {
    void showStash(session.lobby);
  }
  let last = await nextFrame();
  while (!frame.result && !frame.failure) {
    const now = await nextFrame();
    const seconds = (now - last) / 1000;
    last = now;
    controls.update(seconds);
    frame = match.update(now);
    notices.update(match, frame);
    if (frame.moved) {
      break;
    }
    frame.events.unshift(...unshown.splice(0));
    view.draw(frame, controls, seconds);
    updateHud(frame, rules, view.camera);
    playSounds(frame);
    // For tests, and for a look from the console.
    dispatchEvent(new CustomEvent("gameframe", { detail: { frame, match, controls } }));
  }
  return frame;
}

/**
 * @param {Frame} frame
 * @param {Result} result
 * @param {Situation} situation
 */
function showResult(frame, { players }, situation) {
  const escaped = players.some(({ rank }) => rank === 1);
  showMenu(textOf(situation), escaped ? "Escaped" : "Raid failed", escaped ? "won" : "lost");
  const scores = /** @type {HTMLTableElement} */ (byId("scores"));
  scores.hidden = false;
  scores.tBodies[0].replaceChildren();
  for (const { player, score } of players) {
    const row = scores.tBodies[0].insertRow();
    const kills = frame.entities.raider.find(({ owner }) => owner === player)?.global.Kills ?? 0;
    row.style.color = colourOf(player);
    for (const text of [nameOf(frame, player), kills, score]) {
      row.insertCell().textContent = String(text);
    }
  }
}

/**
 * @param {Game<Schema>} game
 * @param {string} queue
 */
async function raid(game, queue) {
  showMenu("Signing in…");
  const lobby = await signIn(game);
  const match = await lobby.play({
    queue, bots: asked.get("bots") !== "0",
    onSituation: (situation) => showMenu(textOf(situation)),
    keepSeat: (had) => notices.askToKeepSeat(had),
  });
  let over = new AbortController();
  try {
    let frame = await play(match, [], over.signal);
    while (frame.moved) {
      over.abort();
      over = new AbortController();
      match.setInput({});
      frame = await play(match, frame.events, over.signal);
    }
    const situation = match.situation();
    if (frame.result && situation.kind === "finished") {
      showResult(frame, frame.result, situation);
    } else {
      showMenu(textOf(situation));
    }
  } finally {
    notices.clear();
    over.abort();
    match.close();
  }
}

/** @param {unknown} error */
const showFailure = (error) => showMenu(textOf(situationOf(error)));

try {
  /** @type {Game<Schema>} */
  const game = await load({
    onProgress(value) {
      showMenu("Building the game for your browser.\nOnly the first time takes long.");
      Object.assign(byId("progress"), { hidden: false, value });
    },
  });
  showMenu("Take the depot's cores, ride the lift, and get the whole squad to the exit.");
  for (let queue = game.replay ? "" : asked.get("queue") ?? (await chooseQueue(game)); ; queue = await chooseQueue(game)) {
    await raid(game, queue).catch(showFailure);
  }
} catch (error) {
  showFailure(error);
}
