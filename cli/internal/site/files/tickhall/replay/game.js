// Has the game's own page draw a replay. The page runs in a frame, and its tickhall.js is given a stand-in for the Go half.
// Signing in and joining then succeed at once, and each frame is of the tick that the viewer shows.

/** @import { GoGame } from "../../tickhall.js" */
/** @import { Moment } from "./source.js" */

/** @typedef {GoGame & Record<"feed" | "replayed" | "aboutReplay", (...args: unknown[]) => string>} Go */

/** The calls that seat a player, and those that are answered at once. Any other needs a lobby or a server. */
const joins = ["play", "rejoin", "followTicket", "spectate", "createPrivateMatch", "joinPrivateMatch", "joinInvite", "joinAssignment"];
const immediate = ["configure", "setting", "stats", "bandwidth", "situation", "tune", "follow", "leave", "disconnect", "cancel"];

/** @param {string} json What a function of the Go half returns. */
function valueOf(json) {
  const [failure, value] = JSON.parse(json);
  if (failure) {
    throw new Error(failure.message);
  }
  return value;
}

export class GamePage {
  /** Whether the page has asked for a match. */
  joined = false;
  /** @type {Go | undefined} */
  #go;
  #tick = 0;
  /** @type {PromiseWithResolvers<void>} A page may ask about its match as soon as it has joined. */
  #fed = Promise.withResolvers();

  /**
   * @param {HTMLIFrameElement} frame
   * @param {() => void} onLoad Is called each time that the page's client has started, and has yet to be shown anything.
   */
  constructor(frame, onLoad) {
    const tickhallStandIn = (/** @type {Go} */ go) => {
      this.#go = go;
      this.#fed = Promise.withResolvers();
      this.joined = false;
      onLoad();
      return this.#standIn(go);
    };
    Object.assign(frame, { tickhallStandIn, src: "./" });
  }

  /**
   * @param {Moment} moment
   * @param {boolean} heard
   */
  show({ tick, payloads }, heard) {
    if (this.#go && payloads) {
      valueOf(this.#go.feed(JSON.stringify(payloads), heard));
      this.#tick = tick;
      this.#fed.resolve();
    }
  }

  /**
   * @param {Go} go
   * @returns {GoGame}
   */
  #standIn(go) {
    /** @type {Map<unknown, (json: string) => void>} */
    const listeners = new Map();
    return {
      ...go,
      open(deliver, signedIn) {
        const answer = go.open(deliver, signedIn);
        listeners.set(valueOf(answer), /** @type {(json: string) => void} */ (deliver));
        return answer;
      },
      update: () => go.replayed(this.#tick),
      call: (client, id, name, args) => {
        if (immediate.includes(String(name))) {
          return JSON.stringify([null, { value: valueOf(go.aboutReplay(name, args)) }]);
        }
        void this.#answer(String(name)).then((answer) => listeners.get(client)?.(JSON.stringify({ id, ...answer })));
        return JSON.stringify([null, { pending: true }]);
      },
    };
  }

  /** @param {string} name */
  async #answer(name) {
    if (name === "signIn") {
      return { value: { account: "replay" } };
    }
    if (!joins.includes(name)) {
      return { error: { message: "this is a replay", code: 9 } };
    }
    this.joined = true;
    await this.#fed.promise;
    return { value: { code: "", roomId: "", seatKey: "", role: "" } };
  }
}
