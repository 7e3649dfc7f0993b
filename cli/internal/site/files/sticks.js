// Two sticks and some buttons, from a touch screen or a gamepad, for any game. A page adds them to its keys.

import { make } from "./tickhall/dom.js";

/** @typedef {{x: number, y: number}} Tilt It is at most 1 long. x is to the right, and y is down. */

/** How far a thumb moves for a full tilt, in CSS pixels. */
const reach = 48;
/** A gamepad's stick at rest is seldom at the centre. */
const deadZone = 0.2;
/** Numbers of the standard gamepad layout. */
const start = 9;
const dpadSteps = { 12: -1, 13: 1, 14: -1, 15: 1 };

const gamepads = () => navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];

/** @type {(number: number) => boolean} */
const isPressed = (number) => gamepads().some((pad) => pad.buttons[number]?.pressed);

/** @type {(x: number, y: number) => Tilt} */
function limited(x, y) {
  const length = Math.max(1, Math.hypot(x, y));
  return { x: x / length, y: y / length };
}

/** A stick that appears wherever a thumb lands. */
class Thumb {
  /** @type {Tilt} */
  tilt = { x: 0, y: 0 };
  /** @type {PointerEvent | undefined} */
  #landing;
  #knob = make("i");
  element = make("div", { className: "stick" }, this.#knob);

  /** @param {PointerEvent} event */
  land(event) {
    this.#landing ??= event;
    Object.assign(this.element.style, { left: `${this.#landing.x}px`, top: `${this.#landing.y}px` });
  }

  /** @param {PointerEvent} event */
  follow({ pointerId, type, x, y }) {
    if (pointerId !== this.#landing?.pointerId) {
      return;
    }
    this.tilt = limited((x - this.#landing.x) / reach, (y - this.#landing.y) / reach);
    if (type !== "pointermove") {
      this.tilt = { x: 0, y: 0 };
      this.#landing = undefined;
      this.element.removeAttribute("style");
    }
    this.#knob.style.translate = `${this.tilt.x * reach}px ${this.tilt.y * reach}px`;
  }
}

/** @template {string} Label */
export class Sticks {
  #thumbs = [new Thumb(), new Thumb()];
  #buttons;
  /** @type {Set<Label>} */
  #held = new Set();
  /** @type {Set<Label>} Touched since the page last asked, so that a tap between two ticks still counts. */
  #tapped = new Set();

  /**
   * @param {HTMLElement} surface Its left half is the left stick, and its right half the right one.
   * @param {Record<Label, number>} buttons By label, each with its number on a standard gamepad.
   * @param {{signal?: AbortSignal, right?: boolean}} [options] signal takes it all away. right: false leaves the right stick out.
   */
  constructor(surface, buttons, { signal, right = true } = {}) {
    this.#buttons = buttons;
    const thumbs = this.#thumbs.slice(0, right ? 2 : 1);
    const labels = /** @type {Label[]} */ (Object.keys(buttons));
    const element = make("div", { className: "sticks", hidden: !matchMedia("(pointer: coarse)").matches },
      make("link", { rel: "stylesheet", href: new URL("tickhall/sticks.css", import.meta.url).href }),
      ...thumbs.map((thumb) => thumb.element), make("menu", {}, ...labels.map((label) => this.#button(label))));
    document.body.append(element);
    signal?.addEventListener("abort", () => element.remove());

    surface.style.touchAction = "none";
    surface.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") {
        event.preventDefault(); // or the browser would report a mouse too
        element.hidden = false;
        thumbs.at(event.x < innerWidth / 2 ? 0 : -1)?.land(event);
      }
    }, { signal });
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      surface.addEventListener(type, (event) => thumbs.forEach((thumb) => thumb.follow(event)), { signal });
    }
  }

  /** @param {Label} label */
  #button(label) {
    const release = () => this.#held.delete(label);
    return make("button", {
      tabIndex: -1, onpointerup: release, onpointercancel: release, oncontextmenu: (event) => event.preventDefault(),
      onpointerdown: (event) => {
        event.preventDefault();
        event.stopPropagation(); // or it would also land a stick, where the surface is the whole page
        this.#held.add(label);
        this.#tapped.add(label);
      },
    }, label);
  }

  get left() {
    return this.#tilt(0);
  }

  get right() {
    return this.#tilt(1);
  }

  /**
   * @param {number} stick
   * @returns {Tilt}
   */
  #tilt(stick) {
    const tilts = gamepads().map(({ axes }) => limited(axes[2 * stick] ?? 0, axes[2 * stick + 1] ?? 0));
    return tilts.find(({ x, y }) => Math.hypot(x, y) > deadZone) ?? this.#thumbs[stick].tilt;
  }

  /**
   * Whether a button is down, or has been touched since the last call.
   * @param {Label} label
   */
  held(label) {
    return this.#tapped.delete(label) || this.#held.has(label) || isPressed(this.#buttons[label]);
  }
}

/** Lets a gamepad work the buttons of a page's forms and notices: the directional pad chooses, and Start presses. */
export function steerMenus() {
  /** @type {number[]} */
  let down = [];
  setInterval(() => {
    const before = down;
    down = [start, ...Object.keys(dpadSteps).map(Number)].filter(isPressed);
    for (const pressed of down.filter((number) => !before.includes(number))) {
      const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("form button, .notices button")]);
      const shown = all.filter((button) => button.getClientRects().length > 0);
      const chosen = Math.max(0, shown.findIndex((button) => button === document.activeElement));
      const next = shown.at((chosen + (Reflect.get(dpadSteps, pressed) ?? 0)) % shown.length);
      next?.[pressed === start ? "click" : "focus"]();
    }
  }, 50);
}
