// The JavaScript layer of a Tickhall client. It loads the game's WebAssembly, which does the netcode, and hands the
// page plain objects. It knows no game: the type parameter S is what the command "web types" prints.
// It imports nothing, since a studio may ship it with only game.wasm and wasm_exec.js.

/**
 * @typedef {{
 *   input: object,
 *   classes: Record<string, {global: object, internal: object}>,
 *   events: Record<string, object>,
 *   methods: Record<string, {request: unknown, response: unknown}>,
 * }} Schema
 */

/**
 * An entity as it is to be drawn.
 * @template {Schema["classes"][string]} C
 * @typedef {object} Entity
 * @property {number} serial Stays the same for as long as it is shown. The id of a predicted spawn changes once.
 * @property {number} id
 * @property {number} owner A player, or 0 for the server.
 * @property {boolean} predicted Whether it is shown ahead of the server, and not behind.
 * @property {C["global"]} global
 * @property {C["internal"]} [internal] Only for the player's own.
 */

/**
 * @template {Schema} S
 * @typedef {{[K in keyof S["events"]]: {name: K, source: number, value: S["events"][K]}}[keyof S["events"]]} GameEvent
 */

/**
 * Status is 0 for expected, 1 for joining, 2 for playing, 3 for away and 4 for finished.
 * @typedef {{id: number, name: string, team: number, status: number, spectator: boolean, following: number}} Player
 * @typedef {{matchId: string, outcome: string, reason: string, players: {player: number, team: number, rank: number, score: string}[]}} Result
 * @typedef {{message: string, code: number, kind?: string}} Failure
 */

/**
 * @template {Schema} S
 * @typedef {object} Frame
 * @property {number} state 2 while playing, 3 while reconnecting, 4 with a result and 5 with a failure.
 * @property {number} self This page's player.
 * @property {number} tickRate
 * @property {number} predictedTick
 * @property {number} confirmedTick
 * @property {number} shownTick
 * @property {Player[]} players
 * @property {{[K in keyof S["classes"]]: Entity<S["classes"][K]>[]}} entities By class.
 * @property {GameEvent<S>[]} events Each comes once, in the frame that shows its tick.
 * @property {{serial: number, reason: "destroyed" | "leftView" | "refused"}[]} despawns Why entities went in this frame.
 * @property {{missedEvents: number, rewound: boolean}} [gap] Set if something was lost before this frame.
 * @property {boolean} [moved] Set in the first frame of another match, to which the game has sent the player.
 * @property {Result} [result] Set once the match is over.
 * @property {Failure} [failure] Set once the seat is lost.
 */

/**
 * Times are in milliseconds, and mispredictions are the causes of the last 64 corrections.
 * @typedef {{
 *   rtt: number, loss: number, inputLead: number, interpolationDelay: number, downPerSecond: number, upPerSecond: number,
 *   snapshots: number, corrections: number, malformed: number, bytesDown: number, bytesUp: number,
 *   mispredictions: {
 *     tick: number, entity: number, class: string, field: string, predicted: string, confirmed: string,
 *     inputLate: boolean, othersInput: boolean,
 *   }[],
 *   matchId: string, address: string, transport: "quic" | "websocket", epoch: number,
 *   connected: boolean, reconnects: number, handoffs: number, recoveries: number,
 *   pending: number, answered: number, unanswered: number, moves: number, following: number,
 * }} Stats
 */

/**
 * Where a player stands, or why they have left. message is for the player, and timeLeftMs is that of reconnecting.
 * @typedef {{
 *   kind: "idle" | "queued" | "joining" | "playing" | "reconnecting" | "finished" | "stopped" | "left" | "removed" | "replaced"
 *     | "gone" | "unreachable" | "refused",
 *   message: string, timeLeftMs: number,
 * }} Situation
 */

/**
 * rtt is added to the round trip. It and jitter are in milliseconds, and loss is from 0 to 1. What is left out is as normal.
 * @typedef {{rtt?: number, jitter?: number, loss?: number, prediction?: boolean, interpolation?: boolean, smoothing?: boolean}} Tuning
 */

/**
 * A tickhall.v1.Ticket in its JSON form.
 * @typedef {{
 *   state: string, queue: string, matchId?: string, wait?: {reason: string, message: string, estimate?: string, shortRoles: string[]},
 *   proposal?: {timeLeft: string, players: number, accepted: number, role: string},
 * }} Ticket
 */

/**
 * The first member leads. Once there is a ticketId, each of the others passes it to play.
 * @typedef {{code: string, members: {account: string, displayName: string, roles: string[]}[], ticketId: string}} Party
 */

/**
 * The messages of rating.proto in their JSON form. A rank of 0 is that of a player who is not listed.
 * @typedef {{rank: number, displayName: string, rating: number, deviation: number, matches: number, wins: number, own: boolean}} Standing
 * @typedef {{
 *   season: string, seasons: string[], players: number, standings: Standing[], own: Standing, placementLeft: number, nextPageToken: string,
 * }} Leaderboard
 * @typedef {{
 *   player: number, displayName: string, team: number, rank: number, score: string, joinedLate: boolean,
 *   rating?: {before: number, after: number} | null,
 * }} Participant
 * @typedef {{
 *   matchId: string, queue: string, season: string, outcome: string, createTime: string, endTime: string, own: Participant, players: Participant[],
 * }} PastMatch
 */

/**
 * id or code names one room. create opens a new one, which may be unlisted and have settings. friends are accounts whose rooms come first.
 * @typedef {{id?: string, code?: string, create?: boolean, unlisted?: boolean, settings?: Record<string, string>, friends?: string[]}} RoomChoice
 * @typedef {{
 *   id: string, queue: string, region: string, players: number, seats: number, attributes: Record<string, string>,
 *   properties: Record<string, string>, joinable: boolean, spectatable: boolean,
 * }} Room
 */

/**
 * patienceMs is how long to try to connect, or to connect again. The default is 30 s. transport forces one. gateways are
 * the lobby's addresses, for a seat that is taken without signing in. The default is the page's origin.
 * @typedef {{patienceMs?: number, transport?: "quic" | "websocket", gateways?: string[]}} Connection
 */

/**
 * @typedef {object} PlayOptions
 * @property {string} [queue]
 * @property {Record<string, string>} [attributes]
 * @property {boolean} [startNow]
 * @property {string[]} [roles] Those that the player will play. The default is their offer to their party, or else any.
 * @property {Record<string, string>} [private] Starts a private match with these settings.
 * @property {string} [code] Joins a private match or a room.
 * @property {RoomChoice} [room] In a queue of rooms. The default is any with the same attributes, or else a new one.
 * @property {string} [ticketId] Follows a ticket that exists, such as the party's.
 * @property {Connection} [connection]
 * @property {boolean} [bots] In dev, has bots take the seats that nobody is waiting for.
 * @property {(ticket: Ticket) => void} [onStatus] Hears why the player is waiting, about once a second.
 * @property {(situation: Situation) => void} [onSituation] Hears the same, in words for the player.
 * @property {(queue: string) => boolean | Promise<boolean>} [keepSeat] Is asked if the player still has a seat from another
 *   queue. False gives it up. The default goes back to it.
 * @property {(ticket: Ticket) => boolean | Promise<boolean>} [accept] Answers a queue's accept step. The default accepts.
 * @property {AbortSignal} [signal] Leaves the queue.
 */

/**
 * The Go half, in package clientsdk/web. docs/contributors/bridge.md describes its calls and messages.
 * @typedef {"open" | "drop" | "call" | "update" | "query" | "impair"} GoFunction
 * @typedef {{name: string, version: string} & Record<GoFunction, (...args: unknown[]) => string>} GoGame
 * @typedef {{id?: number, notice?: string, pending?: boolean, value: never, error?: Failure}} Message
 * @typedef {Record<string, (value: never) => void>} Listeners By the name of a notice.
 * @typedef {{code: string, roomId: string, seatKey: string, role: string}} Joined
 * @typedef {{path: string[], version: number, pending: boolean, items?: unknown}} Collection
 */

/** @type {((go: GoGame) => GoGame) | undefined} The replay viewer frames the page, and stands in for the lobby and the match. */
const standIn = Reflect.get(globalThis.frameElement ?? {}, "tickhallStandIn");

/** A refusal by the lobby or the game, whose code is gRPC's, or another failure, whose code is 0. */
export class TickhallError extends Error {
  /** @type {Situation | undefined} It is set by a call that was to bring a seat. */
  situation;

  /** @param {Failure} failure */
  constructor({ message, code, kind }) {
    super(message);
    this.name = "TickhallError";
    this.code = code;
    this.kind = kind;
  }
}

/**
 * Loads the game's client from beside this file. While dev builds it, onProgress hears a fraction from 0 to 1.
 * @template {Schema} S
 * @param {{onProgress?: (built: number) => void}} [options]
 * @returns {Promise<Game<S>>}
 */
export async function load({ onProgress } = {}) {
  const get = () => fetch(new URL("game.wasm", import.meta.url), { headers: { Prefer: "respond-async" } });
  let response = await get();
  for (; response.status === 202; response = await get()) {
    const { progress } = await response.json();
    onProgress?.(progress);
  }
  if (!response.ok) {
    throw new Error(`Cannot load game.wasm: ${await response.text()}`);
  }
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new (Reflect.get(globalThis, "Go"))();
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  const started = await new Promise((tickhallStarted, reject) => {
    Object.assign(globalThis, { tickhallStarted });
    go.run(instance).then(() => reject(new Error("The game's client has exited. Its main must call web.Run.")), reject);
  });
  return standIn ? new Game(standIn(started), false, true) : new Game(started, response.headers.has("Tickhall-Dev"));
}

/** @template {Schema} S */
export class Game {
  #go;

  /**
   * @param {GoGame} go
   * @param {boolean} dev
   * @param {boolean} [replay]
   */
  constructor(go, dev, replay = false) {
    this.#go = go;
    this.name = go.name;
    this.version = go.version;
    /** Whether the page comes from the command dev. */
    this.dev = dev;
    /** Whether the page is drawing for the replay viewer. Any match that it joins is then the replay, so it can skip its menu. */
    this.replay = replay;
  }

  /**
   * Without a token the player is a guest, by default the same one for as long as the tab lives.
   * @param {object} [options]
   * @param {string} [options.displayName]
   * @param {string[]} [options.addresses] The lobby's replicas. The default is the page's origin.
   * @param {string} [options.guestSecret]
   * @param {() => Promise<string>} [options.idToken] Returns a current token of the lobby's OIDC provider.
   * @param {() => Promise<object>} [options.accessToken] Returns an AccessToken that the studio's backend has minted.
   * @returns {Promise<Lobby<S>>}
   */
  async signIn({ displayName, addresses = [location.origin], guestSecret = tabSecret(), idToken, accessToken } = {}) {
    const client = new Client(this.#go, { tokenNeeded: () => renewToken(client, idToken, accessToken) });
    const askFor = accessToken ? "accessToken" : idToken && "idToken";
    try {
      client.now("configure", { displayName, addresses, ...(askFor ? { askFor } : { guestSecret }) });
      /** @type {{account: string}} */
      const { account } = await client.later("signIn");
      return new Lobby(client, account, this.dev);
    } catch (error) {
      client.drop();
      throw error;
    }
  }

  /**
   * Joins a host, with no lobby.
   * @param {{invite: string, displayName?: string, spectator?: boolean, connection?: Connection, signal?: AbortSignal}} invitee
   * @returns {Promise<Match<S>>}
   */
  joinInvite({ invite, displayName, spectator, connection, signal }) {
    return enter(new Client(this.#go), (client) => client.later("joinInvite", { invite, displayName, spectator, connection }, signal));
  }

  /**
   * Takes a seat that the studio's backend has got from the lobby.
   * @param {{assignment: object, connection?: Connection, signal?: AbortSignal}} seat A tickhall.v1.Assignment in its JSON form.
   * @returns {Promise<Match<S>>}
   */
  joinAssignment({ assignment, connection, signal }) {
    const seat = { assignment, connection: { gateways: [location.origin], ...connection } };
    return enter(new Client(this.#go), (client) => client.later("joinAssignment", seat, signal));
  }
}

/**
 * @param {Client} client
 * @param {() => Promise<string>} [idToken]
 * @param {() => Promise<{token?: string, account?: string, lifetime?: string}>} [accessToken]
 */
async function renewToken(client, idToken, accessToken) {
  try {
    const { token, account, lifetime = "0s" } = accessToken ? await accessToken() : { token: await idToken?.() };
    client.now("setToken", { token, account, lifetimeMs: parseFloat(lifetime) * 1000 });
  } catch (error) {
    client.now("setToken", { error: String(error) });
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Pick<Storage, "getItem" | "setItem" | "removeItem">}
 */
function storageOrMemory(name) {
  const items = new Map();
  /** @type {ReturnType<typeof storageOrMemory>} */
  const memory = { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => void items.set(key, value), removeItem: (key) => void items.delete(key) };
  try {
    globalThis[name].setItem("tickhall.probe", "");
    globalThis[name].removeItem("tickhall.probe");
    return standIn ? memory : globalThis[name]; // a replay must neither find the tab's seat nor forget it
  } catch {
    return memory;
  }
}

/** The site's storage. Where the player has blocked that, these last as long as the page. */
export const storage = { local: storageOrMemory("localStorage"), session: storageOrMemory("sessionStorage") };

/**
 * Returns the guest's secret that is kept under a key, and makes one if there is none.
 * @param {typeof storage.local} keeper
 * @param {string} key
 */
export function keptSecret(keeper, key) {
  // A page on plain HTTP has no randomUUID.
  const secret = keeper.getItem(key) ?? crypto.getRandomValues(new Uint32Array(5)).join("-").padEnd(16, "0");
  keeper.setItem(key, secret);
  return secret;
}

const secretKey = "tickhall.guest";
const playingKey = "tickhall.playing";
const queueKey = "tickhall.queue";

const tabSecret = () => keptSecret(storage.session, secretKey);

/** @template {Schema} S */
export class Lobby {
  #client;
  #dev;

  /**
   * @param {Client} client
   * @param {string} account
   * @param {boolean} dev
   */
  constructor(client, account, dev) {
    this.#client = client;
    this.#dev = dev;
    this.account = account;
  }

  /**
   * Queues, and joins the match that comes of it. After a reload, it goes back to the seat that the tab had.
   * @param {PlayOptions} [options]
   * @returns {Promise<Match<S>>}
   */
  async play(options = {}) {
    // The mark of a tab that plays says whether it followed a ticket, such as its party's, and so made none.
    const earlier = storage.session.getItem(playingKey);
    const followed = options.ticketId ?? earlier ?? "";
    storage.session.setItem(playingKey, followed);
    try {
      return await enter(this.#client.sibling(), async (client) => {
        const resumed = earlier !== null && await goBack(client, { ...options, ticketId: followed });
        const joined = resumed || await this.#queue(client, options);
        if (await wantsAnother(options)) {
          client.now("leave");
          return this.#queue(client, options);
        }
        return joined;
      });
    } catch (error) {
      storage.session.removeItem(playingKey);
      throw error;
    }
  }

  /**
   * @param {Client} client
   * @param {PlayOptions} options
   * @returns {Promise<Joined>}
   */
  #queue(client, { queue, attributes, startNow, roles, room, private: settings, code, ticketId, connection, bots, onStatus, onSituation, accept, signal }) {
    storage.session.removeItem(queueKey);
    let wantsBots = this.#dev && bots;
    const listeners = {
      /** @param {Ticket} ticket */
      ticket: (ticket) => {
        if (wantsBots && ["WAIT_REASON_TOO_FEW_PLAYERS", "WAIT_REASON_ROLE"].includes(ticket.wait?.reason ?? "")) {
          wantsBots = false;
          fetch("/dev/bots", { method: "POST", body: JSON.stringify({ queue: ticket.queue, attributes }) }).catch(reportError);
        }
        storage.session.setItem(queueKey, ticket.queue);
        onStatus?.(ticket);
        onSituation?.(client.now("situation"));
      },
      /** @param {Ticket} ticket */
      proposal: async (ticket) => {
        const answer = (async () => accept?.(ticket) ?? true)().catch(() => false);
        client.now("accept", { matchId: ticket.matchId, accept: Boolean(await answer) });
      },
    };
    const common = { askToAccept: Boolean(accept), connection };
    if (code) {
      return client.later("joinPrivateMatch", { code, roles, connection }, signal, listeners);
    }
    if (settings) {
      return client.later("createPrivateMatch", { queue, attributes, startNow, roles, settings, ...common }, signal, listeners);
    }
    if (ticketId) {
      return client.later("followTicket", { ticketId, ...common }, signal, listeners);
    }
    return client.later("play", { queue, attributes, startNow, roles, room, ...common }, signal, listeners);
  }

  /**
   * Lists a queue's rooms. For a queue of matches, it lists those that can be watched.
   * @param {{
   *   queue?: string, attributes?: Record<string, string>, properties?: Record<string, string>, joinable?: boolean,
   *   pageSize?: number, pageToken?: string,
   * }} [filter]
   * @returns {Promise<{rooms: Room[], nextPageToken: string}>}
   */
  rooms(filter = {}) {
    return this.#client.later("rooms", filter);
  }

  /**
   * Watches a match or a room, by one of its id, its code and the account of one of its players.
   * @param {{id?: string, code?: string, account?: string, connection?: Connection, signal?: AbortSignal}} watch
   * @returns {Promise<Match<S>>}
   */
  spectate({ signal, ...watch }) {
    return enter(this.#client.sibling(), (client) => client.later("spectate", watch, signal));
  }

  /**
   * Starts a party that the player leads, or returns the one that they are in.
   * @returns {Promise<Party>}
   */
  createParty() {
    return this.#client.later("createParty");
  }

  /**
   * @param {string} code
   * @returns {Promise<Party>}
   */
  joinParty(code) {
    return this.#client.later("joinParty", { code });
  }

  /**
   * Tells the party which roles the player will play in its tickets from now on. None means any.
   * @param {string[]} roles
   * @returns {Promise<Party>}
   */
  offerRoles(roles) {
    return this.#client.later("offerRoles", { roles });
  }

  /**
   * Calls onChange with the party at once and at each change. The promise settles when the player leaves it.
   * @param {(party: Party) => void} onChange
   * @param {{signal?: AbortSignal}} [options]
   */
  async watchParty(onChange, { signal } = {}) {
    await this.#client.later("watchParty", {}, signal, { party: onChange });
  }

  /** Leaves the party, and cancels its ticket if that is not yet matched. */
  async leaveParty() {
    await this.#client.later("leaveParty");
  }

  /**
   * Returns a page of a rated queue's ranking: by default the top ten of this season.
   * @param {{queue?: string, season?: string, aroundPlayer?: boolean, pageSize?: number, pageToken?: string}} [page]
   * @returns {Promise<Leaderboard>}
   */
  leaderboard(page = {}) {
    return this.#client.later("leaderboard", page);
  }

  /**
   * Returns a page of the player's past matches, the latest first.
   * @param {{pageSize?: number, pageToken?: string}} [page]
   * @returns {Promise<{matches: PastMatch[], nextPageToken: string}>}
   */
  history(page = {}) {
    return this.#client.later("history", page);
  }

  /**
   * Returns one of the player's matches, with what it did to each rating. Ask for it as soon as a frame has a result.
   * @param {string} matchId
   * @returns {Promise<PastMatch>}
   */
  pastMatch(matchId) {
    return this.#client.later("pastMatch", { matchId });
  }

  /**
   * Reads saved data: by default all of the player's own that the game shows, or with an account, that player's public
   * documents. A named one that has no content has the value undefined.
   * @param {{account?: string, names?: string[]}} [choice]
   * @returns {Promise<Record<string, {value: unknown, version: number}>>}
   */
  async documents(choice = {}) {
    /** @type {{documents?: {name: string, version?: string, json?: string}[]}} */
    const { documents = [] } = await this.#client.later("documents", choice);
    return Object.fromEntries(documents.map((d) => [d.name, { value: d.json ? JSON.parse(d.json) : undefined, version: Number(d.version ?? 0) }]));
  }

  /**
   * Replaces a document that the game lets its owner write, and returns its new version. The value undefined deletes it.
   * @param {string} name
   * @param {unknown} value
   * @param {{ifVersion?: number}} [options] With ifVersion, it fails with the code 10 unless the document still has that.
   */
  async putDocument(name, value, { ifVersion } = {}) {
    /** @type {{version?: string}} */
    const { version } = await this.#client.later("putDocument", { name, json: JSON.stringify(value), ifVersion });
    return Number(version ?? 0);
  }

  /**
   * Gives a guest's progress to this player, who has signed in with a token.
   * @param {object} [options]
   * @param {string} [options.guestSecret] The default is this tab's guest.
   * @param {"account" | "guest"} [options.keep] Whose document stays where both have one. Without it, that fails with the code 6.
   */
  async linkGuest({ guestSecret = tabSecret(), keep } = {}) {
    await this.#client.later("linkGuest", { guestSecret, keep });
    if (storage.session.getItem(secretKey) === guestSecret) {
      storage.session.removeItem(secretKey);
    }
  }
}

/**
 * Whether the player, who has been taken to a seat that they had in another queue, would give it up.
 * @param {PlayOptions} options
 */
async function wantsAnother({ queue, code, ticketId, keepSeat }) {
  const had = storage.session.getItem(queueKey);
  return Boolean(keepSeat && had && had !== (queue || "default") && !code && !ticketId && !await keepSeat(had));
}

/**
 * Returns to the seat that the tab had before it was reloaded, if there is one.
 * @param {Client} client
 * @param {PlayOptions} options
 * @returns {Promise<Joined | undefined>}
 */
async function goBack(client, { ticketId, connection, onSituation, signal }) {
  try {
    const rejoining = client.later("rejoin", { connection }, signal);
    onSituation?.(client.now("situation"));
    return await rejoining;
  } catch (error) {
    if (/** @type {Situation} */ (client.now("situation")).kind === "unreachable") {
      throw error; // queueing would lead to the same seat, and as long a wait
    }
    if (!ticketId) {
      await client.later("cancelTicket", {}, signal).catch(() => {}); // one that was left behind may be for another queue
    }
  }
}

/**
 * @template {Schema} S
 * @param {Client} client
 * @param {(client: Client) => Promise<Joined>} join
 * @returns {Promise<Match<S>>}
 */
async function enter(client, join) {
  try {
    return new Match(client, await join(client));
  } catch (error) {
    /** @type {Situation} */
    const situation = client.now("situation");
    if (error instanceof TickhallError && situation.kind !== "idle") {
      error.situation = situation;
    }
    client.drop();
    throw error;
  }
}

/** @template {Schema} S */
export class Match {
  /** @type {Client | undefined} */
  #client;
  /** @type {() => Partial<S["input"]>} */
  #input = () => ({});
  /** @type {number | undefined} */
  #lastFrame;
  /** @type {Map<number, unknown>} The items of each large list and map in the last frame, by version. */
  #items = new Map();

  /**
   * @param {Client} client
   * @param {Joined} joined
   */
  constructor(client, { code, roomId, seatKey, role }) {
    this.#client = client;
    /** What others need to join a room or a private match. Like the next three, it changes with a move. */
    this.code = code;
    /** It is empty unless the match is a room. */
    this.roomId = roomId;
    /** The bearer token with which a gRPC client calls the game as this player. */
    this.seatKey = seatKey;
    /** The role that the player was given. It is empty in a queue without roles. */
    this.role = role;
  }

  /**
   * Sets the input from now on. A function is called once for each new tick, so that it can report a key which
   * was pressed and released between two.
   * @param {Partial<S["input"]> | (() => Partial<S["input"]>)} input
   */
  setInput(input) {
    this.#input = typeof input === "function" ? input : () => input;
  }

  /**
   * Runs the ticks that are due, and returns what to draw. Call it once a frame, and close the match once a frame
   * has a result or a failure.
   * @param {number} [now] The time that requestAnimationFrame gave.
   * @returns {Frame<S>}
   */
  update(now = performance.now()) {
    const elapsed = Math.max(0, now - (this.#lastFrame ?? now)) || 0;
    this.#lastFrame = now;
    /** @type {Frame<S> & {collections?: Collection[]}} */
    const frame = this.#open().own("update", elapsed, () => {
      try {
        return JSON.stringify(this.#input() ?? {});
      } catch (error) {
        reportError(error); // it must not unwind through Go
        return "{}";
      }
    });
    if (frame.collections) {
      this.#placeCollections(frame.entities, frame.collections);
      delete frame.collections;
    }
    const arrival = this.#open().takeArrival();
    if (arrival) {
      ({ code: this.code, roomId: this.roomId, seatKey: this.seatKey, role: this.role } = arrival);
      frame.moved = true;
    }
    return frame;
  }

  /**
   * Items cross from Go only when they change, so that a frame costs the same however many there are.
   * @param {object} entities
   * @param {Collection[]} collections
   */
  #placeCollections(entities, collections) {
    const known = this.#items;
    this.#items = new Map();
    for (const { path, version, pending, items = known.get(version) } of collections) {
      const holder = path.slice(0, -1).reduce((part, key) => Reflect.get(part, key), entities);
      Reflect.set(holder, path[path.length - 1], { version, pending, items });
      this.#items.set(version, items);
    }
  }

  /**
   * Calls one of the game's methods, with messages in their JSON form. A later update settles the promise.
   * @template {keyof S["methods"] & string} M
   * @param {M} method
   * @param {S["methods"][M]["request"]} request
   * @returns {Promise<S["methods"][M]["response"]>}
   */
  async request(method, request) {
    return this.#open().later("request", { method, message: request ?? {} });
  }

  /**
   * Returns one of the match's settings, from its first frame on.
   * @param {string} name
   * @returns {string}
   */
  setting(name) {
    /** @type {{value: string}} */
    const { value } = this.#open().now("setting", { name });
    return value;
  }

  /**
   * Asks one of the queries that the game gave to web.Run.
   * @param {string} name
   * @returns {unknown}
   */
  query(name) {
    return this.#open().own("query", name);
  }

  /**
   * Has a spectator ask for a player's view, or with 0 leaves the choice to the game. The following in stats shows what it has granted.
   * @param {number} player
   */
  follow(player) {
    this.#open().now("follow", { player });
  }

  /**
   * Says where the player stands. Once a frame has a result or a failure, it says why they are out.
   * @returns {Situation}
   */
  situation() {
    return this.#open().now("situation");
  }

  /** @returns {Stats} */
  stats() {
    /** @type {Omit<Stats, "rtt" | "inputLead" | "interpolationDelay"> & Record<"rttMs" | "inputLeadMs" | "interpolationDelayMs", number>} */
    const { rttMs, inputLeadMs, interpolationDelayMs, ...rest } = this.#open().now("stats");
    return { rtt: rttMs, inputLead: inputLeadMs, interpolationDelay: interpolationDelayMs, ...rest };
  }

  /**
   * Says where the bits of all the snapshots so far went, largest first.
   * @returns {{part: string, field: string, bits: number}[]}
   */
  bandwidth() {
    /** @type {{usages: {part: string, field: string, bits: number}[]}} */
    const { usages } = this.#open().now("bandwidth");
    return usages;
  }

  /**
   * Makes the network worse or turns techniques off, to feel what each does.
   * @param {Tuning} tuning
   */
  tune({ rtt, jitter, loss, prediction = true, interpolation = true, smoothing = true } = {}) {
    this.#open().own("impair", JSON.stringify({ rtt, jitter, loss }));
    this.#open().now("tune", { noPrediction: !prediction, noInterpolation: !interpolation, noSmoothing: !smoothing });
  }

  /** Gives the seat up for good, so that the player can queue again. */
  close() {
    if (this.#client) {
      storage.session.removeItem(playingKey);
    }
    this.#client?.now("leave");
    this.#forget();
  }

  /** Leaves the seat waiting for the match's grace period. The next play goes back to it. */
  disconnect() {
    this.#client?.now("disconnect");
    this.#forget();
  }

  #forget() {
    this.#client?.drop();
    this.#client = undefined;
  }

  #open() {
    if (!this.#client) {
      throw new Error("The match is closed.");
    }
    return this.#client;
  }
}

/** A client of the bridge. Each Lobby and each Match has one. */
class Client {
  #go;
  #number;
  #listeners;
  #lastId = 0;
  /** @type {Map<number, {settle: (answer: Message) => void, listeners: Listeners}>} */
  #pending = new Map();
  /** @type {Joined | undefined} */
  #arrival;

  /**
   * @param {GoGame} go
   * @param {Listeners} [listeners] For the notices that are about no call.
   * @param {number} [signedIn] The number of a client whose player this one shares.
   */
  constructor(go, listeners = {}, signedIn = 0) {
    this.#go = go;
    this.#listeners = listeners;
    /** @type {Listeners} These belong to the frame that is being made, and so cannot wait. */
    const atOnce = { moved: (joined) => (this.#arrival = joined) };
    const deliver = (/** @type {string} */ json) => {
      /** @type {Message} */
      const message = JSON.parse(json);
      atOnce[message.notice ?? ""]?.(message.value);
      queueMicrotask(() => this.#hear(message)); // so that a listener's exception does not unwind through Go
    };
    this.#number = /** @type {number} */ (unpack(go.open(deliver, signedIn)));
  }

  /** Returns the seat to which the last frame has moved the player, if it has. */
  takeArrival() {
    const arrival = this.#arrival;
    this.#arrival = undefined;
    return arrival;
  }

  sibling() {
    return new Client(this.#go, {}, this.#number);
  }

  drop() {
    this.own("drop");
  }

  /**
   * Calls one of the functions that only a page has.
   * @param {GoFunction} name
   * @param {unknown[]} args
   */
  own(name, ...args) {
    return unpack(this.#go[name](this.#number, ...args));
  }

  /**
   * Makes a call that is answered at once.
   * @param {string} name
   * @param {object} [args]
   */
  now(name, args = {}) {
    return valueOf(this.own("call", ++this.#lastId, name, JSON.stringify(args)));
  }

  /**
   * Makes a call that waits.
   * @param {string} name
   * @param {object} [args]
   * @param {AbortSignal} [signal]
   * @param {Listeners} [listeners]
   * @returns {Promise<never>}
   */
  async later(name, args = {}, signal = undefined, listeners = {}) {
    signal?.throwIfAborted();
    this.now(name, args);
    const id = this.#lastId;
    const cancel = () => this.now("cancel", { id });
    signal?.addEventListener("abort", cancel);
    /** @type {Message} */
    const answer = await new Promise((settle) => this.#pending.set(id, { settle, listeners }));
    this.#pending.delete(id);
    signal?.removeEventListener("abort", cancel);
    if (answer.error) {
      signal?.throwIfAborted();
    }
    return valueOf(answer);
  }

  /** @param {Message} message */
  #hear(message) {
    const call = this.#pending.get(message.id ?? 0);
    if (message.notice) {
      (call?.listeners ?? this.#listeners)[message.notice]?.(message.value);
    } else {
      call?.settle(message);
    }
  }
}

/**
 * @param {string} json What a function of the Go half returns.
 * @returns {never}
 */
function unpack(json) {
  const [error, value] = JSON.parse(json);
  return valueOf({ error, value: /** @type {never} */ (value) });
}

/** @param {Message} message */
function valueOf({ error, value }) {
  if (error) {
    throw new TickhallError(error);
  }
  return value;
}
