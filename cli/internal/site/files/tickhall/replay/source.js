// The viewer's calls to its server, which is package viewer.

/**
 * @typedef {{
 *   parts: {match: string, game: string, version: string}[] | null, first_tick: number, last_tick: number, tick_rate: number,
 *   result: string | null, players: {id: number, name: string}[], marks: Record<string, number[]>, indexed: boolean, failure?: string,
 * }} Outline
 * @typedef {{player: number, everything: boolean, plain: boolean}} View
 * @typedef {{id: number, owner: number, class: string, x: number, z: number}} Place
 * @typedef {{tick: number, payloads?: object[], places?: Place[], absent?: boolean}} Moment
 * @typedef {{tick: number, id: number, class: string, fields: Record<string, unknown>}} State
 */

export class KeyNeeded extends Error {}

export class Source {
  /** The operators' credential, which dev does not ask for. */
  key = "";
  #match;

  /** @param {string} match */
  constructor(match) {
    this.#match = match;
  }

  /** @type {() => Promise<Outline>} */
  outline = () => this.#get("outline");

  /** @type {(tick: number, view: View) => Promise<Moment[]>} */
  clip = (tick, view) => this.#get("clip", { tick, ...view });

  /** @type {(tick: number, view: View) => Promise<State[]>} */
  state = (tick, view) => this.#get("state", { tick, ...view });

  /**
   * @param {string} name
   * @param {Record<string, number | boolean>} [options]
   */
  async #get(name, options = {}) {
    const given = Object.entries(options).filter(([, value]) => value).map(([key, value]) => [key, String(value)]);
    const query = new URLSearchParams([["match", this.#match], ...given]);
    const response = await fetch(`tickhall/replays/${name}?${query}`, { headers: this.key ? { Authorization: `Bearer ${this.key}` } : {} });
    if (!response.ok) {
      throw new (response.status === 401 ? KeyNeeded : Error)(await response.text());
    }
    return response.json();
  }
}
