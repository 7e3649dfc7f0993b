// The list of entities, and the fields of the one that is chosen.

import { byId, make } from "../dom.js";

/** @import { State } from "./source.js" */

/** More than a person reads. The filter finds the others. */
const maxListed = 500;

export class Inspector {
  selected = 0;
  /** @type {State[]} */
  #states = [];
  #list = byId("entities", HTMLSelectElement);
  #filter = byId("filter", HTMLInputElement);

  constructor() {
    this.#filter.oninput = () => this.show(this.#states);
    this.#list.onchange = () => this.select(Number(this.#list.value));
  }

  /** @param {number} id */
  select(id) {
    this.selected = id;
    this.show(this.#states);
  }

  /** @param {State[]} states */
  show(states) {
    this.#states = states;
    const wanted = this.#filter.value.trim().toLowerCase();
    const found = states.map((state) => ({ id: state.id, label: `${state.class} ${state.id}` })).filter(({ label }) => label.toLowerCase().includes(wanted));
    const listed = found.slice(0, maxListed);
    if (listed.map(({ id }) => id).join() !== [...this.#list.options].map(({ value }) => value).join()) { // so that a click finds its row
      this.#list.replaceChildren(...listed.map(({ id, label }) => new Option(label, String(id))));
    }
    this.selected ||= listed[0]?.id ?? 0;
    if (this.#list.value !== String(this.selected)) {
      this.#list.value = String(this.selected);
    }
    const chosen = states.find(({ id }) => id === this.selected);
    const caption = chosen ? `${chosen.class} ${chosen.id} at tick ${chosen.tick}` : this.selected ? `Entity ${this.selected} is not here.` : "";
    const rows = Object.entries(chosen?.fields ?? {}).map(([name, value]) => make("tr", {}, make("th", {}, name), make("td", {}, JSON.stringify(value))));
    byId("fields").replaceChildren(make("caption", {}, caption), ...rows);
  }
}
