import { byId, make, messageOf, setText } from "./dom.js";
import { Operator, Unauthenticated } from "./operator.js";

/** @import { Process, RunningMatch, Status } from "./operator.js" */

const pollEvery = 500;
/** How long a process that has stopped stays on the page, and a match that has moved stands out. */
const linger = 6000;

const operator = new Operator();
const dev = (await fetch("fleet", { method: "HEAD" })).headers.has("Tickhall-Dev");

/** A process's card stays in place between polls, so that its buttons keep their focus. */
class Card {
  seen = 0;
  #state = make("b", { className: "state" });
  #where = make("small");
  #seats = make("progress");
  #figures = make("span");
  #buttons;

  /** @param {string} name */
  constructor(name) {
    this.#buttons = [button("Drain", () => operator.drain(name)), ...(dev ? [button("Kill", () => operator.kill(name))] : [])];
    this.element = make("article", {}, make("h3", {}, name), this.#state, this.#where, this.#seats, this.#figures, make("footer", {}, ...this.#buttons));
    this.element.dataset.name = name;
  }

  /** @param {Process} [p] Absent if it has stopped. */
  show(p) {
    const state = !p ? "stopped" : p.draining ? "draining" : p.overloaded ? "overloaded" : "serving";
    this.element.dataset.state = state;
    setText(this.#state, state);
    this.#buttons.forEach((b) => (b.disabled = !p || p.draining));
    Object.assign(this.#seats, { max: p?.capacity || 1, value: p?.load ?? 0 });
    if (p) {
      this.seen = performance.now();
      setText(this.#where, `${p.address} · ${p.region} · ${p.version}`);
      setText(this.#figures, `${p.load} of ${p.capacity} seats · ${count(p.matches, "match", "matches")} · ${(100 * p.tickLoad).toFixed(1)}% of a core`);
    } else {
      setText(this.#figures, dev ? "If dev started it, it is back in a moment." : "It has left the fleet.");
    }
  }
}

/**
 * @param {string} label
 * @param {() => Promise<void>} act
 */
function button(label, act) {
  return make("button", {
    className: label.toLowerCase(),
    onclick: () => act().then(() => say("outcome"), (error) => say("outcome", `${label} failed. ${messageOf(error)}`)),
  }, label);
}

/** @type {Map<string, Card>} */
const cards = new Map();

/** @param {Process[]} processes */
function showProcesses(processes) {
  const live = new Map(processes.map((p) => [p.name, p]));
  for (const name of live.keys()) {
    if (!cards.has(name)) {
      cards.set(name, new Card(name));
      byId("processes").replaceChildren(...[...cards].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })).map(([, card]) => card.element));
    }
  }
  for (const [name, card] of cards) {
    card.show(live.get(name));
    if (performance.now() - card.seen > linger) {
      card.element.remove();
      cards.delete(name);
    }
  }
}

/** @type {Map<string, {epoch: string, movedAt: number}>} */
let known = new Map();

/** @param {RunningMatch[]} matches */
function showMatches(matches) {
  const now = performance.now();
  known = new Map(matches.map(({ id, epoch, running }) => {
    const last = known.get(id);
    return [id, last?.epoch === epoch ? last : { epoch, movedAt: last && running ? now : -Infinity }];
  }));
  byId("matches").replaceChildren(...matches.map((m) => Object.assign(
    row(m.id.slice(0, 8), m.queue + (m.lasting ? " (world)" : m.roomId ? " (room)" : ""), m.process || "not placed", `${m.connected} of ${m.players}`, seconds((Date.now() - Date.parse(m.createTime)) / 1000),
      milliseconds(m.tickTime), milliseconds(m.longestTickTime), String(Math.max(0, Number(m.epoch) - 1))),
    { className: now - (known.get(m.id)?.movedAt ?? 0) < linger ? "moved" : "" },
  )));
}

/** @param {Status} status */
function show({ processes, matches, queues }) {
  showProcesses(processes);
  showMatches(matches);
  byId("queues").replaceChildren(...queues.map((q) =>
    row(q.name, String(q.players), seconds(parseFloat(q.longestWait ?? "0")), seconds(parseFloat(q.usualWait ?? "0")))));
  const total = (/** @type {"connected" | "matches"} */ field) => processes.reduce((sum, p) => sum + p[field], 0);
  setText(byId("totals"), `${count(total("connected"), "player", "players")} in ${count(total("matches"), "match", "matches")}`);
}

/** @param {string[]} cells */
const row = (...cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
/** @type {(n: number, one: string, many: string) => string} */
const count = (n, one, many) => `${n} ${n === 1 ? one : many}`;
/** @param {number} s */
const seconds = (s) => (s < 60 ? `${Math.max(0, s).toFixed(s < 10 ? 1 : 0)} s` : `${Math.floor(s / 60)} min ${Math.floor(s % 60)} s`);
/** @param {string} [duration] */
const milliseconds = (duration) => (duration ? `${(1000 * parseFloat(duration)).toFixed(2)} ms` : "–");

/** @type {(id: string, text?: string) => void} */
function say(id, text = "") {
  setText(byId(id), text);
  byId(id).hidden = !text;
}

/** @param {boolean} asking */
function askForKey(asking) {
  byId("sign-in").hidden = !asking;
  byId("fleet").hidden = asking;
}

async function poll() {
  try {
    show(await operator.status());
    say("trouble");
  } catch (error) {
    if (error instanceof Unauthenticated) {
      say("trouble", operator.key && "The lobby does not take this key.");
      return askForKey(true);
    }
    say("trouble", `The lobby does not answer, so this is out of date. ${messageOf(error)}`);
  }
  setTimeout(poll, pollEvery);
}

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  operator.key = byId("key", HTMLInputElement).value.trim();
  askForKey(false);
  void poll();
};
askForKey(!dev);
if (dev) {
  void poll();
}
