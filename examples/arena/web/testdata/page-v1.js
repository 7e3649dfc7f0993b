// A page from the time of the first JavaScript layer, which uses each of its names. It must go on working as it is:
// tsc checks it, and a test runs it against dev.

import { NetcodePanel } from "./netcode.js";
import { Game, Lobby, Match, TickhallError, load } from "./tickhall.js";

/** @import { Schema } from "./schema.js" */
/** @import { Entity, Failure, Frame, GameEvent, PlayOptions, Player, Result, Stats, Ticket, Tuning } from "./tickhall.js" */

/** @type {<T>(object: T, ...keys: (keyof T)[]) => void} */
function has(object, ...keys) {
  for (const key of keys.filter((k) => object[k] === undefined)) {
    throw new Error(`${JSON.stringify(object)} lacks ${String(key)}`);
  }
}

/** @type {Game<Schema>} */
const game = await load({ onProgress: (built) => built.toFixed() });
has(game, "name", "version", "dev", "joinInvite");
const lobby = await game.signIn({
  displayName: "Ann", addresses: [location.origin], guestSecret: crypto.randomUUID(), idToken: undefined, accessToken: undefined,
});
has(lobby, "account");

/** @type {PlayOptions} */
const options = {
  queue: "practice", attributes: {}, startNow: true, private: undefined, code: undefined, bots: false, signal: new AbortController().signal,
  accept: () => true, onStatus: (/** @type {Ticket} */ ticket) => has(ticket, "state", "queue"),
};
const match = await lobby.play(options);
has(match, "code", "seatKey", "close");
match.setInput({ Fire: true });
/** @type {Required<Tuning>} */
const tuning = { rtt: 150, jitter: 1, loss: 0.01, prediction: true, interpolation: true, smoothing: true };
match.tune(tuning);
const refused = match.request("SetLoadout", {}).catch((error) => error instanceof TickhallError && error.code === 3);

/** @type {Frame<Schema>} */
let frame = match.update();
/** @type {GameEvent<Schema> | undefined} */
let event;
while (!event || match.stats().rtt < 100) {
  frame = match.update(await new Promise(requestAnimationFrame));
  event ??= frame.events[0];
}
has(frame, "self", "tickRate", "predictedTick", "confirmedTick", "shownTick");
has(event, "name", "source", "value");
/** @type {Player} */
const player = frame.players[0];
has(player, "id", "name", "team", "status", "spectator", "following");
/** @type {Entity<Schema["classes"]["fighter"]>} */
const fighter = frame.entities.fighter[0];
has(fighter, "serial", "id", "owner", "predicted", "global", "internal");
/** @type {Stats} */
const stats = match.stats();
has(stats, "rtt", "loss", "inputLead", "interpolationDelay", "downPerSecond", "upPerSecond", "snapshots", "corrections",
  "mispredictions", "matchId", "address", "epoch", "connected", "reconnects", "handoffs", "recoveries");
stats.mispredictions.forEach((m) => has(m, "tick", "class", "field", "predicted", "confirmed", "inputLate", "othersInput"));

/** @type {{result?: Result, failure?: Failure, gap?: {missedEvents: number, rewound: boolean}}} */
const { result, failure, gap } = frame;
if (result && failure && gap) { // for tsc alone
  has(result, "outcome", "reason");
  has(result.players[0], "player", "team", "rank", "score");
  has(failure, "message", "code");
  await game.joinInvite({ invite: "", displayName: "", spectator: true, signal: options.signal });
}

const panel = new NetcodePanel({ dev: game.dev, switches: { Label: (on) => on } });
document.body.append(panel.element);
panel.update(match);
const pump = setInterval(() => match.update(), 16);
const whole = (await refused) && match.query("rules") && player.name === "Ann" && game instanceof Game && lobby instanceof Lobby && match instanceof Match;
clearInterval(pump);
match.disconnect();
document.title = whole ? "all there" : "something is missing";
