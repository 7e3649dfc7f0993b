// A lane for each kind of event, under the slider.

import { byId, make } from "../dom.js";

/** @import { Outline } from "./source.js" */

const width = 1500;

export class Timeline {
  /** @type {Map<string, HTMLCanvasElement>} */
  #lanes = new Map();
  /** @type {Outline["marks"]} */
  #marks = {};
  #span = { first: 0, length: 1 };
  #viewer;

  /** @param {{now: () => number, stopAt: (tick: number) => void}} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** @param {Outline} outline */
  show({ marks, first_tick: first, last_tick: last }) {
    this.#marks = marks;
    this.#span = { first, length: Math.max(last - first, 1) };
    for (const [name, ticks] of Object.entries(marks)) {
      const pen = /** @type {CanvasRenderingContext2D} */ ((this.#lanes.get(name) ?? this.#addLane(name)).getContext("2d"));
      pen.reset();
      pen.fillStyle = "#62d0ff";
      for (const tick of ticks) {
        pen.fillRect(((tick - first) / this.#span.length) * (width - 3), 0, 3, 1);
      }
    }
  }

  /** @param {string} name */
  #addLane(name) {
    const { now, stopAt } = this.#viewer;
    const next = make("button", { title: "Go to the next" }, name);
    next.onclick = () => stopAt(this.#marks[name].find((tick) => tick > now()) ?? this.#marks[name][0]);
    const lane = make("canvas", { width, height: 1 });
    lane.onclick = ({ offsetX }) => {
      const pointed = this.#span.first + (offsetX / lane.clientWidth) * this.#span.length;
      stopAt(this.#marks[name].reduce((best, tick) => (Math.abs(tick - pointed) < Math.abs(best - pointed) ? tick : best)));
    };
    byId("timeline").append(next, lane);
    this.#lanes.set(name, lane);
    return lane;
  }
}
