// Keeps the ticks around the one that is shown, and plays them to a screen.

/** @import { Moment, Source, View } from "./source.js" */

/**
 * A screen is shown each moment of a clip in order, from its first. heard is false for those that a seek passes over.
 * @typedef {{show(moment: Moment, heard: boolean): void}} Screen
 */

/** A jump of more ticks than this is a seek. */
const longestStride = 60;

export class Reel {
  #source;
  #view;
  #screen;
  /** @type {Moment[]} */
  #clip = [];
  /** How many of the clip's moments the screen has been shown. */
  #shown = 0;
  /** @type {{from: number, clip: Promise<Moment[]>} | undefined} It begins with the tick that this clip ends with. */
  #next;

  /**
   * @param {Source} source
   * @param {View} view
   * @param {Screen} screen
   */
  constructor(source, view, screen) {
    this.#source = source;
    this.#view = view;
    this.#screen = screen;
  }

  /** @returns {Moment | undefined} */
  get moment() {
    return this.#clip[this.#shown - 1];
  }

  /**
   * Shows a tick, or the first after it that the replay has. Wait for one call before the next.
   * @param {number} tick
   * @param {number} lastTick
   */
  async show(tick, lastTick) {
    const now = this.moment?.tick ?? -Infinity;
    const heard = tick >= now && tick - now <= longestStride;
    while (heard && this.#end < tick) {
      const from = this.#end;
      this.#playTo(from, true);
      this.#load(await (this.#next?.from === from ? this.#next.clip : this.#source.clip(from, this.#view)));
      if (this.#end <= from) {
        break;
      }
    }
    if (!heard) {
      this.#load(tick >= this.#clip[0]?.tick && tick <= this.#end ? this.#clip : await this.#source.clip(tick, this.#view));
    }
    this.#playTo(tick, heard);
    if (heard && this.#end < lastTick && this.#next?.from !== this.#end) {
      this.#next = { from: this.#end, clip: this.#source.clip(this.#end, this.#view) };
      this.#next.clip.catch(() => (this.#next = undefined)); // it is asked for again when it is due
    }
  }

  get #end() {
    return this.#clip.at(-1)?.tick ?? 0;
  }

  /** @param {Moment[]} clip */
  #load(clip) {
    this.#clip = clip;
    this.#shown = 0;
  }

  /**
   * @param {number} tick
   * @param {boolean} heard
   */
  #playTo(tick, heard) {
    while (this.#shown < this.#clip.length && (this.moment?.tick ?? -Infinity) < tick) {
      this.#screen.show(this.#clip[this.#shown++], heard);
    }
  }
}
