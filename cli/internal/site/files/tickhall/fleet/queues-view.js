// Why players wait, with the recent waits and load.

import { make } from "../dom.js";
import { chart } from "./chart.js";
import { count, number, secondsOf, span } from "./format.js";
import { heading, keyed, link, note, section } from "./parts.js";

/** @import { Context, View } from "../fleet.js" */
/** @import { QueueReport } from "../operator.js" */

/**
 * @param {QueueReport} report
 * @param {number} reach In seconds.
 */
function card({ status, delays, players, longestWaitSeconds }, reach) {
  const usual = secondsOf(status.usualWait);
  const reasons = delays.map((delay) => make("li", { className: "warn" }, `${count(delay.players, "player")}: ${delay.message}`));
  const summary = make("div", {},
    make("h3", {}, link("fleet", { search: status.name }, status.name)),
    note(usual > 0 ? `The usual wait is ${usual < 1 ? "under a second" : span(usual)}.` : "No usual wait is known yet."),
    reasons.length > 0 ? make("ul", {}, ...reasons) : note("Nobody waits."));
  return keyed(status.name, make("article", { className: "card queue" },
    summary, chart([["Longest wait", longestWaitSeconds]], reach, span), chart([["Players waiting", players]], reach, number)));
}

/** @type {(context: Context) => View} */
export function queuesView({ operator }) {
  return {
    tab: "queues",
    pollEvery: 2000,
    async draw() {
      const { queues, interval, load, capacity } = await operator.explainQueues();
      const reach = secondsOf(interval) * Math.max(load.length - 1, 0);
      const slowestFirst = queues.toSorted((a, b) => secondsOf(b.status.longestWait) - secondsOf(a.status.longestWait));
      return [
        heading(["Queues"]),
        section("Load", make("div", { id: "load", className: "card" }, chart([["Seats in use", load], ["on offer", capacity]], reach, number))),
        section("Longest wait first", ...slowestFirst.map((report) => card(report, reach))),
      ];
    },
  };
}
