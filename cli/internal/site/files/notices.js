// Tells the player where they stand, for any game. The words come from the SDK, so a page need not guess at a cause.

import { make, messageOf, setText } from "./tickhall/dom.js";
import { TickhallError } from "./tickhall.js";

/** @import { Player, Situation } from "./tickhall.js" */

/** @typedef {Record<string, () => void>} Choices What each button does, by its label. */

const flashTime = 5000;
const away = 3;
const reconnecting = 3;

/**
 * Returns the situation of a player whose page has caught an error.
 * @param {unknown} error
 * @returns {Situation}
 */
export function situationOf(error) {
  if (error instanceof DOMException && error.name === "AbortError") {
    return { kind: "left", message: "You have left.", timeLeftMs: 0 };
  }
  if (error instanceof TickhallError && error.situation) {
    return error.situation;
  }
  const kind = error instanceof TickhallError && error.kind === "unavailable" ? "unreachable" : "refused";
  return { kind, message: messageOf(error).replace(/[^.!?…\n]$/u, "$&."), timeLeftMs: 0 };
}

/**
 * Returns a situation's message, with the time that is left of a wait.
 * @param {Situation} situation
 */
export function textOf({ kind, message, timeLeftMs }) {
  return kind === "reconnecting" ? `${message}\nTrying for ${Math.ceil(timeLeftMs / 1000)} s more.` : message;
}

/**
 * Whether something has gone wrong for the player.
 * @param {Situation} situation
 */
export const isTrouble = ({ kind }) => !["idle", "queued", "joining", "playing", "finished", "left"].includes(kind);

/** A banner over the game. The page adds its element, and calls update on each frame. */
export class Notices {
  #text = make("p", { role: "status" });
  #buttons = make("div");
  #again;
  /** @type {object | undefined} */
  #match;
  /** @type {Map<number, Player>} The other players of the last frame. */
  #others = new Map();
  /** @type {{text: string, until: number, choices?: Choices} | undefined} */
  #news;

  /** @param {{again?: () => void}} [options] again leaves the match and queues for another. */
  constructor({ again } = {}) {
    this.#again = again;
    this.element = make("div", { className: "notices" },
      make("link", { rel: "stylesheet", href: new URL("tickhall/notices.css", import.meta.url).href }), this.#text, this.#buttons);
  }

  /**
   * @param {Situation} situation
   * @param {Choices} [choices]
   */
  show(situation, choices) {
    this.#draw(textOf(situation), choices, isTrouble(situation));
  }

  clear() {
    this.#draw("");
  }

  /**
   * Is for the option keepSeat of play.
   * @param {string} queue
   * @returns {Promise<boolean>}
   */
  askToKeepSeat(queue) {
    return new Promise((answer) => this.#draw(`You still have a seat in a match of “${queue}”.`, {
      "Go back to it": () => answer(true), "Give it up": () => answer(false),
    })).finally(() => this.clear());
  }

  /**
   * Shows a lost connection, a recovery, and other players who go.
   * @param {{situation(): Situation, roomId: string}} match
   * @param {{state: number, self: number, players: Player[], moved?: boolean, gap?: {rewound: boolean}}} frame
   */
  update(match, frame) {
    if (match !== this.#match || frame.moved) {
      this.#match = match;
      this.#others.clear();
      this.#news = undefined;
    }
    if (this.#news && performance.now() > this.#news.until) {
      this.#news = undefined;
    }
    this.#noteDepartures(frame, match.roomId !== "");
    if (frame.gap?.rewound) {
      this.#flash("The server crashed, and another has recovered the match.");
    }
    if (frame.state === reconnecting) {
      this.show(match.situation());
    } else if (this.#news) {
      this.#draw(this.#news.text, this.#news.choices);
    } else {
      this.clear();
    }
  }

  /**
   * @param {{self: number, players: Player[]}} frame
   * @param {boolean} inRoom Where coming and going is no news.
   */
  #noteDepartures({ self, players }, inRoom) {
    const before = this.#others;
    const present = players.filter(({ id, spectator, status }) => id !== self && !spectator && status < away);
    this.#others = new Map(present.map((player) => [player.id, player]));
    if (present.length > 0 && this.#news?.choices) {
      this.#news = undefined;
    }
    for (const { id, name } of inRoom ? [] : before.values()) {
      const status = players.find((player) => player.id === id)?.status;
      if (status === undefined || status === away) {
        this.#flash(`${name} ${status === away ? "has lost the connection" : "has left"}.`);
      }
    }
    if (this.#news && this.#again && before.size > 0 && present.length === 0 && players.every(({ status }) => status <= away)) {
      const choices = { "Find another match": this.#again, Stay: () => (this.#news = undefined) };
      this.#news = { text: `${this.#news.text} You are alone in this match.`, until: Infinity, choices };
    }
  }

  /** @param {string} text */
  #flash(text) {
    this.#news = { text, until: performance.now() + flashTime };
  }

  /**
   * @param {string} text
   * @param {Choices} choices
   */
  #draw(text, choices = {}, trouble = false) {
    setText(this.#text, text);
    this.element.classList.toggle("trouble", trouble);
    // Buttons that are made anew would lose the focus.
    if (this.#buttons.textContent !== Object.keys(choices).join("")) {
      this.#buttons.replaceChildren(...Object.keys(choices).map((label) => make("button", { type: "button" }, label)));
    }
    this.#buttons.onclick = ({ target }) => choices[/** @type {Element} */ (target).textContent ?? ""]?.();
  }
}
