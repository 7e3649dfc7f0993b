// What the page's modules share: the game's types and colours.

import { Vector3 } from "./lib/three.js";

/**
 * @typedef {import("./schema.js").Schema} Schema
 * @typedef {import("./tickhall.js").Frame<Schema>} Frame
 * @typedef {import("./tickhall.js").Match<Schema>} Match
 * @typedef {Frame["entities"]} Entities
 * @typedef {Entities["raider"][number]} Raider
 * @typedef {{X: number, Y: number, Z: number}} Point
 */

/**
 * The client's query "rules".
 * @typedef {{
 *   level: string, isCamp: boolean, squadSize: number, cores: number, timeLimit: number, height: number, eyeHeight: number, headRadius: number, fullHealth: number,
 *   crateSize: number, liftWidth: number, liftHeight: number, exitWidth: number,
 *   weapons: {Pellets: number}[], guards: {Name: string, Health: number, Windup: number}[],
 * }} Rules
 */

export const colours = { core: "#4fe3ff", gem: "#ffc94d", exit: "#6dff9e", danger: "#ff5148", shot: "#ffe9b0" };

/** @param {number} player */
export const colourOf = (player) => ["#58b7ff", "#8be36b", "#ffd75e", "#d79bff"][(player - 1) % 4];

/** @type {(frame: Frame, player: number) => string} */
export const nameOf = (frame, player) => frame.players.find(({ id }) => id === player)?.name ?? "";

/** @param {Frame} frame */
export const selfIn = (frame) => frame.entities.raider.find(({ owner }) => owner === frame.self);

/** @param {Point} point */
export const vector = ({ X, Y, Z }) => new Vector3(X, Y, Z);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Leaves an element alone if it has the text already, which saves a layout on each frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}
