// What is written over the view: the goal and the way to it, the squad's health, and the marks of a hit.

import { byId, colourOf, colours, nameOf, selfIn, setText, vector } from "./game.js";

/** @import { Frame, Point, Raider, Rules } from "./game.js" */
/** @import { Camera } from "./lib/three.js" */

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @param {Camera} camera
 */
export function updateHud(frame, rules, camera) {
  const me = selfIn(frame);
  byId("hud").hidden = !me;
  if (!me) {
    return;
  }
  byId("hint").hidden = Boolean(document.pointerLockElement);
  byId("wound").style.opacity = String(Math.max(0, 1 - (2 * me.global.Health) / rules.fullHealth));
  setText(byId("gems"), `◆ ${me.global.Gems}`);
  byId("purse").hidden = byId("clock").hidden = byId("cores").hidden = rules.isCamp;
  byId("vault").hidden = !rules.isCamp;
  (rules.isCamp ? showCampGoal : showGoal)(frame, rules, me);
  showSquad(frame, rules, rules.isCamp ? partyOf(frame, me) : frame.entities.raider);
  showLabels(frame, rules, me, camera);
  showEvents(frame, me);
}

/** @param {Frame} frame */
const coresIn = (frame) => frame.entities.loot.filter(({ global }) => global.Core);

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @param {Raider} me
 */
function showGoal(frame, rules, me) {
  const left = coresIn(frame).length;
  const { Aboard = 0, Awaited = 0, Charge = 0 } = frame.entities.exit[0]?.global ?? {};
  let goal = Aboard ? `Get the squad to the exit: ${Aboard} of ${Aboard + Awaited}` : "Get to the exit";
  if (me.global.Down) {
    goal = "You are down. A friend beside you gets you up sooner.";
  } else if (left) {
    goal = `Take the cores: ${rules.cores - left} of ${rules.cores}`;
  } else if (Charge) {
    goal = "Hold the exit";
  }
  setText(byId("goal"), goal);
  setText(byId("cores"), "◆".repeat(rules.cores - left) + "◇".repeat(left));
  Object.assign(byId("charge"), { hidden: !Charge, value: Charge });
  const seconds = Math.max(0, Math.ceil(rules.timeLimit - frame.shownTick / frame.tickRate));
  setText(byId("clock"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

/** @type {(frame: Frame, me: Raider) => Raider[]} */
const partyOf = (frame, me) => frame.entities.raider.filter((other) => other === me || (me.global.Party && other.global.Party === me.global.Party));

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @param {Raider} me
 */
function showCampGoal(frame, rules, me) {
  const { length: size } = partyOf(frame, me);
  const { Charge = 0 } = frame.entities.exit[0]?.global ?? {};
  let goal = "Press E to make a party, or step on the pad to go alone.";
  if (size > 1) {
    goal = `A party of ${size}, with room for ${rules.squadSize}. Gather on the pad to set out.`;
  } else if (me.global.Inviting) {
    goal = "Whoever presses E beside you joins your party.";
  }
  setText(byId("goal"), goal);
  Object.assign(byId("charge"), { hidden: !Charge, value: Charge });
}

/**
 * Gives a list as many children as it needs, and returns them.
 * @param {HTMLElement} list
 * @param {string} tag
 * @param {number} count
 */
function rows(list, tag, count) {
  while (list.children.length < count) {
    list.append(document.createElement(tag));
  }
  while (list.children.length > count) {
    list.lastElementChild?.remove();
  }
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @param {Raider[]} raiders
 */
function showSquad(frame, rules, raiders) {
  const squad = raiders.toSorted((a, b) => Number(a.owner === frame.self) - Number(b.owner === frame.self));
  rows(byId("squad"), "li", squad.length).forEach((row, i) => {
    const { owner, global: { Health, Down } } = squad[i];
    setText(row, nameOf(frame, owner) + (Down ? " is down" : ""));
    row.className = owner === frame.self ? "self" : "";
    row.style.color = Down ? colours.danger : colourOf(owner);
    row.style.setProperty("--health", `${Math.round((100 * Health) / rules.fullHealth)}%`);
  });
}

/**
 * Names friends and goals through walls. A goal that is out of view stays at the edge that it is beyond.
 * @param {Frame} frame
 * @param {Rules} rules
 * @param {Raider} me
 * @param {Camera} camera
 */
function showLabels(frame, rules, me, camera) {
  /** @type {(name: string, at: Point, colour: string) => {text: string, at: Point, colour: string, pinned: boolean}} */
  const goal = (name, at, colour) => ({
    text: `${name} ${Math.round(vector(at).distanceTo(camera.position))} m\n▾`, at, colour, pinned: true,
  });
  const labels = [
    ...coresIn(frame).map(({ global }) => goal("Core", global.Position, colours.core)),
    ...frame.entities.exit.filter(({ global }) => global.Open).map(({ global }) => goal(rules.isCamp ? "Pad" : "Exit", global.Position, colours.exit)),
    ...frame.entities.hoard.map(({ global }) => ({ text: `The camp's hoard\n◆ ${global.Gems}`, at: global.Position, colour: colours.gem, pinned: false })),
    ...frame.entities.raider.filter((raider) => raider !== me).map(({ owner, global: { Position, Down, Inviting } }) => ({
      text: (Down ? "Help " : Inviting ? "E: join " : "") + nameOf(frame, owner),
      at: Position, colour: Down ? colours.danger : colourOf(owner), pinned: Down,
    })),
  ];
  rows(byId("labels"), "div", labels.length).forEach((row, i) => {
    const { text, at, colour, pinned } = labels[i];
    const seen = vector({ ...at, Y: at.Y + 1.1 * rules.height }).applyMatrix4(camera.matrixWorldInverse);
    const behind = seen.z > 0;
    const { x, y } = behind ? { x: Math.sign(seen.x), y: 0 } : seen.applyMatrix4(camera.projectionMatrix);
    row.hidden = !pinned && (behind || Math.abs(x) > 0.9 || Math.abs(y) > 0.7);
    row.style.color = colour;
    row.style.translate = `calc(${50 + 50 * within(x, 0.9)}vw - 50%) calc(${50 - 50 * within(y, 0.7)}vh - 100%)`;
    setText(row, text);
  });
}

/** @type {(value: number, limit: number) => number} */
const within = (value, limit) => Math.max(-limit, Math.min(value, limit));

/**
 * Shows an element, and fades it out.
 * @param {string} id
 * @param {number} duration In milliseconds.
 * @param {Partial<CSSStyleDeclaration>} style
 */
function blink(id, duration, style = {}) {
  Object.assign(byId(id).style, style);
  byId(id).animate([{ opacity: 1, offset: 0 }, { opacity: 0.8, offset: 0.5 }], duration);
}

/**
 * @param {Frame} frame
 * @param {Raider} me
 */
function showEvents(frame, me) {
  for (const { name, value } of frame.events) {
    if (name === "struck" && value.By === frame.self) {
      blink("hitmark", value.Fatal ? 500 : 200, { color: value.Fatal ? colours.danger : value.Head ? colours.gem : "white" });
    } else if (name === "struck" && value.Target === me.id) {
      const from = vector(value.At).sub(vector(me.global.Position));
      blink("threat", 900, { rotate: `${me.global.Yaw - Math.atan2(from.x, from.z)}rad` });
      blink("wound", 300);
    } else if (name === "taken" && value.Item.Core) {
      setText(byId("notice"), `${nameOf(frame, value.By)} has a core. The alarm is raised!`);
      blink("notice", 3500, { color: colours.core });
    } else if (name === "told") {
      setText(byId("notice"), value.Text);
      blink("notice", 6000, { color: colours.gem });
    } else if (name === "taken" && value.By === frame.self) {
      byId("purse").animate({ scale: [1.4, 1] }, 300);
    }
  }
}
