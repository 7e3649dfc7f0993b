// What the page's modules share: the game's types, and the names and colours of its teams and weapons.

/**
 * @typedef {import("./schema.js").Schema} Schema
 * @typedef {import("./tickhall.js").Frame<Schema>} Frame
 * @typedef {import("./tickhall.js").Match<Schema>} Match
 * @typedef {Frame["entities"]["fighter"][number]} Fighter
 * @typedef {{X: number, Y: number}} Point
 * @typedef {{Magazine: number, Interval: number, Reload: number, Range: number, Splash: number}} Spec
 * @typedef {{rows: string[], tileSize: number, radius: number, rechargeTime: number, lineBytes: number, weapons: Spec[]}} Rules The query "rules".
 */

/** The third is the turrets'. */
export const teamColours = ["#62d0ff", "#ffa04d", "#ff6b8b"];
export const teamNames = ["Circles", "Diamonds"];
export const weaponNames = ["", "Rifle", "Railgun", "Launcher", "Cannon"];
export const loadouts = /** @type {const} */ (["LOADOUT_UNSPECIFIED", "LOADOUT_RIFLE", "LOADOUT_RAILGUN", "LOADOUT_LAUNCHER"]);
export const railgun = 2;

/** @type {(frame: Frame, player: number) => Fighter | undefined} */
export const fighterOf = (frame, player) => frame.entities.fighter.find((f) => f.owner === player);

/** @type {(frame: Frame, id: number) => import("./tickhall.js").Player | undefined} */
export const playerOf = (frame, id) => frame.players.find((p) => p.id === id);

/** @type {(rotation: {Y: number, W: number}) => number} */
export const yawOf = ({ Y, W }) => 2 * Math.atan2(Y, W);
