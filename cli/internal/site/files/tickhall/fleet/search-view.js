// The search for players, and the list of bans.

import { make } from "../dom.js";
import { banEnd } from "./format.js";
import { accountOf, addressOf, figure, foreign, heading, link, matchLink, note, orderButton, pager, playerLink, row, searchForm, section, table } from "./parts.js";

/** @import { Context, View } from "../fleet.js" */
/** @import { PlayerSummary } from "../operator.js" */

/** @param {PlayerSummary} player */
function whereabouts({ ban, matchId, queue }) {
  if (ban) {
    return make("span", { className: "figure bad" }, "banned");
  }
  return matchId ? matchLink(matchId) : figure(queue ? `waiting in ${queue}` : "not playing");
}

/** @type {(context: Context) => View} */
export function searchView({ operator, orders }) {
  /** @param {string} search */
  async function found(search) {
    const { players, more, storeProblem } = await operator.findPlayers(search);
    const rows = players.map((p) => row(p.account, playerLink(p), accountOf(p.account), whereabouts(p)));
    return section("Found",
      table("players", ["Name", "Account", "Now"], rows, "Nobody by that name or account is here. For a player who is away, give the whole of either."),
      more ? note("There are more. Give more of the name.") : "",
      storeProblem && note(`Players who are away were not searched: ${storeProblem}.`));
  }

  /** @param {URLSearchParams} params */
  async function banned(params) {
    const { bans, nextPageToken } = await operator.bans(params.get("page") ?? "");
    const rows = bans.map((ban) => row(ban.account,
      link("player", { account: ban.account }, accountOf(ban.account)), figure(banEnd(ban)), foreign(ban.reason), foreign(ban.bannedBy),
      orderButton("Unban", () => orders.unban(ban))));
    return section("Bans", pager("players", params, nextPageToken), table("bans", ["Account", "Until", "Reason", "By", ""], rows, "Nobody is banned."));
  }

  return {
    tab: "players",
    pollEvery: 5000, // a search goes through every name
    async draw(params) {
      const search = params.get("search") ?? "";
      return [
        heading(["Players"]),
        searchForm("Name or account", search, (text) => addressOf("players", { search: text })),
        await (search ? found(search) : banned(params)),
      ];
    },
  };
}
