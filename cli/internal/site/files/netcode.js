// A panel that makes any game's netcode visible. The page adds its element, and calls update on each frame.

import { make, messageOf, setText } from "./tickhall/dom.js";
import { Operator } from "./tickhall/operator.js";

/** @import { Stats, Tuning } from "./tickhall.js" */

const sampleEvery = 100;
const samplesShown = 150;

/** One line of the graph. */
class Trace {
  /** @type {number[]} */
  #samples = [];
  #value = make("b");
  #canvas = make("canvas");

  /**
   * @param {string} label
   * @param {string} colour
   * @param {number} floor The least that the graph's top stands for.
   */
  constructor(label, colour, floor) {
    this.colour = this.#value.style.color = colour;
    this.floor = floor;
    this.element = make("div", {}, make("div", { className: "trace" }, label, this.#value), this.#canvas);
  }

  /**
   * @param {number} sample
   * @param {string} text
   */
  add(sample, text) {
    this.#samples = [...this.#samples.slice(1 - samplesShown), sample];
    setText(this.#value, text);
    const width = (this.#canvas.width = this.#canvas.clientWidth * devicePixelRatio);
    const height = (this.#canvas.height = this.#canvas.clientHeight * devicePixelRatio);
    const pen = this.#canvas.getContext("2d");
    if (!pen || width === 0) {
      return;
    }
    const top = 1.15 * Math.max(this.floor, ...this.#samples);
    const x = (/** @type {number} */ i) => (width * (i + samplesShown - this.#samples.length)) / (samplesShown - 1);
    this.#samples.forEach((value, i) => pen.lineTo(x(i), height * (0.95 - (0.95 * value) / top)));
    pen.strokeStyle = pen.fillStyle = this.colour;
    pen.lineWidth = height / 18;
    pen.stroke();
    pen.lineTo(width, height);
    pen.lineTo(x(0), height);
    pen.globalAlpha = 0.2;
    pen.fill();
  }
}

export class NetcodePanel {
  /** @type {Required<Tuning>} */
  #tuning = { rtt: 0, jitter: 0, loss: 0, prediction: true, interpolation: true, smoothing: true };
  /** @type {object | undefined} The match that has the present tuning. */
  #tuned;
  /** @type {Stats | undefined} */
  #stats;
  #sampledAt = -Infinity;

  #rtt = new Trace("Round trip", "#62d0ff", 100);
  #bytes = new Trace("Bytes a second", "#5fe0a8", 2000);
  #lead = new Trace("Input lead", "#c9a6ff", 100);
  #corrections = new Trace("Corrections", "#ffc65c", 2);
  #headline = make("span");
  #causes = make("ol");
  #server = make("p");
  #outcome = make("p", { role: "status" });

  /**
   * @param {object} [options]
   * @param {boolean} [options.dev] Adds buttons that drain and kill the match's session process.
   * @param {Record<string, (on: boolean) => void>} [options.switches] The game's own, by label. They start off.
   */
  constructor({ dev = false, switches = {} } = {}) {
    const heading = (/** @type {string} */ text) => make("h3", {}, text);
    const technique = (/** @type {string} */ label, /** @type {keyof Tuning} */ name) => toggle(label, true, (on) => this.#tune(name, on));
    this.element = make("details", { className: "netcode", open: !matchMedia("(pointer: coarse)").matches },
      make("link", { rel: "stylesheet", href: new URL("tickhall/netcode.css", import.meta.url).href }),
      make("summary", {}, "Netcode", this.#headline),
      heading("Make the network worse"),
      slider("Latency", 500, " ms", (ms) => this.#tune("rtt", ms)),
      slider("Jitter", 100, " ms", (ms) => this.#tune("jitter", ms)),
      slider("Loss", 40, "%", (percent) => this.#tune("loss", percent / 100)),
      heading("Techniques"),
      make("div", { className: "switches" },
        technique("Prediction", "prediction"), technique("Interpolation", "interpolation"), technique("Smoothing", "smoothing"),
        ...Object.entries(switches).map(([label, change]) => toggle(label, false, change))),
      heading("The last 15 seconds"),
      this.#rtt.element, this.#bytes.element, this.#lead.element, this.#corrections.element,
      heading("Mispredictions by field"), this.#causes,
      heading("Session process"), this.#server, dev ? this.#buttons() : "", this.#outcome);
    // The keys are the panel's while it has the focus, which it gives back at Esc and after a click.
    const giveBack = () => /** @type {HTMLElement | null} */ (this.element.querySelector(":focus"))?.blur();
    this.element.onpointerup = () => setTimeout(giveBack);
    this.element.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape") {
        giveBack();
      }
    };
  }

  /** Opens the panel and gives it the keyboard. */
  focus() {
    this.element.open = true;
    this.element.querySelector("summary")?.focus();
  }

  /** @param {{stats(): Stats, tune(tuning: Tuning): void}} match */
  update(match) {
    if (this.#tuned !== match) {
      this.#tuned = match;
      match.tune(this.#tuning);
    }
    const now = performance.now();
    if (now - this.#sampledAt >= sampleEvery) {
      this.#sampledAt = now;
      this.#show(match.stats());
    }
  }

  /**
   * @param {keyof Tuning} name
   * @param {number | boolean} value
   */
  #tune(name, value) {
    this.#tuning = { ...this.#tuning, [name]: value };
    this.#tuned = undefined;
  }

  /** @param {Stats} s */
  #show(s) {
    const rtt = `${s.rtt.toFixed(0)} ms`;
    setText(this.#headline, `${rtt} · ${(100 * s.loss).toFixed(0)}% lost`);
    this.#rtt.add(s.rtt, rtt);
    this.#bytes.add(s.downPerSecond, `${s.downPerSecond.toFixed(0)} ↓  ${s.upPerSecond.toFixed(0)} ↑`);
    this.#lead.add(s.inputLead, `${s.inputLead.toFixed(0)} ms`);
    this.#corrections.add(Math.max(0, s.corrections - (this.#stats?.corrections ?? 0)), `${s.corrections} in ${s.snapshots} snapshots`);
    const causes = Map.groupBy(s.mispredictions, (m) => `${m.class} ${m.field}`);
    this.#causes.replaceChildren(...[...causes].sort(([, a], [, b]) => b.length - a.length).slice(0, 4).map(([cause, all]) => {
      const late = all.filter((m) => m.inputLate).length;
      const title = `Last predicted as ${all.at(-1)?.predicted}, and confirmed as ${all.at(-1)?.confirmed}. ${late} came just after a late input.`;
      return make("li", { title }, make("span", {}, cause), make("b", {}, late ? `${all.length} (${late} late)` : String(all.length)));
    }));
    setText(this.#server, `${s.connected ? `${s.address}, over ${s.transport === "quic" ? "QUIC" : "WebSocket"}` : "Reconnecting…"}\nHand-offs: ${s.handoffs}. Recoveries: ${s.recoveries}.`);
    this.#stats = s;
  }

  #buttons() {
    const operator = new Operator();
    /** @type {(label: string, act: "drain" | "kill") => HTMLElement} */
    const button = (label, act) => make("button", {
      onclick: async () => {
        try {
          const { matches } = await operator.status();
          await operator[act](matches.find((m) => m.id === this.#stats?.matchId)?.process ?? "");
          setText(this.#outcome, "");
        } catch (error) {
          setText(this.#outcome, messageOf(error));
        }
      },
    }, label);
    return make("div", { className: "buttons" },
      button("Drain it", "drain"), button("Kill it", "kill"), make("a", { href: "/fleet", target: "_blank" }, "Fleet ↗"));
  }
}

/** @type {(label: string, max: number, unit: string, change: (value: number) => void) => HTMLElement} */
function slider(label, max, unit, change) {
  const shown = make("output", {}, `0${unit}`);
  const input = make("input", { type: "range", name: label.toLowerCase(), max: String(max), value: "0" });
  input.oninput = () => {
    setText(shown, input.value + unit);
    change(input.valueAsNumber);
  };
  return make("label", { className: "slider" }, label, input, shown);
}

/** @type {(label: string, checked: boolean, change: (on: boolean) => void) => HTMLElement} */
function toggle(label, checked, change) {
  const input = make("input", { type: "checkbox", name: label.toLowerCase(), checked });
  input.onchange = () => change(input.checked);
  return make("label", {}, input, label);
}
