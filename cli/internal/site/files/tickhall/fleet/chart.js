import { make } from "../dom.js";
import { span } from "./format.js";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  return element;
}

/**
 * A small line chart from zero. Its caption has the figures, so nothing depends on seeing the lines.
 * @param {[name: string, values: number[]][]} series One or two, oldest value first. The second is dashed.
 * @param {number} seconds How far back they reach.
 * @param {(value: number) => string} format
 */
export function chart(series, seconds, format) {
  const peak = Math.max(0, ...series.flatMap(([, values]) => values));
  const plot = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  const caption = make("figcaption");
  for (const [i, [name, values]] of series.entries()) {
    const points = values.map((value, at) => `${((100 * at) / (values.length - 1 || 1)).toFixed(1)},${(100 - (95 * value) / (peak || 1)).toFixed(1)}`);
    plot.append(shape("polyline", { points: points.join(" ") }));
    const now = values.at(-1);
    caption.append(i === 0 ? `${name} ` : ` · ${name} (dashed) `, make("b", {}, now === undefined ? "not known yet" : format(now)));
  }
  const axis = make("small", {}, make("span", {}, `${span(seconds)} ago`), make("span", {}, `peak ${format(peak)}`), make("span", {}, "now"));
  return make("figure", {}, caption, plot, axis);
}
