import { Sticks } from "./sticks.js";

/** @import { Schema } from "./game.js" */
/** @import { View } from "./view.js" */

/** Keys go by position, so the same fingers work on any layout. */
const bindings = {
  up: ["KeyW", "ArrowUp"], down: ["KeyS", "ArrowDown"], left: ["KeyA", "ArrowLeft"], right: ["KeyD", "ArrowRight"],
  fire: ["Mouse0"], dash: ["Space", "ShiftLeft", "Mouse2"], reload: ["KeyR"], mark: ["KeyE"],
};
const firingTilt = 0.7;
const bound = new Set(Object.values(bindings).flat());

/**
 * Whether a key is for the chat, the menu or the browser.
 * @param {KeyboardEvent} event
 */
export function isElsewhere({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("form:not([hidden]), .notices") !== null);
}

/** Controls turns the keyboard, the mouse, a touch screen and a gamepad into the game's input. The right stick aims and fires. */
export class Controls {
  #view;
  #held = new Set();
  /** Pressed since the last tick, so that a tap between two ticks still counts. */
  #tapped = new Set();
  /** @type {{x: number, y: number} | undefined} It is unset from when a stick aims until the mouse moves. */
  #pointer = { x: innerWidth, y: innerHeight / 2 };
  #aim = 0;
  #sticks;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(view, signal) {
    this.#view = view;
    this.#sticks = new Sticks(view.canvas, { Mark: 3, Reload: 2, Dash: 0 }, { signal });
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
    const { left, right } = this.#sticks;
    const tilt = Math.hypot(right.x, right.y);
    if (tilt > 0) {
      this.#pointer = undefined;
      this.#aim = Math.atan2(right.y, right.x);
    }
    const input = {
      Move: { X: Number(on("right")) - Number(on("left")) || left.x, Y: Number(on("down")) - Number(on("up")) || left.y },
      Aim: this.#pointer ? this.#view.angleTo(this.#pointer) : this.#aim,
      Fire: on("fire") || tilt > firingTilt,
      Dash: on("dash") || this.#sticks.held("Dash"),
      Reload: on("reload") || this.#sticks.held("Reload"),
      Mark: on("mark") || this.#sticks.held("Mark"),
    };
    this.#tapped.clear();
    return input;
  }
}
