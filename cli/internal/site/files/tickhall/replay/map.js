// The plain view: every entity with a position, from above, with a colour for each class.

/** @import { Moment, Place } from "./source.js" */

const margin = 30;

export class PlainMap {
  /** The entity that has a ring. */
  selected = 0;
  #canvas;
  #nameOf;
  /** @type {Place[]} */
  #places = [];
  /** @type {string[]} */
  #classes = [];
  /** It only grows, so that the picture stays still. */
  #bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{nameOf: (player: number) => string | undefined, onPick: (id: number) => void}} viewer
   */
  constructor(canvas, { nameOf, onPick }) {
    this.#canvas = canvas;
    this.#nameOf = nameOf;
    canvas.onclick = ({ offsetX, offsetY }) => {
      const away = (/** @type {Place} */ place) => Math.hypot(this.#pointOf(place).x - offsetX, this.#pointOf(place).y - offsetY);
      const [nearest] = this.#places.toSorted((a, b) => away(a) - away(b));
      if (nearest) {
        onPick(nearest.id);
      }
    };
  }

  /** @param {Moment} moment */
  show({ places = [] }) {
    this.#places = places;
    const b = this.#bounds;
    for (const { x, z, class: name } of places) {
      Object.assign(b, { left: Math.min(b.left, x), right: Math.max(b.right, x), top: Math.min(b.top, z), bottom: Math.max(b.bottom, z) });
      if (!this.#classes.includes(name)) {
        this.#classes.push(name);
      }
    }
  }

  draw() {
    const canvas = this.#canvas;
    Object.assign(canvas, { width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "13px system-ui";
    pen.strokeStyle = "white";
    /** @type {Set<number>} A player's name goes beside the first of their entities. */
    const named = new Set();
    for (const place of this.#places) {
      const { x, y } = this.#pointOf(place);
      pen.fillStyle = this.#colourOf(place.class);
      pen.beginPath();
      pen.arc(x, y, place.id === this.selected ? 8 : 4, 0, 2 * Math.PI);
      pen.fill();
      if (place.id === this.selected) {
        pen.stroke();
      }
      if (!named.has(place.owner)) {
        named.add(place.owner);
        pen.fillText(this.#nameOf(place.owner) ?? "", x + 10, y + 4);
      }
    }
    for (const [i, name] of this.#classes.entries()) {
      pen.fillStyle = this.#colourOf(name);
      pen.fillText(`● ${name}`, 10, 20 + 18 * i);
    }
  }

  /** @param {string} name */
  #colourOf(name) {
    return `hsl(${200 + 137.5 * this.#classes.indexOf(name)} 85% 68%)`;
  }

  /** @param {Place} place */
  #pointOf({ x, z }) {
    const { left, right, top, bottom } = this.#bounds;
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.min((clientWidth - 2 * margin) / Math.max(right - left, 1), (clientHeight - 2 * margin) / Math.max(bottom - top, 1));
    return { x: clientWidth / 2 + (x - (left + right) / 2) * scale, y: clientHeight / 2 + (z - (top + bottom) / 2) * scale };
  }
}
