// One player: where they are, and what the store has about them.

import { make, messageOf } from "../dom.js";
import { Refusal } from "../operator.js";
import { banEnd, moment, outcomeName, ratingChange } from "./format.js";
import { accountOf, facts, figure, foreign, heading, linkQuality, matchLink, note, orderButton, row, section, table } from "./parts.js";

/** @import { Context, View } from "../fleet.js" */
/** @import { Player } from "../operator.js" */
/** @import { Content } from "./parts.js" */

/** @type {(context: Context) => View} */
export function playerView({ operator, orders }) {
  /** @param {Player} all */
  function show(all) {
    const { player } = all;
    const buttons = make("footer", {},
      player.queue && orderButton("Kick", () => orders.kick(player, player.matchId)),
      player.ban ? orderButton("Unban", () => orders.unban(player)) : orderButton("Ban", () => orders.ban(player)));
    return [
      heading([foreign(player.displayName.trim() || "(no name)")], accountOf(player.account), buttons),
      facts(situation(all)),
      ...(all.storeProblem ? [note(`Ratings, saved data and past matches cannot be shown: ${all.storeProblem}.`)] : stored(all)),
    ];
  }

  return {
    tab: "players",
    pollEvery: 2000,
    async draw(params) {
      try {
        return show(await operator.player(params.get("account") ?? ""));
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) {
          return [heading(["Player"]), note(`${messageOf(error)}.`)];
        }
        throw error;
      }
    },
  };
}

/** @type {(all: Player) => [string, Content][]} */
function situation({ player: { ban, matchId, queue }, seat, wait }) {
  if (ban) {
    return [["Now", make("span", { className: "bad" }, "banned")], ["Until", banEnd(ban)], ["Reason", foreign(ban.reason)], ["By", foreign(ban.bannedBy || "–")]];
  }
  if (seat && matchId) {
    return [
      ["Now", "seated"], ["Match", matchLink(matchId)], ["Queue", queue],
      ["Seat", String(seat.player)], ["Team", String(seat.team)], ["Link", linkQuality(seat.link)],
    ];
  }
  return wait ? [["Now", "queued"], ["Queue", queue], ["Why", wait.message]] : [["Now", "neither queued nor seated"]];
}

/** @param {Player} all */
function stored({ ratings, documents, matches }) {
  const ratingRows = ratings.map(({ game, queue, season, standing: s }) =>
    row(`${game} ${queue} ${season}`, game, queue, season, ...[`${s.rating} ± ${s.deviation}`, String(s.matches), String(s.wins)].map(figure)));
  // The JSON is shown as it is stored. Parsing it would round large numbers.
  const documentRows = documents.map(({ game, document: d }) =>
    row(`${game} ${d.name}`, figure(game), figure(d.name), figure(d.version), make("pre", { tabIndex: 0 }, d.json)));
  const matchRows = matches.map(({ matchId, queue, endTime, outcome, own }) =>
    row(matchId, matchLink(matchId), queue, ...[moment(endTime), outcomeName(outcome), String(own.rank || "–"), own.score, ratingChange(own.rating)].map(figure)));
  return [
    section("Ratings", table("ratings", ["Game", "Queue", "Season", "Rating", "Matches", "Wins"], ratingRows, "They have played no rated match.")),
    section("Saved data", table("documents", ["Game", "Document", "Version", "Content"], documentRows, "Nothing is saved.")),
    section("Latest matches", table("history", ["Match", "Queue", "Ended", "Outcome", "Rank", "Score", "Rating"], matchRows, "They have finished no match.")),
  ];
}
