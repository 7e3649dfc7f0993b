/** @import { Schema } from "./game.js" */
/** @import { View } from "./view.js" */

/** Keys go by position, so the same fingers work on any layout. */
const bindings = {
  up: ["KeyW", "ArrowUp"], down: ["KeyS", "ArrowDown"], left: ["KeyA", "ArrowLeft"], right: ["KeyD", "ArrowRight"],
  fire: ["Mouse0"], dash: ["Space", "ShiftLeft", "Mouse2"], reload: ["KeyR"], mark: ["KeyE"],
};
const bound = new Set(Object.values(bindings).flat());

/**
 * Whether a key is for the chat, the menu or the browser.
 * @param {KeyboardEvent} event
 */
export function isElsewhere({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("form:not([hidden])") !== null);
}

/** Controls turns the keyboard and the mouse into the game's input. */
export class Controls {
  #view;
  #held = new Set();
  /** Pressed since the last tick, so that a tap between two ticks still counts. */
  #tapped = new Set();
  #pointer = { x: innerWidth, y: innerHeight / 2 };

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(view, signal) {
    this.#view = view;
    const press = (/** @type {string} */ code) => [this.#held, this.#tapped].forEach((keys) => keys.add(code));
    addEventListener("keydown", (event) => {
      if (bound.has(event.code) && !isElsewhere(event)) {
        event.preventDefault();
        press(event.code);
      }
    }, { signal });
    addEventListener("keyup", (event) => {
      if (this.#held.delete(event.code)) {
        event.preventDefault(); // or Space would also press the button that was clicked last
      }
    }, { signal });
    view.canvas.addEventListener("mousedown", ({ button }) => press(`Mouse${button}`), { signal });
    view.canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    addEventListener("mouseup", ({ button }) => this.#held.delete(`Mouse${button}`), { signal });
    addEventListener("mousemove", ({ x, y }) => (this.#pointer = { x, y }), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
  }

  /** @returns {Schema["input"]} */
  read() {
    const on = (/** @type {keyof typeof bindings} */ action) => bindings[action].some((code) => this.#held.has(code) || this.#tapped.has(code));
    const input = {
      Move: { X: Number(on("right")) - Number(on("left")), Y: Number(on("down")) - Number(on("up")) },
      Aim: this.#view.angleTo(this.#pointer),
      Fire: on("fire"), Dash: on("dash"), Reload: on("reload"), Mark: on("mark"),
    };
    this.#tapped.clear();
    return input;
  }
}
