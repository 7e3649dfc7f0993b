// One match or room, running or finished.

import { make, messageOf } from "../dom.js";
import { Refusal } from "../operator.js";
import { chart } from "./chart.js";
import { milliseconds, moment, outcomeName, ratingChange, secondsOf, secondsSince, span } from "./format.js";
import {
  accountOf, connectedIn, facts, figure, foreign, heading, link, linkQuality, note, orderButton, playerLink, replayLink, row, section, table,
} from "./parts.js";

/** @import { Context, View } from "../fleet.js" */
/** @import { PastMatch, RunningMatch } from "../operator.js" */
/** @import { Content } from "./parts.js" */

const maxSamples = 300;

/** @type {(context: Context) => View} */
export function matchView({ operator, orders }) {
  /** @type {{id: string, at: number, mean: number, longest: number}[]} The lobby keeps only the latest. */
  let samples = [];
  /** @type {Map<string, string>} The whole id of each match that was opened by another name, for when it is over. */
  const ids = new Map();

  /** @param {RunningMatch} match */
  function tickChart({ id, tickTime, longestTickTime }) {
    const now = performance.now();
    samples = samples.filter((sample) => sample.id === id).slice(-maxSamples);
    if (tickTime) {
      samples.push({ id, at: now, mean: 1000 * secondsOf(tickTime), longest: 1000 * secondsOf(longestTickTime) });
    }
    const reach = (now - (samples[0]?.at ?? now)) / 1000;
    return chart([["Mean tick", samples.map((s) => s.mean)], ["longest", samples.map((s) => s.longest)]], reach, (ms) => `${ms.toFixed(2)} ms`);
  }

  /** @param {RunningMatch} m */
  function running(m) {
    const seats = m.seats.map((seat) => row(String(seat.player),
      figure(String(seat.player)), playerLink(seat), accountOf(seat.account), figure(String(seat.team)), linkQuality(seat.link),
      orderButton("Kick", () => orders.kick(seat, m.id))));
    const moves = m.ownerChanges.map((move) => row(move.time, moment(move.time), move.from, move.to, move.recovered ? "recovered after a failure" : "handed off"));
    const properties = Object.entries(m.properties).sort(([a], [b]) => a.localeCompare(b)).map(([name, value]) => row(name, foreign(name), foreign(value)));
    /** @type {[string, Content][]} */
    const room = m.roomId ? [[m.persistent ? "Persistent world" : "Room", make("code", {}, m.roomId)]] : [];
    const replays = m.running ? [replayLink("Watch it live", `match=${m.id}&live`), replayLink("Open its replay", `match=${m.id}`)] : [];
    return [
      heading(["Match ", make("code", {}, m.id)], make("footer", {}, ...replays, orderButton("End", () => orders.end(m)))),
      facts([
        ["State", m.running ? "running" : "starting"],
        ...room,
        ["Queue", m.queue],
        ["Process", m.process ? link("fleet", { search: m.process }, m.process) : "not placed"],
        ["Standby", m.standby || "none"],
        ["Connected", connectedIn(m)],
        ["Age", span(secondsSince(m.createTime))],
        ["Tick time", milliseconds(m.tickTime)],
        ["Owner changes", String(m.ownerChangeCount)],
      ]),
      section("Players", table("seats", ["Seat", "Name", "Account", "Team", "Link", ""], seats, "Nobody holds a seat.")),
      section("Tick times", make("div", { className: "card" }, tickChart(m))),
      section("Owner changes", table("moves", ["When", "From", "To", "How"], moves, "It has not moved.")),
      ...(properties.length > 0 ? [section("Properties", table("properties", ["Name", "Value"], properties, ""))] : []),
    ];
  }

  /** @param {string} id */
  async function over(id) {
    const top = heading(["Match ", make("code", {}, foreign(id))], make("footer", {}, replayLink("Open its replay", `match=${encodeURIComponent(id)}`)));
    try {
      return [top, ...finished((await operator.finishedMatch(id)).match)];
    } catch (error) {
      return [top, note(`It is not running. ${messageOf(error)}.`)];
    }
  }

  return {
    tab: "fleet",
    pollEvery: 1000,
    async draw(params) {
      const name = params.get("id");
      if (!name) {
        return [heading(["Match"]), note("The address names no match.")];
      }
      try {
        const [match] = (await operator.status({ matchId: name })).matches;
        ids.set(name, match.id);
        return running(match);
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) {
          return over(ids.get(name) ?? name);
        }
        throw error;
      }
    },
  };
}

/** @param {PastMatch} m */
function finished(m) {
  const players = m.players.map((p) => row(String(p.player),
    playerLink(p), accountOf(p.account), ...[String(p.team), String(p.rank || "–"), p.score, ratingChange(p.rating)].map(figure)));
  const lasted = span(secondsSince(m.createTime) - secondsSince(m.endTime));
  return [
    facts([["State", "over"], ["Outcome", outcomeName(m.outcome)], ["Queue", m.queue], ["Ended", moment(m.endTime)], ["Lasted", lasted]]),
    section("Players", table("results", ["Name", "Account", "Team", "Rank", "Score", "Rating"], players, "")),
  ];
}
