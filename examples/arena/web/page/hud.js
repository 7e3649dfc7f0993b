import { isElsewhere } from "./controls.js";
import { byId, make, messageOf, setText } from "./dom.js";
import { fighterOf, loadouts, playerOf, teamNames, weaponNames } from "./game.js";

/** @import { Fighter, Frame, Match, Rules } from "./game.js" */

const linesShown = 5;
const away = 3;

/** Hud is everything around the canvas: the figures, the feeds, the scoreboard and the player's requests. */
export class Hud {
  #rules;
  #scoresWanted = false;
  #flash = { text: "", until: 0 };

  /**
   * @param {Match} match
   * @param {Rules} rules
   * @param {AbortSignal} signal
   */
  constructor(match, rules, signal) {
    this.#rules = rules;
    byId("hud").hidden = false;
    byId("feed").replaceChildren();
    byId("lines").replaceChildren();
    signal.addEventListener("abort", () => (byId("hud").hidden = true));

    const refused = (/** @type {unknown} */ error) => this.#say(messageOf(error));
    for (const weapon of [1, 2, 3]) {
      byId(`loadout-${weapon}`).addEventListener("click", () => match.request("SetLoadout", { loadout: loadouts[weapon] }).catch(refused), { signal });
    }
    const line = byId("line", HTMLInputElement);
    // The limit is in bytes, and maxlength counts characters.
    const trim = () => (line.value = line.value.slice(0, new TextEncoder().encodeInto(line.value, new Uint8Array(rules.lineBytes)).read));
    line.addEventListener("input", (event) => new Blob([line.value]).size > rules.lineBytes && !Reflect.get(event, "isComposing") && trim(), { signal });
    line.addEventListener("compositionend", trim, { signal });
    line.addEventListener("blur", () => (byId("say").hidden = true), { signal });
    line.addEventListener("keydown", (event) => {
      if (event.code === "Escape") {
        event.stopPropagation(); // it closes the chat, and does not open the menu
        line.blur();
      }
    }, { signal });
    byId("say").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = line.value;
      if (text.trim()) {
        match.request("Say", { text }).catch((error) => {
          line.value ||= text; // it is there when the chat is opened again
          refused(error);
        });
      }
      line.value = "";
      line.blur();
    }, { signal });

    addEventListener("keydown", (event) => {
      if (isElsewhere(event) || !byId("menu").hidden) {
        return;
      }
      if (event.code === "Tab") {
        event.preventDefault();
        this.#scoresWanted = true;
      } else if (event.code === "Enter") {
        event.preventDefault();
        byId("say").hidden = false;
        line.focus();
      } else if (/^Digit[123]$/.test(event.code) && !event.repeat) {
        byId(`loadout-${event.code.at(-1)}`).click();
      }
    }, { signal });
    addEventListener("keyup", ({ code }) => (this.#scoresWanted &&= code !== "Tab"), { signal });
    addEventListener("blur", () => (this.#scoresWanted = false), { signal });
  }

  /** @param {Frame} frame */
  update(frame) {
    const me = fighterOf(frame, frame.self);
    this.#showScore(frame);
    this.#showGear(frame, me);
    this.#showEvents(frame);
    setText(byId("notice"), this.#notice(frame, me));
    byId("scoreboard").hidden = !this.#scoresWanted && !frame.result;
    if (!byId("scoreboard").hidden) {
      showScoreboard(frame);
    }
  }

  /** @param {string} text */
  #say(text) {
    this.#flash = { text, until: performance.now() + 2500 };
  }

  /** @type {(frame: Frame, me?: Fighter) => string} */
  #notice(frame, me) {
    const now = performance.now();
    const power = frame.entities.orb.find((orb) => orb.owner === frame.self)?.internal;
    if (me?.global.Status.Dead) {
      return `Back in ${((me.internal?.Respawn ?? 0) / frame.tickRate).toFixed(1)} s`;
    } else if (now < this.#flash.until) {
      return this.#flash.text;
    }
    return power ? `Double damage for ${Math.ceil(power.Left / frame.tickRate)} s` : "";
  }

  /** @param {Frame} frame */
  #showScore({ entities, shownTick, tickRate }) {
    for (const { global: board } of entities.board) {
      const left = Math.max(0, Math.ceil((board.End - shownTick) / tickRate));
      setText(byId("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
      board.Kills.forEach((kills, team) => setText(byId(`kills-${team}`), kills));
    }
  }

  /** @type {(frame: Frame, me?: Fighter) => void} */
  #showGear({ tickRate }, me) {
    byId("gear").hidden = !me?.internal;
    if (!me?.internal) {
      return;
    }
    const { global: { Health, Status, Weapon }, internal: gear } = me;
    const spec = this.#rules.weapons[Weapon];
    const ready = 1 - gear.Cooldown / tickRate / (Status.Reloading ? spec.Reload : spec.Interval);
    setText(byId("health"), Health);
    fill(byId("health-bar"), Health / 100).classList.toggle("low", Health <= 35);
    setText(byId("ammo-label"), Status.Reloading ? "Reloading" : "Ammo");
    setText(byId("ammo"), gear.Ammo);
    fill(byId("ammo-bar"), Status.Reloading ? ready : gear.Ammo / spec.Magazine);
    setText(byId("dashes"), gear.DashCharges);
    const charges = gear.DashCharges + 1 - gear.Recharge / tickRate / this.#rules.rechargeTime;
    [0, 1].forEach((i) => fill(byId(`dash-${i}`), charges - i));
    for (const weapon of [1, 2, 3]) {
      const button = byId(`loadout-${weapon}`);
      button.ariaPressed = String(weapon === Weapon);
      fill(/** @type {HTMLElement} */ (button.lastElementChild), weapon === Weapon ? ready : 0);
    }
  }

  /** @param {Frame} frame */
  #showEvents(frame) {
    for (const { name, value } of frame.events) {
      if (name === "said") {
        append("lines", make("li", {}, nameTag(frame, value.From), ` ${value.Text}`));
      } else if (name === "killed") {
        const className = [value.Killer, value.Victim].includes(frame.self) ? "mine" : "";
        append("feed", make("li", { className }, nameTag(frame, value.Killer), make("small", {}, weaponNames[value.Weapon]), nameTag(frame, value.Victim)));
        if (value.Killer === frame.self) {
          this.#say(`You got ${playerOf(frame, value.Victim)?.name ?? "them"}${value.Streak > 1 ? `: ${value.Streak} in a row` : ""}`);
        }
      }
    }
  }
}

/** @type {(bar: HTMLElement, share: number) => HTMLElement} */
function fill(bar, share) {
  bar.style.scale = `${Math.min(1, Math.max(0, share)).toFixed(3)} 1`;
  return bar;
}

/** @type {(list: string, item: HTMLElement) => void} */
function append(list, item) {
  item.onanimationend = () => item.remove();
  byId(list).append(item);
  if (byId(list).childElementCount > linesShown) {
    byId(list).firstElementChild?.remove();
  }
}

/** @type {(team: number, text: string) => HTMLElement} */
const teamTag = (team, text) => make("b", { className: `team-${team}` }, make("i", { className: "badge" }), " ", make("bdi", {}, text));

/** @type {(frame: Frame, id: number) => HTMLElement} */
function nameTag(frame, id) {
  const player = playerOf(frame, id);
  return player ? teamTag(player.team % 2, player.name) : make("b", {}, id ? "Somebody" : "Turret");
}

/** @param {Frame} frame */
function showScoreboard(frame) {
  /** @type {(tag: "td" | "th", className: string, ...cells: (Node | string)[]) => HTMLElement} */
  const row = (tag, className, ...cells) => make("tr", { className }, ...cells.map((cell) => make(tag, {}, cell)));
  const cards = frame.entities.card.toSorted((a, b) => b.global.Kills - a.global.Kills || a.global.Deaths - b.global.Deaths);
  byId("teams").replaceChildren(...teamNames.map((teamName, team) => make("table", { className: `team-${team}` },
    row("th", "", teamTag(team, teamName), "Kills", "Deaths"),
    ...cards.flatMap(({ owner, global }) => {
      const player = playerOf(frame, owner);
      return player && player.team % 2 === team
        ? row("td", owner === frame.self ? "mine" : "", player.name + (player.status === away ? " (away)" : ""), String(global.Kills), String(global.Deaths))
        : [];
    }))));
  setText(byId("verdict"), verdictOf(frame));
}

/**
 * Only the result's ranks name a winner. The kills so far do not, in a match that was stopped.
 * @param {Frame} frame
 */
function verdictOf({ result }) {
  const [first, second] = new Set(result?.players.filter(({ rank }) => rank === 1).map(({ team }) => team % 2));
  if (first === undefined) {
    return result ? "No result" : "Scores";
  }
  return second === undefined ? `${teamNames[first]} win` : "A draw";
}
