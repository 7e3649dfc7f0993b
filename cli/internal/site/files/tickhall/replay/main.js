// The replay viewer. The address has ?match=, and live to start at the end of a match that is still running.

import { byId, messageOf, setText } from "../dom.js";
import { GamePage } from "./game.js";
import { Inspector } from "./inspector.js";
import { PlainMap } from "./map.js";
import { Reel } from "./reel.js";
import { KeyNeeded, Source } from "./source.js";
import { Timeline } from "./timeline.js";

/** @import { Outline } from "./source.js" */

/** A recording grows about once a second, so live play stays this many seconds behind its end. */
const liveDelay = 2;

const asked = new URLSearchParams(location.search);
const source = new Source(asked.get("match") ?? "");
const player = byId("player", HTMLSelectElement);
const everything = byId("everything", HTMLInputElement);
const plain = byId("plain", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const slider = byId("position", HTMLInputElement);
const tickBox = byId("tick", HTMLInputElement);

/** @type {Outline} */
let outline;
/** @type {GamePage | undefined} */
let page;
/** @type {Reel} */
let reel;
/** The tick to show, with its fraction. */
let position = 0;
let playing = true;

const inspector = new Inspector();
const timeline = new Timeline({ now: () => Math.floor(position), stopAt });
const map = new PlainMap(byId("map", HTMLCanvasElement), { nameOf, onPick: (id) => inspector.select(id) });

/** @type {(milliseconds: number) => Promise<void>} */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
const view = () => ({ player: Number(player.value), everything: everything.checked, plain: plain.checked });
const firstTick = () => Math.max(outline.first_tick, 1);

/** @param {number} id */
function nameOf(id) {
  const known = outline.players.find((p) => p.id === id);
  return known && (known.name || `Player ${id}`);
}

/** @param {number} tick */
function clock(tick) {
  const seconds = Math.floor(tick / outline.tick_rate);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(id: string, text?: string) => void} */
function notify(id, text = "") {
  setText(byId(id), text);
  byId(id).hidden = !text;
}

/** @param {number} tick */
function stopAt(tick) {
  playing = false;
  position = tick;
}

function chooseView() {
  byId("map").hidden = !plain.checked;
  byId("game").hidden = plain.checked;
  const screen = plain.checked ? map : (page ??= new GamePage(byId("game", HTMLIFrameElement), chooseView));
  reel = new Reel(source, view(), screen);
}

async function askForKey() {
  const key = byId("key", HTMLInputElement);
  byId("sign-in").hidden = false;
  key.focus();
  await new Promise((entered) => (byId("sign-in").onsubmit = (event) => entered(event.preventDefault())));
  byId("sign-in").hidden = true;
  source.key = key.value.trim();
  key.value = "";
}

async function readOutline() {
  try {
    outline = await source.outline();
  } catch (error) {
    const unfit = /[^ -~]/.test(source.key);
    const needsKey = unfit || error instanceof KeyNeeded;
    notify("trouble", unfit ? "The key has a character that no key has, such as a curly quote." : needsKey && !source.key ? "" : messageOf(error));
    return needsKey ? askForKey() : sleep(1000);
  }
  notify("trouble", outline.failure && messageOf(outline.failure));
  if (outline.parts) {
    const [{ match, game, version }] = outline.parts;
    const state = outline.result === null ? (outline.indexed ? "not ended" : "still being read") : `ended: ${outline.result}`;
    setText(byId("about"), `${match} · ${game} ${version} · ${state}`);
    player.append(...outline.players.slice(player.length).map(({ id }) => new Option(nameOf(id), String(id))));
    Object.assign(slider, { min: firstTick(), max: outline.last_tick });
    timeline.show(outline);
  }
  return sleep(outline.indexed ? 500 : 100);
}

async function followOutline() {
  while (outline.result === null || !outline.indexed) {
    await readOutline();
  }
}

async function followState() {
  for (let shown = ""; ; await sleep(playing ? 500 : 30)) {
    const tick = reel.moment?.tick;
    const wanted = JSON.stringify([tick, view()]);
    if (tick && wanted !== shown) {
      shown = wanted;
      await source.state(tick, view()).then((states) => inspector.show(states), (error) => notify("trouble", messageOf(error)));
    }
  }
}

/** @param {boolean} live */
async function play(live) {
  position = live ? outline.last_tick - liveDelay * outline.tick_rate : 0;
  for (let last = performance.now(); ;) {
    const now = await new Promise(requestAnimationFrame);
    const seconds = playing ? Math.min(Math.max(now - last, 0) / 1000, 0.1) : 0; // a wait for the server skips nothing
    last = now;
    position = Math.max(Math.min(position + seconds * Number(speed.value) * outline.tick_rate, outline.last_tick), firstTick());
    playing &&= position < outline.last_tick || outline.result === null;
    try {
      await reel.show(Math.floor(position), outline.last_tick);
    } catch (error) {
      notify("trouble", messageOf(error));
      chooseView();
      await sleep(1000);
    }
    drawControls(reel.moment?.tick ?? firstTick());
    if (plain.checked) {
      map.selected = inspector.selected;
      map.draw();
    }
  }
}

/** @param {number} tick The one that is shown. */
function drawControls(tick) {
  setText(byId("play"), playing ? "Pause" : "Play");
  setText(byId("time"), `${clock(tick)} of ${clock(outline.last_tick)}`);
  slider.valueAsNumber = position;
  if (document.activeElement !== tickBox) {
    tickBox.valueAsNumber = tick;
  }
  const absent = reel.moment?.absent && "This player is not in the match at this tick.";
  const waiting = !plain.checked && !page?.joined && "The game's page shows the replay once it asks for a match.";
  notify("hint", absent || waiting || "");
}

function togglePlay() {
  if (!playing && position >= outline.last_tick && outline.result !== null) {
    position = 0;
  }
  playing = !playing;
}

/** @param {number} ticks */
const step = (ticks) => stopAt(Math.floor(position) + ticks);

function listen() {
  player.onchange = everything.onchange = plain.onchange = chooseView;
  byId("play").onclick = togglePlay;
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  slider.oninput = () => (position = slider.valueAsNumber);
  tickBox.onchange = () => stopAt(tickBox.valueAsNumber || 0);
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = { " ": togglePlay, ",": () => step(-1), ".": () => step(1) };
  addEventListener("keydown", ({ key, target }) => {
    if (target === document.body || target === slider || (key !== " " && target instanceof HTMLButtonElement)) {
      keys[key]?.();
    }
  });
}

/** @returns {boolean} */
const isReady = () => Boolean(outline?.parts && outline.last_tick > 0 && (outline.indexed || !asked.has("live")));

while (!isReady()) {
  await readOutline();
}
const hasPage = (await fetch("./", { method: "HEAD" })).ok;
byId("plain-choice").hidden = !hasPage;
plain.checked = !hasPage;
byId("viewer").hidden = false;
chooseView();
listen();
await Promise.all([followOutline(), followState(), play(asked.has("live"))]);
