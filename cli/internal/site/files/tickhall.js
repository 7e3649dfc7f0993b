// The JavaScript layer of a Tickhall client. It loads the game's WebAssembly, which does the netcode, and hands the
// page plain objects. It knows no game: the type parameter S is what the command "web types" prints.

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
 * @typedef {{outcome: string, reason: string, players: {player: number, team: number, rank: number, score: string}[]}} Result
 * @typedef {{message: string, code: number}} Failure
 */

/**
 * @template {Schema} S
 * @typedef {object} Frame
 * @property {number} self This page's player.
 * @property {number} tickRate
 * @property {number} predictedTick
 * @property {number} confirmedTick
 * @property {number} shownTick
 * @property {Player[]} players
 * @property {{[K in keyof S["classes"]]: Entity<S["classes"][K]>[]}} entities By class.
 * @property {GameEvent<S>[]} events Each comes once, in the frame that shows its tick.
 * @property {{missedEvents: number, rewound: boolean}} [gap] Set if something was lost before this frame.
 * @property {Result} [result] Set once the match is over.
 * @property {Failure} [failure] Set once the seat is lost.
 */

/**
 * Times are in milliseconds, and mispredictions are the causes of the last 64 corrections.
 * @typedef {{
 *   rtt: number, loss: number, inputLead: number, interpolationDelay: number, downPerSecond: number, upPerSecond: number,
 *   snapshots: number, corrections: number,
 *   mispredictions: {
 *     tick: number, class: string, field: string, predicted: string, confirmed: string, inputLate: boolean, othersInput: boolean,
 *   }[],
 *   matchId: string, address: string, epoch: number, connected: boolean, reconnects: number, handoffs: number, recoveries: number,
 * }} Stats
 */

/**
 * rtt is added to the round trip. It and jitter are in milliseconds, and loss is from 0 to 1. What is left out is as normal.
 * @typedef {{rtt?: number, jitter?: number, loss?: number, prediction?: boolean, interpolation?: boolean, smoothing?: boolean}} Tuning
 */

/**
 * A tickhall.v1.Ticket in its JSON form.
 * @typedef {{state: string, queue: string, wait?: {reason: string, message: string, estimate?: string}}} Ticket
 */

/**
 * @typedef {object} PlayOptions
 * @property {string} [queue]
 * @property {Record<string, string>} [attributes]
 * @property {boolean} [startNow]
 * @property {Record<string, string>} [private] Starts a private match with these settings.
 * @property {string} [code] Joins a private match.
 * @property {boolean} [bots] In dev, has bots take the seats that nobody is waiting for.
 * @property {(ticket: Ticket) => void} [onStatus] Hears why the player is waiting, about once a second.
 * @property {() => boolean | Promise<boolean>} [accept] Answers a queue's accept step. The default accepts.
 * @property {AbortSignal} [signal] Leaves the queue.
 */

/**
 * The Go half, in package clientsdk/web.
 * @typedef {(options: string, hooks: object, done: (failure: string, value: never) => void) => () => void} GoAsync
 * @typedef {Record<"update" | "request" | "query" | "stats" | "tune" | "close" | "disconnect", (...args: unknown[]) => string>} GoMatch
 * @typedef {{name: string, version: string, signIn: GoAsync, joinInvite: GoAsync}} GoGame
 */

/** A refusal by the lobby or the game, whose code is gRPC's, or another failure, whose code is 0. */
export class TickhallError extends Error {
  /** @param {Failure} failure */
  constructor({ message, code }) {
    super(message);
    this.name = "TickhallError";
    this.code = code;
  }
}

/**
 * Loads the game's client from beside this file. While dev builds it, onProgress hears a fraction from 0 to 1.
 * @template {Schema} S
 * @param {{onProgress?: (built: number) => void}} [options]
 * @returns {Promise<Game<S>>}
 */
export async function load({ onProgress } = {}) {
  if (!globalThis.WebTransport) {
    throw new Error(isSecureContext
      ? "This browser has no WebTransport, which the game needs. Open it in a current Chrome, Edge or Firefox."
      : "A browser offers WebTransport only to a secure page. Open the game over https, or on localhost.");
  }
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
  return new Game(started, response.headers.has("Tickhall-Dev"));
}

/** @template {Schema} S */
export class Game {
  #go;

  /**
   * @param {GoGame} go
   * @param {boolean} dev
   */
  constructor(go, dev) {
    this.#go = go;
    this.name = go.name;
    this.version = go.version;
    /** Whether the page comes from the command dev. */
    this.dev = dev;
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
    const hooks = {
      idToken: idToken && (async () => idToken()),
      accessToken: accessToken && (async () => JSON.stringify(await accessToken())),
    };
    return new Lobby(await start(this.#go.signIn, { displayName, addresses, guestSecret }, hooks), this.dev);
  }

  /**
   * Joins a host, with no lobby.
   * @param {{invite: string, displayName?: string, spectator?: boolean, signal?: AbortSignal}} invitee
   * @returns {Promise<Match<S>>}
   */
  async joinInvite(invitee) {
    return new Match(await start(this.#go.joinInvite, invitee, {}, invitee.signal));
  }
}

const secretKey = "tickhall.guest";
const playingKey = "tickhall.playing";

function tabSecret() {
  const secret = sessionStorage.getItem(secretKey) ?? crypto.randomUUID();
  sessionStorage.setItem(secretKey, secret);
  return secret;
}

/** @template {Schema} S */
export class Lobby {
  #play;
  #dev;

  /**
   * @param {{account: string, play: GoAsync}} go
   * @param {boolean} dev
   */
  constructor(go, dev) {
    this.#play = go.play;
    this.#dev = dev;
    this.account = go.account;
  }

  /**
   * Queues, and joins the match that comes of it. After a reload, it goes back to the seat that the tab had.
   * @param {PlayOptions} [options]
   * @returns {Promise<Match<S>>}
   */
  async play(options = {}) {
    let wantsBots = this.#dev && options.bots;
    const hooks = {
      accept: async () => options.accept?.() ?? true,
      /** @param {string} json */
      onStatus(json) {
        /** @type {Ticket} */
        const ticket = JSON.parse(json);
        if (wantsBots && ticket.wait?.reason === "WAIT_REASON_TOO_FEW_PLAYERS") {
          wantsBots = false;
          const body = JSON.stringify({ queue: ticket.queue, attributes: options.attributes });
          fetch("/dev/bots", { method: "POST", body }).catch(reportError);
        }
        queueMicrotask(() => options.onStatus?.(ticket)); // an exception must not unwind through Go
      },
    };
    const resume = sessionStorage.getItem(playingKey) !== null;
    sessionStorage.setItem(playingKey, "");
    try {
      return new Match(await start(this.#play, { ...options, resume }, hooks, options.signal));
    } catch (error) {
      sessionStorage.removeItem(playingKey);
      throw error;
    }
  }
}

/** @template {Schema} S */
export class Match {
  /** @type {GoMatch | undefined} */
  #go;
  /** @type {() => Partial<S["input"]>} */
  #input = () => ({});
  /** @type {number | undefined} */
  #lastFrame;

  /** @param {GoMatch & {code: string, seatKey: string}} go */
  constructor(go) {
    this.#go = go;
    /** What others need to join a private match. */
    this.code = go.code;
    /** The bearer token with which a gRPC client calls the game as this player. */
    this.seatKey = go.seatKey;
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
    return this.#call("update", elapsed, () => {
      try {
        return JSON.stringify(this.#input() ?? {});
      } catch (error) {
        reportError(error); // it must not unwind through Go
        return "{}";
      }
    });
  }

  /**
   * Calls one of the game's methods, with messages in their JSON form. A later update settles the promise.
   * @template {keyof S["methods"] & string} M
   * @param {M} method
   * @param {S["methods"][M]["request"]} request
   * @returns {Promise<S["methods"][M]["response"]>}
   */
  request(method, request) {
    return new Promise((resolve, reject) => {
      this.#call("request", method, JSON.stringify(request ?? {}), settle((json) => resolve(JSON.parse(json)), reject));
    });
  }

  /**
   * Asks one of the queries that the game gave to web.Run.
   * @param {string} name
   * @returns {unknown}
   */
  query(name) {
    return this.#call("query", name);
  }

  /** @returns {Stats} */
  stats() {
    return this.#call("stats");
  }

  /**
   * Makes the network worse or turns techniques off, to feel what each does.
   * @param {Tuning} tuning
   */
  tune(tuning) {
    this.#call("tune", JSON.stringify(tuning));
  }

  /** Gives the seat up for good, so that the player can queue again. */
  close() {
    if (this.#go) {
      sessionStorage.removeItem(playingKey);
    }
    this.#end("close");
  }

  /** Leaves the seat waiting for the match's grace period. The next play goes back to it. */
  disconnect() {
    this.#end("disconnect");
  }

  /** @param {"close" | "disconnect"} how */
  #end(how) {
    if (this.#go) {
      this.#call(how);
      this.#go = undefined;
    }
  }

  /**
   * @param {keyof GoMatch} method
   * @param {unknown[]} args
   */
  #call(method, ...args) {
    if (!this.#go) {
      throw new Error("The match is closed.");
    }
    const [failure, value] = JSON.parse(this.#go[method](...args));
    if (failure) {
      throw new TickhallError(failure);
    }
    return value;
  }
}

/**
 * Returns the callback through which Go ends some work.
 * @param {(value: never) => void} resolve
 * @param {(error: Error) => void} reject
 * @returns {(failure: string, value: never) => void}
 */
function settle(resolve, reject) {
  return (failure, value) => (failure === "null" ? resolve(value) : reject(new TickhallError(JSON.parse(failure))));
}

/**
 * @param {GoAsync} work
 * @param {object} options
 * @param {object} hooks
 * @param {AbortSignal} [signal]
 * @returns {Promise<never>}
 */
async function start(work, options, hooks, signal) {
  signal?.throwIfAborted();
  let cancel = () => {};
  try {
    return await new Promise((resolve, reject) => {
      cancel = work(JSON.stringify(options), hooks, settle(resolve, reject));
      signal?.addEventListener("abort", cancel);
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}
