// The pieces of which the views are made.

import { make } from "../dom.js";
import { secondsOf, unknown } from "./format.js";

/** @import { Link, RunningMatch } from "../operator.js" */
/** @typedef {Node | string} Content */

/**
 * Names an element, so that it stays the same one from poll to poll, wherever it stands.
 * @template {HTMLElement} T
 * @param {string} key
 * @param {T} element
 */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/**
 * Text that a player or a game has chosen. It cannot turn the text around it from right to left.
 * @param {string} text
 */
export const foreign = (text) => make("bdi", {}, text);

/** @param {string} text */
export const note = (text) => make("p", { className: "dim" }, text);

/** @param {Content} content */
export const figure = (content) => make("span", { className: "figure" }, content);

/** @type {(view: string, params: Record<string, string>) => string} */
export const addressOf = (view, params) => `#${view}?${new URLSearchParams(Object.entries(params).filter(([, value]) => value))}`;

/** @type {(view: string, params: Record<string, string>, content: Content) => HTMLElement} */
export const link = (view, params, content) => make("a", { href: addressOf(view, params) }, content);

/** @param {string} id */
export const matchLink = (id) => figure(link("match", { id }, make("code", {}, id)));

/** @param {{account: string, displayName: string}} player */
export const playerLink = ({ account, displayName }) => link("player", { account }, foreign(displayName.trim() || "(no name)"));

/** @param {string} account */
export const accountOf = (account) => make("code", {}, foreign(account));

/** @type {(label: string, query: string) => HTMLElement} */
export const replayLink = (label, query) => keyed(label, make("a", { className: "button", href: `/replay?${query}`, target: "_blank" }, label));

/** @type {(label: string, onclick: () => void) => HTMLElement} */
export const orderButton = (label, onclick) => keyed(label, make("button", { className: "danger", onclick }, label));

/** @type {(title: Content[], ...rest: Content[]) => HTMLElement} */
export const heading = (title, ...rest) => make("div", { className: "bar" }, make("h1", {}, ...title), ...rest);

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const section = (title, ...content) => keyed(title, make("section", {}, make("h2", {}, title), ...content));

/** @param {[string, Content][]} pairs */
export function facts(pairs) {
  return make("dl", { className: "card" }, ...pairs.map(([name, value]) => keyed(name, make("div", {}, make("dt", {}, name), make("dd", {}, value)))));
}

/** @type {(key: string, ...cells: Content[]) => HTMLElement} */
export const row = (key, ...cells) => keyed(key, make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));

/**
 * @param {string} id
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 * @param {string} whenEmpty
 */
export function table(id, columns, rows, whenEmpty) {
  if (rows.length === 0) {
    return note(whenEmpty);
  }
  const head = make("tr", {}, ...columns.map((column) => make("th", { scope: "col" }, column)));
  return make("table", {}, make("thead", {}, head), make("tbody", { id }, ...rows));
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => string} addressFor
 * @param {Content[]} beside
 */
export function searchForm(label, text, addressFor, ...beside) {
  const input = make("input", { type: "search", defaultValue: text, placeholder: label, ariaLabel: label, maxLength: 260 });
  const form = make("form", { className: "bar", role: "search" }, input, make("button", {}, "Find"), ...beside);
  form.onsubmit = (event) => {
    event.preventDefault();
    // The form on the page may be an earlier one, which has been given this handler.
    const typed = /** @type {HTMLElement} */ (event.currentTarget).querySelector("input")?.value ?? "";
    location.hash = addressFor(typed.trim());
  };
  return form;
}

/**
 * Links through the pages of a list. The browser's Back leads to the page before.
 * @param {string} view
 * @param {URLSearchParams} params
 * @param {string} nextPageToken
 */
export function pager(view, params, nextPageToken) {
  /** @type {(label: string, page: string) => HTMLElement} */
  const to = (label, page) => keyed(label, link(view, { ...Object.fromEntries(params), page }, label));
  return make("footer", {}, params.has("page") ? to("First page", "") : "", nextPageToken && to("Next page", nextPageToken));
}

/** @param {RunningMatch} match */
export const connectedIn = (match) => `${match.tickTime ? match.connected : unknown} of ${match.players}`;

/** @param {Link} [quality] */
export function linkQuality(quality) {
  if (!quality) {
    return figure(unknown);
  }
  if (!quality.connected) {
    return make("span", { className: "figure bad" }, "not connected");
  }
  const roundTrip = Math.round(1000 * secondsOf(quality.roundTrip));
  const poor = roundTrip > 150 || quality.loss > 0.03;
  const text = `${roundTrip} ms, ${(100 * quality.loss).toFixed(1)}% loss`;
  return make("span", { className: `figure ${poor ? "warn" : "good"}` }, poor ? `${text} (poor)` : text);
}
