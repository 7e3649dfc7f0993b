// Draws a frame through the player's eyes.

import { Effects } from "./effects.js";
import { byId, colourOf, colours, selfIn, vector } from "./game.js";
import * as THREE from "./lib/three.js";
import { gun, models } from "./models.js";
import { buildScenery, fog } from "./scenery.js";

/** @import { Entities, Frame, Raider, Rules } from "./game.js" */
/** @import { Model } from "./models.js" */

const slowFrame = 1 / 24;

export class View {
  camera = new THREE.PerspectiveCamera(72, 1, 0.05, 600);
  #renderer = new THREE.WebGLRenderer({ canvas: byId("view"), antialias: true });
  #scene = new THREE.Scene();
  #effects = new Effects();
  #rules;
  /** By serial. @type {Map<number, Model<never>>} */
  #shown = new Map();
  #hand = new THREE.Group();
  #muzzle;
  #recoil = 0;
  #stride = 0;
  /** The height of the eyes, which follows the feet softly so that a stair is no jolt. */
  #eyeLevel = 0;
  #slowTime = 0;
  /** By the level's file. @type {Map<string, THREE.Group>} */
  #sceneries = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
    this.#renderer.toneMapping = THREE.ACESFilmicToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#scene.fog = fog;
    this.camera.rotation.order = "YXZ";
    this.#muzzle = gun(this.#hand, colours.core);
    this.#hand.scale.setScalar(0.4); // small and near, so that it never reaches into a wall
    this.#scene.add(this.camera.add(this.#hand), this.#effects.mesh);
    addEventListener("resize", () => this.#fit());
    this.#fit();
  }

  /**
   * Shows a match's level in place of the last one's, and forgets that one's entities.
   * @param {Rules} rules
   */
  async enter(rules) {
    const scenery = this.#sceneries.get(rules.level) ?? (await buildScenery(rules.level));
    this.#sceneries.forEach((other) => other.removeFromParent());
    this.#sceneries.set(rules.level, scenery);
    this.#scene.add(scenery);
    this.#shown.forEach((_, serial) => this.#remove(serial));
  }

  /**
   * @param {Frame} frame
   * @param {{yaw: number, pitch: number}} look Straight from the mouse, which is newer than any tick.
   * @param {number} seconds Since the last frame.
   */
  draw(frame, look, seconds) {
    const me = selfIn(frame);
    if (me) {
      this.#lookFrom(me, look, seconds);
    }
    this.#showEntities(frame, me, seconds);
    this.#showEvents(frame, me);
    this.#effects.update(seconds);
    this.#keepUp(seconds);
    this.#renderer.render(this.#scene, this.camera);
  }

  #fit() {
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }

  /**
   * Draws fewer pixels on a machine that cannot keep up.
   * @param {number} seconds
   */
  #keepUp(seconds) {
    this.#slowTime = seconds > slowFrame ? this.#slowTime + Math.min(seconds, 0.2) : 0;
    if (this.#slowTime > 2 && this.#renderer.getPixelRatio() > 0.5) {
      this.#slowTime = 0;
      this.#renderer.setPixelRatio(0.75 * this.#renderer.getPixelRatio());
    }
  }

  /**
   * @param {Raider} me
   * @param {{yaw: number, pitch: number}} look
   * @param {number} seconds
   */
  #lookFrom({ global: { Position, Down }, internal }, { yaw, pitch }, seconds) {
    const level = Position.Y + this.#rules.eyeHeight * (Down ? 0.3 : 1);
    this.#eyeLevel = THREE.MathUtils.damp(this.#eyeLevel, level, Down ? 6 : 40, seconds);
    this.camera.position.set(Position.X, this.#eyeLevel, Position.Z);
    this.camera.rotation.set(pitch, yaw + Math.PI, Down ? 0.3 : 0); // a camera looks along -Z

    if (internal?.Motion.Grounded) {
      this.#stride += 1.5 * vector(internal.Motion.Velocity).length() * seconds;
    }
    this.#recoil *= Math.exp(-12 * seconds);
    this.#hand.visible = !Down;
    this.#hand.position.set(0.11 + 0.004 * Math.sin(this.#stride), -0.1 + 0.003 * Math.cos(2 * this.#stride), -0.16 + 0.02 * this.#recoil);
    this.#hand.rotation.set(0.06 * this.#recoil, Math.PI, 0);
    this.camera.updateMatrixWorld();
  }

  /**
   * @param {Frame} frame
   * @param {Raider | undefined} me
   * @param {number} seconds
   */
  #showEntities(frame, me, seconds) {
    const gone = new Set(this.#shown.keys());
    for (const name of /** @type {(keyof Entities)[]} */ (Object.keys(models))) {
      for (const entity of frame.entities[name].filter((other) => other !== me)) {
        const own = /** @type {never} */ (entity); // tsc cannot tell that the name pairs an entity with its model
        const model = this.#shown.get(entity.serial) ?? models[name](own, this.#rules);
        if (!gone.delete(entity.serial)) {
          this.#shown.set(entity.serial, model);
          this.#scene.add(model.object);
        }
        model.object.position.copy(vector(entity.global.Position));
        model.update?.(own, seconds);
      }
    }
    gone.forEach((serial) => this.#remove(serial));
  }

  /** @param {number} serial */
  #remove(serial) {
    this.#shown.get(serial)?.object.removeFromParent();
    this.#shown.delete(serial);
  }

  /**
   * @param {Frame} frame
   * @param {Raider | undefined} me
   */
  #showEvents(frame, me) {
    const fighters = [...frame.entities.raider, ...frame.entities.guard];
    for (const { name, source, value } of frame.events) {
      if (name === "fired") {
        const shooter = fighters.find(({ id }) => id === source);
        if (shooter) {
          this.#showShot(shooter, (value.Ends ?? []).map(vector), shooter === me);
        }
      } else if (name === "struck" && value.By) {
        const guard = frame.entities.guard.find(({ id }) => id === value.Target);
        this.#shown.get(guard?.serial ?? -1)?.flash?.();
        this.#effects.sparks(vector(value.At), value.Head ? colours.gem : colours.danger, 6, 0.08);
        if (value.Fatal) {
          this.#effects.sparks(vector(value.At), "#2b303a", 14, 0.3);
          this.#effects.sparks(vector(value.At), "#ff9a3d", 24, 0.16);
        }
      } else if (name === "taken") {
        this.#effects.sparks(vector(value.Item.Position), value.Item.Core ? colours.core : colours.gem, value.Item.Core ? 40 : 10);
      }
    }
  }

  /**
   * @param {Entities["raider" | "guard"][number]} shooter
   * @param {THREE.Vector3[]} ends
   * @param {boolean} own
   */
  #showShot({ owner, global: { Position } }, ends, own) {
    const from = vector(Position);
    from.y += 0.8 * this.#rules.eyeHeight;
    if (own) {
      this.#muzzle.getWorldPosition(from);
      this.#recoil = Math.sqrt(ends.length);
    }
    for (const end of ends) {
      this.#effects.tracer(from, end, own ? colours.shot : owner ? colourOf(owner) : colours.danger, own ? 0.012 : 0.04);
      this.#effects.sparks(end, colours.shot, 3);
    }
  }
}
