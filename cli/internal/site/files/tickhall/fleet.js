// The console's frame: the key, the address bar, and the polling of whichever view is open.

import { byId, make, messageOf, setText } from "./dom.js";
import { fleetView } from "./fleet/fleet-view.js";
import { matchView } from "./fleet/match-view.js";
import { Orders } from "./fleet/orders.js";
import { patch } from "./fleet/patch.js";
import { playerView } from "./fleet/player-view.js";
import { queuesView } from "./fleet/queues-view.js";
import { searchView } from "./fleet/search-view.js";
import { Operator, Refusal } from "./operator.js";

/**
 * @typedef {{operator: Operator, orders: Orders, dev: boolean}} Context
 * @typedef {object} View
 * @property {string} tab The link in the header that it belongs to.
 * @property {number} pollEvery In milliseconds.
 * @property {(params: URLSearchParams) => Promise<Node[]>} draw Asks the lobby, and returns all that is to be shown.
 */

/** @type {Map<string, (context: Context) => View>} */
const views = new Map([["fleet", fleetView], ["match", matchView], ["players", searchView], ["player", playerView], ["queues", queuesView]]);

const dev = (await fetch("fleet", { method: "HEAD" })).headers.has("Tickhall-Dev");
const operator = new Operator();
const context = { operator, dev, orders: new Orders(operator, dev, showOutcome) };
const main = byId("view");

/** @type {{name: string, view: View, params: URLSearchParams}} */
let route;
/** Rises with each poll, so that a late answer cannot replace a newer view. */
let latestPoll = 0;
let timer = 0;

/** @param {(Node | string)[]} outcome */
function showOutcome(outcome) {
  byId("outcome").replaceChildren(...outcome);
  void poll();
}

/** The address holds all that the operator has chosen, so it survives a reload and can be passed on. */
async function navigate() {
  const [name, query] = location.hash.slice(1).split("?");
  const isAnother = name !== route?.name;
  const view = isAnother ? (views.get(name) ?? fleetView)(context) : route.view;
  route = { name, view, params: new URLSearchParams(query) };
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${view.tab}` ? "page" : null;
  }
  setText(byId("outcome"), "");
  if (isAnother) {
    main.replaceChildren(make("p", { className: "dim" }, "Asking the lobby…"));
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (!dev && !operator.key) {
    return askForKey("");
  }
  await poll();
  main.querySelector("form")?.reset();
}

async function poll() {
  clearTimeout(timer);
  const own = ++latestPoll;
  const drawn = await route.view.draw(route.params).catch((/** @type {Error} */ error) => error);
  if (own !== latestPoll) {
    return;
  }
  main.classList.toggle("stale", drawn instanceof Error);
  if (Array.isArray(drawn)) {
    patch(main, drawn);
    document.title = `${main.querySelector("h1")?.textContent} · Tickhall`;
    setText(byId("trouble"), "");
  } else if (drawn instanceof Refusal && drawn.status === 401) {
    return askForKey(dev ? "dev takes operators only from its own machine. Open this page there, at 127.0.0.1." : "The lobby does not take this key.");
  } else {
    setText(byId("trouble"), `${messageOf(drawn)}.${main.querySelector("h1") ? " What is shown is out of date." : ""}`);
  }
  timer = setTimeout(poll, route.view.pollEvery);
}

/** @param {string} trouble */
function askForKey(trouble) {
  operator.key = "";
  setText(byId("trouble"), trouble);
  main.replaceChildren();
  byId("sign-in").hidden = dev;
  byId("key", HTMLInputElement).select();
}

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  const key = byId("key", HTMLInputElement).value.trim();
  const [stray] = key.match(/[^ -~]/u) ?? [];
  if (stray) {
    return askForKey(`The key has the character ${stray} in it, which a browser cannot send. Paste it without quotation marks or formatting.`);
  }
  operator.key = key;
  byId("sign-in").hidden = true;
  main.focus();
  void poll();
};

addEventListener("keydown", (event) => {
  const search = main.querySelector("input");
  if (event.key === "/" && search && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    search.select();
  }
});
addEventListener("hashchange", navigate);
void navigate();
