// The operator API, for the console and for the netcode panel's buttons.

/**
 * Messages of tickhall.v1 in their JSON form, in which a duration is text such as "0.25s".
 * @typedef {{
 *   name: string, address: string, region: string, game: string, version: string, capacity: number, load: number, matches: number,
 *   draining: boolean, overloaded: boolean, connected: number, tickLoad: number, unreportedMatches: number,
 * }} Process
 * @typedef {{name: string, players: number, longestWait?: string, usualWait?: string}} Queue
 * @typedef {{connected: boolean, roundTrip?: string, loss: number}} Link
 * @typedef {{player: number, team: number, account: string, displayName: string, link?: Link}} Seat
 * @typedef {{
 *   id: string, queue: string, process: string, standby: string, players: number, connected: number, running: boolean,
 *   createTime: string, tickTime?: string, longestTickTime?: string, roomId: string, persistent: boolean,
 *   properties: Record<string, string>, seats: Seat[], ownerChangeCount: number,
 *   ownerChanges: {from: string, to: string, recovered: boolean, time: string}[],
 * }} RunningMatch
 * @typedef {{
 *   processes: Process[], queues: Queue[], matches: RunningMatch[], nextPageToken: string,
 *   foundMatches: number, totalMatches: number, totalPlayers: number,
 * }} Status
 * @typedef {{account: string, reason: string, expireTime?: string, bannedBy: string}} Ban
 * @typedef {{account: string, displayName: string, matchId: string, queue: string, ban?: Ban}} PlayerSummary
 * @typedef {{
 *   player: number, account: string, displayName: string, team: number, rank: number, score: string,
 *   rating?: {before: number, after: number},
 * }} Participant
 * @typedef {{
 *   matchId: string, queue: string, outcome: string, createTime: string, endTime: string, own: Participant, players: Participant[],
 * }} PastMatch
 * @typedef {{
 *   player: PlayerSummary, seat?: Seat, wait?: {message: string}, matches: PastMatch[], storeProblem: string,
 *   ratings: {game: string, queue: string, season: string, standing: {rating: number, deviation: number, matches: number, wins: number}}[],
 *   documents: {game: string, document: {name: string, version: string, json: string}}[],
 * }} Player
 * @typedef {{status: Queue, delays: {message: string, players: number}[], players: number[], longestWaitSeconds: number[]}} QueueReport
 */

/** It outlasts the lobby's own waits, 5 s for etcd and 8 s for a match to end, so that the lobby can name the cause. */
const timeout = 15_000;

/** What the lobby answered in place of a result. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status HTTP's.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export class Operator {
  /** The operators' credential, which dev does not ask for. */
  key = "";
  /** Who gives the orders, for the log. */
  name = "";

  /**
   * @param {{matchId?: string, search?: string, slowestFirst?: boolean, pageSize?: number, pageToken?: string}} [request]
   * @returns {Promise<Status>}
   */
  status(request = {}) {
    return this.#post("/tickhall.v1.OperatorService/GetStatus", request);
  }

  /** @type {(pageToken: string) => Promise<{bans: Ban[], nextPageToken: string}>} */
  bans = (pageToken) => this.#post("/tickhall.v1.OperatorService/ListBans", { pageToken });

  /** @type {(search: string) => Promise<{players: PlayerSummary[], more: boolean, storeProblem: string}>} */
  findPlayers = (search) => this.#post("/tickhall.console.v1.ConsoleService/FindPlayers", { search });

  /** @type {(account: string) => Promise<Player>} */
  player = (account) => this.#post("/tickhall.console.v1.ConsoleService/GetPlayer", { account });

  /** @type {(matchId: string) => Promise<{match: PastMatch}>} */
  finishedMatch = (matchId) => this.#post("/tickhall.console.v1.ConsoleService/GetFinishedMatch", { matchId });

  /** @type {() => Promise<{queues: QueueReport[], interval: string, load: number[], capacity: number[]}>} */
  explainQueues = () => this.#post("/tickhall.console.v1.ConsoleService/ExplainQueues", {});

  /** @type {(name: string) => Promise<void>} */
  drain = (name) => this.#order("/tickhall.v1.OperatorService/DrainProcess", { name });

  /** @type {(matchId: string, reason: string) => Promise<{effect: string}>} */
  end = (matchId, reason) => this.#order("/tickhall.v1.OperatorService/EndMatch", { matchId, reason });

  /** @type {(account: string, reason: string) => Promise<{matchId: string}>} */
  kick = (account, reason) => this.#order("/tickhall.v1.OperatorService/KickPlayer", { account, reason });

  /** @type {(ban: {account: string, reason: string, expireTime?: string}) => Promise<void>} */
  ban = (ban) => this.#order("/tickhall.v1.OperatorService/BanPlayer", { ban });

  /** @type {(account: string) => Promise<void>} */
  unban = (account) => this.#order("/tickhall.v1.OperatorService/UnbanPlayer", { account });

  /**
   * Only dev can kill, and only the processes that it has started.
   * @type {() => Promise<string[]>}
   */
  killable = () => this.#post("/dev/killable", {});

  /** @type {(name: string) => Promise<void>} */
  kill = (name) => this.#order("/dev/kill", { name });

  /**
   * @param {string} path
   * @param {object} message
   */
  #order(path, message) {
    return this.#post(path, { ...message, operator: this.name });
  }

  /**
   * @param {string} path
   * @param {object} message
   */
  async #post(path, message) {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(this.key && { Authorization: `Bearer ${this.key}` }) },
      body: JSON.stringify(message),
      signal: AbortSignal.timeout(timeout),
    }).catch((cause) => {
      throw new Error("the lobby does not answer; check that it runs, and that this machine can reach it", { cause });
    });
    const text = await response.text();
    if (response.ok) {
      return JSON.parse(text || "{}");
    }
    const reason = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text).message : text.trim().slice(0, 300);
    throw new Refusal(reason || `the answer was HTTP ${response.status}`, response.status);
  }
}
