// Everything that the console can do to a fleet, with what it says before and after.

import { byId } from "../dom.js";
import { confirm } from "./confirm.js";
import { banEnd, count } from "./format.js";
import { accountOf, foreign } from "./parts.js";

/** @import { Operator, Process, RunningMatch } from "../operator.js" */
/** @import { Question } from "./confirm.js" */
/** @import { Content } from "./parts.js" */
/** @typedef {{account: string, displayName?: string}} Somebody */

/** @type {Record<string, string>} */
const endings = {
  EFFECT_BY_PROCESS: "has ended",
  EFFECT_FORCED: "was ended by force: its session process did not answer, so the result has no scores",
  EFFECT_BY_ITSELF: "was over before the order took effect",
  EFFECT_CANCELLED: "had not started, so its tickets are cancelled",
};

/**
 * Names are not unique, so an order shows the account too.
 * @param {Somebody} player
 */
const who = ({ account, displayName }) => (displayName ? [foreign(displayName), " (", accountOf(account), ")"] : [accountOf(account)]);

/**
 * Says what the loss of a process means for new matches, and returns how many seats could take its own.
 * @param {Process} process
 * @param {Process[]} fleet
 */
function without(process, fleet) {
  const { name, game, version } = process;
  const others = fleet.filter((p) => p.name !== name && p.game === game && p.version === version && !p.draining && !p.overloaded);
  const free = others.reduce((sum, p) => sum + Math.max(p.capacity - p.load, 0), 0);
  const effect = others.length === 0
    ? `It is the last process that serves ${game} ${version}. Nobody gets a new match until another starts.`
    : `That leaves ${count(others.length, "process", "processes")} for this version of the game, with ${count(free, "free seat")}.`;
  return { free, effect };
}

export class Orders {
  #operator;
  #report;

  /**
   * @param {Operator} operator
   * @param {boolean} dev
   * @param {(outcome: Content[]) => void} report
   */
  constructor(operator, dev, report) {
    this.#operator = operator;
    this.#report = report;
    byId("operator", HTMLInputElement).value = dev ? "dev" : "";
  }

  /**
   * @param {Process} process
   * @param {Process[]} fleet
   */
  drain(process, fleet) {
    const { free, effect } = without(process, fleet);
    const matches = count(process.matches, "match", "matches");
    const fate = free >= process.load
      ? `It hands off its ${matches}, and the players keep their seats.`
      : `There is no room elsewhere for all of its ${matches}. Any that cannot move plays on, and is ended when the drain times out.`;
    const effects = [effect, process.matches === 0 ? "It has no match." : fate, "It then exits. A drain cannot be called off."];
    this.#ask({ verb: "Drain", subject: [process.name], effects }, async () => {
      await this.#operator.drain(process.name);
      return [`${process.name} is draining.`];
    });
  }

  /**
   * @param {Process} process
   * @param {Process[]} fleet
   */
  kill(process, fleet) {
    const effects = [
      without(process, fleet).effect,
      `It stops at once, as in a crash, with ${count(process.matches, "match", "matches")}. A match that has no standby is lost.`,
      "dev starts it again in a moment.",
    ];
    this.#ask({ verb: "Kill", subject: [process.name], effects }, async () => {
      await this.#operator.kill(process.name);
      return [`${process.name} was killed.`];
    });
  }

  /** @param {RunningMatch} match */
  end(match) {
    const players = count(match.players, "player");
    const effects = match.running
      ? [`It ends now for ${players}, who can queue again.`, match.persistent ? "The world is saved, and wakes when somebody joins it." : "No rating changes."]
      : [`It has not started. The tickets of ${players} are cancelled, and it has no result.`];
    this.#ask({ verb: "End", subject: [`match ${match.id}`], effects, asks: ["reason"] }, async (reason) => {
      const { effect } = await this.#operator.end(match.id, reason);
      return [`Match ${match.id} ${endings[effect] ?? "is ending"}.`];
    });
  }

  /**
   * @param {Somebody} player
   * @param {string} matchId Empty for one who is in a queue.
   */
  kick(player, matchId) {
    const loss = matchId ? `They lose their seat in match ${matchId}.` : "Their ticket is cancelled, for their whole party if they have one.";
    this.#ask({ verb: "Kick", subject: who(player), effects: [loss, "They can queue again at once."], asks: ["reason"] }, async (reason) => {
      const kicked = await this.#operator.kick(player.account, reason);
      return [...who(player), ` is out of ${kicked.matchId ? `match ${kicked.matchId}` : "the queue"}.`];
    });
  }

  /** @param {Somebody} player */
  ban(player) {
    const effects = ["They lose any seat, ticket and party.", "They cannot sign in or queue until the ban ends. Their saved data and ratings stay."];
    if (player.account.startsWith("guest:")) {
      effects.push("This is a guest, who can come back as a new one.");
    }
    this.#ask({ verb: "Ban", subject: who(player), effects, asks: ["reason", "length"] }, async (reason, hours) => {
      const ban = { account: player.account, reason, expireTime: hours ? new Date(Date.now() + hours * 3_600_000).toISOString() : undefined };
      await this.#operator.ban(ban);
      return [...who(player), ` is banned until ${banEnd(ban)}.`];
    });
  }

  /** @param {Somebody} player */
  unban(player) {
    this.#ask({ verb: "Unban", subject: who(player), effects: ["They can sign in and queue at once."] }, async () => {
      await this.#operator.unban(player.account);
      return [...who(player), " can play again."];
    });
  }

  /**
   * @param {Omit<Question, "carryOut">} question
   * @param {(reason: string, hours: number) => Promise<Content[]>} order Returns what came of it.
   */
  #ask(question, order) {
    /** @type {Question["carryOut"]} */
    const carryOut = async ({ operator, reason, hours }) => {
      this.#operator.name = operator;
      this.#report(await order(reason, hours));
    };
    confirm({ ...question, carryOut }, (failure) => this.#report([failure]));
  }
}
