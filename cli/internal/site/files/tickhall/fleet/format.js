// Figures as people read them.

/** Stands for a figure that a match has yet to report, after its start or a move. */
export const unknown = "?";

/** @param {number} n */
export const number = (n) => n.toLocaleString("en");

/** @type {(n: number, one: string, many?: string) => string} */
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

/** @param {number} seconds */
export function span(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  if (whole < 60) {
    return `${whole} s`;
  }
  return whole < 3600 ? `${Math.floor(whole / 60)} min ${whole % 60} s` : `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

/** @param {string} [duration] */
export const secondsOf = (duration) => parseFloat(duration ?? "0");

/** @param {string} time */
export const secondsSince = (time) => (Date.now() - Date.parse(time)) / 1000;

/** @param {string} [duration] */
export const milliseconds = (duration) => (duration ? `${(1000 * secondsOf(duration)).toFixed(2)} ms` : unknown);

/** @param {string} time */
export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} outcome */
export const outcomeName = (outcome) => outcome.replace("OUTCOME_", "").toLowerCase();

/** @param {{before: number, after: number}} [change] */
export const ratingChange = (change) => (change ? `${change.before} → ${change.after}` : "–");

/** @param {{expireTime?: string}} ban */
export const banEnd = (ban) => (ban.expireTime ? moment(ban.expireTime) : "further notice");
