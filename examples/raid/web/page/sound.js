// Sounds, each one sliding tone, so that the page needs no audio files.

import { selfIn, vector } from "./game.js";

/** @import { Frame, Point } from "./game.js" */

/** @type {AudioContext | undefined} */
let audio;
// A browser lets a page make sound only after a click.
addEventListener("pointerdown", () => (audio ??= new AudioContext()));

/**
 * @param {OscillatorType} type
 * @param {number} from In hertz.
 * @param {number} to
 * @param {number} seconds
 * @param {number} volume
 */
function tone(type, from, to, seconds, volume) {
  if (!audio) {
    return;
  }
  const end = audio.currentTime + seconds;
  const source = new OscillatorNode(audio, { type });
  const level = new GainNode(audio);
  source.frequency.setValueAtTime(from, audio.currentTime).exponentialRampToValueAtTime(to, end);
  level.gain.setValueAtTime(volume, audio.currentTime).exponentialRampToValueAtTime(0.0001, end);
  source.connect(level).connect(audio.destination);
  source.start();
  source.stop(end);
}

/** @param {Frame} frame */
export function playSounds(frame) {
  const me = selfIn(frame);
  if (!me) {
    return;
  }
  /** @param {Point} at */
  const nearness = (at) => 1 / (1 + vector(at).distanceTo(vector(me.global.Position)) / 4);
  for (const { name, source, value } of frame.events) {
    if (name === "fired") {
      const shooter = [...frame.entities.raider, ...frame.entities.guard].find(({ id }) => id === source);
      const heavy = (value.Ends?.length ?? 0) > 1;
      const volume = shooter ? nearness(shooter.global.Position) : 0.2;
      tone("sawtooth", shooter?.owner ? (heavy ? 260 : 620) : 1400, 50, heavy ? 0.4 : 0.16, 0.09 * volume);
    } else if (name === "struck" && value.Target === me.id) {
      tone("square", 130, 45, 0.3, 0.12);
    } else if (name === "struck" && value.By === frame.self) {
      tone("triangle", value.Head ? 1700 : 1100, value.Fatal ? 200 : 1000, value.Fatal ? 0.4 : 0.07, 0.12);
    } else if (name === "taken") {
      tone("sine", value.Item.Core ? 300 : 900, 1800, value.Item.Core ? 1.2 : 0.25, value.Item.Core ? 0.2 : 0.2 * nearness(value.Item.Position));
    }
  }
}
