import { byId, make, setText } from "./dom.js";

/** @import { Schema } from "./game.js" */
/** @import { Leaderboard, Lobby, PastMatch, Standing } from "./tickhall.js" */

const topShown = 5;
const aroundShown = 3;

/** Ladder is the card beside the menu: the player's rating and the leaderboard, if the queue is rated. */
export class Ladder {
  /** Counts the calls of show, so that a slow answer cannot replace a later one. */
  #shown = 0;

  /**
   * @param {Lobby<Schema>} lobby
   * @param {string} queue
   * @param {string} [matchId] A match that has just ended.
   */
  async show(lobby, queue, matchId) {
    const turn = ++this.#shown;
    byId("ladder").hidden = true;
    // An unrated queue is refused, and so is a lobby with no store. The game is whole without the card.
    const read = await readLadder(lobby, queue, matchId).catch(() => undefined);
    if (read && turn === this.#shown) {
      draw(queue, read);
    }
  }
}

/** @type {(lobby: Lobby<Schema>, queue: string, matchId?: string) => Promise<{board: Leaderboard, rows: Standing[], past?: PastMatch}>} */
async function readLadder(lobby, queue, matchId) {
  // It comes first, because it waits until the match is rated.
  const past = matchId ? await lobby.pastMatch(matchId) : undefined;
  const board = await lobby.leaderboard({ queue, pageSize: topShown });
  if (!board.own.rank || board.standings.some((standing) => standing.own)) {
    return { board, rows: board.standings, past };
  }
  const around = await lobby.leaderboard({ queue, pageSize: aroundShown, aroundPlayer: true });
  const lastRank = board.standings.at(-1)?.rank ?? 0;
  return { board, rows: [...board.standings, ...around.standings.filter((standing) => standing.own || standing.rank > lastRank)], past };
}

/** @type {(queue: string, read: Awaited<ReturnType<typeof readLadder>>) => void} */
function draw(queue, { board, rows, past }) {
  const change = past?.queue === queue ? past.own.rating : undefined;
  const gain = change ? change.after - change.before : 0;
  setText(byId("season"), `Season ${board.season}`);
  setText(byId("rating"), change ? `${change.before} → ${change.after}` : board.own.rating);
  setText(byId("gain"), change ? `${gain < 0 ? "−" : "+"}${Math.abs(gain)}` : "");
  byId("gain").className = gain < 0 ? "lost" : "";
  const toPlay = board.placementLeft === 1 ? "a match" : `${board.placementLeft} matches`;
  setText(byId("place"), board.own.rank ? `You are number ${board.own.rank} of ${board.players}.` : `Finish ${toPlay} to get a rank.`);
  byId("standings").hidden = rows.length === 0;
  byId("rows").replaceChildren(...rows.map(({ own, rank, displayName, wins, matches, rating }) =>
    make("tr", { className: own ? "mine" : "" },
      ...[String(rank), make("bdi", {}, displayName), `${wins}/${matches}`, String(rating)].map((cell) => make("td", {}, cell)))));
  byId("ladder").hidden = false;
}
