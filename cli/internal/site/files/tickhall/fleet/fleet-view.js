// Session processes, and a page of matches.

import { make } from "../dom.js";
import { count, milliseconds, number, secondsSince, span, unknown } from "./format.js";
import { addressOf, connectedIn, figure, heading, keyed, link, matchLink, note, orderButton, pager, row, searchForm, section, table } from "./parts.js";

/** @import { Context, View } from "../fleet.js" */
/** @import { Process, RunningMatch, Status } from "../operator.js" */

const pageSize = 50;
/** More cards would push the matches off the screen. */
const fewProcesses = 6;
/** How long a process that has stopped stays on the page, and a match that has moved stands out. */
const linger = 6000;

/** @param {Process} [p] */
const stateOf = (p) => (!p ? "stopped" : p.draining ? "draining" : p.overloaded ? "overloaded" : "serving");

/** @type {(context: Context) => View} */
export function fleetView({ operator, orders, dev }) {
  /** @type {Map<string, number>} When each process was last seen. */
  const seen = new Map();
  /** @type {Map<string, {ownerChangeCount: number, movedAt: number}>} */
  let known = new Map();
  /** @type {string[] | undefined} */
  let killable;

  /**
   * @param {Process[]} fleet
   * @param {URLSearchParams} params
   */
  function processes(fleet, params) {
    const now = performance.now();
    const live = new Map(fleet.map((p) => [p.name, p]));
    fleet.forEach((p) => seen.set(p.name, now));
    seen.forEach((time, name) => now - time > linger && seen.delete(name));
    const names = [...seen.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    if (names.length === 0) {
      return [note("None has registered. Start one with the command “session”.")];
    }
    /** @param {string[]} shown */
    const cards = (shown) => make("div", { className: "cards" }, ...shown.map((name) => card(name, live.get(name), fleet)));
    if (names.length <= fewProcesses) {
      return [cards(names)];
    }
    /** @param {string} name */
    const urgency = (name) => (name === params.get("search") ? 2 : Number(stateOf(live.get(name)) !== "serving"));
    const all = params.has("processes");
    const toggle = link("fleet", { ...Object.fromEntries(params), processes: all ? "" : "all" }, all ? "Show fewer" : `Show all ${number(names.length)}`);
    const serving = fleet.filter((p) => stateOf(p) === "serving").length;
    return [
      make("p", { className: "dim" }, `${number(serving)} of ${number(fleet.length)} serve. `, toggle),
      cards(all ? names : names.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, fewProcesses)),
    ];
  }

  /** @type {(name: string, p: Process | undefined, fleet: Process[]) => HTMLElement} p is absent if it has stopped. */
  function card(name, p, fleet) {
    const state = stateOf(p);
    const isDevs = killable?.includes(name);
    const element = keyed(name, make("article", { className: "card process" }, make("h3", {}, name), make("b", { className: "state" }, state)));
    element.dataset.state = state;
    if (!p) {
      element.append(make("span", {}, isDevs ? "dev starts it again in a moment." : "It has left the fleet."));
      return element;
    }
    // Among many matches some are always new, so the rest give a lower bound.
    const measured = `${p.unreportedMatches > 0 ? "over " : ""}${(100 * p.tickLoad).toFixed(1)}`;
    const tickLoad = p.unreportedMatches > 0 && p.tickLoad === 0 ? unknown : measured;
    element.append(
      make("small", {}, `${p.address} · ${p.region} · ${p.version}`),
      make("progress", { max: p.capacity || 1, value: p.load, ariaLabel: "Seats in use" }),
      make("span", {}, `${number(p.load)} of ${count(p.capacity, "seat")} · `, link("fleet", { search: name }, count(p.matches, "match", "matches")), ` · ${tickLoad}% of a core`),
      make("footer", {}, p.draining ? "" : orderButton("Drain", () => orders.drain(p, fleet)), isDevs ? orderButton("Kill", () => orders.kill(p, fleet)) : ""),
    );
    return element;
  }

  /** @param {RunningMatch[]} matches */
  function rows(matches) {
    const now = performance.now();
    known = new Map(matches.map(({ id, ownerChangeCount }) => {
      const last = known.get(id);
      return [id, last?.ownerChangeCount === ownerChangeCount ? last : { ownerChangeCount, movedAt: last ? now : -Infinity }];
    }));
    return matches.map((m) => {
      const kind = m.persistent ? " (world)" : m.roomId ? " (room)" : "";
      const figures = [connectedIn(m), span(secondsSince(m.createTime)), milliseconds(m.tickTime), milliseconds(m.longestTickTime), String(m.ownerChangeCount)];
      const element = row(m.id, matchLink(m.id), m.queue + kind, m.process || "not placed", ...figures.map(figure));
      element.classList.toggle("moved", now - (known.get(m.id)?.movedAt ?? 0) < linger);
      return element;
    });
  }

  /** @param {Status} status */
  function totals({ totalPlayers, totalMatches, queues }) {
    const waiting = queues.reduce((sum, q) => sum + q.players, 0);
    const playing = `${count(totalPlayers, "player")} in ${count(totalMatches, "match", "matches")} · `;
    return make("span", { id: "totals", className: "dim" }, playing, link("queues", {}, `${number(waiting)} waiting`));
  }

  return {
    tab: "fleet",
    pollEvery: 1000,
    async draw(params) {
      const search = params.get("search") ?? "";
      const order = params.get("order") ?? "";
      const slowestFirst = order === "slowest";
      const status = await operator.status({ search, slowestFirst, pageSize, pageToken: params.get("page") ?? "" });
      killable ??= dev ? await operator.killable() : [];
      const listed = `${number(status.matches.length)} of ${number(status.foundMatches)}, ${slowestFirst ? "slowest" : "oldest"} first`;
      return [
        heading(["Fleet"], totals(status)),
        section("Session processes", ...processes(status.processes, params)),
        section("Matches",
          searchForm("Match or room id, code, queue or process", search, (text) => addressOf("fleet", { search: text, order }),
            make("span", { id: "listed", className: "dim" }, listed),
            link("fleet", { search, order: slowestFirst ? "" : "slowest" }, slowestFirst ? "Oldest first" : "Slowest first"),
            pager("fleet", params, status.nextPageToken)),
          table("matches", ["Match", "Queue", "Process", "Connected", "Age", "Tick time", "Longest", "Owner changes"], rows(status.matches),
            search ? "No running match fits that." : "No match is running."),
          search && status.foundMatches === 0 ? make("p", {}, link("match", { id: search }, "Look for a finished match with that id")) : ""),
      ];
    },
  };
}
