// The keys, the mouse, a touch screen and a gamepad. The arrows, F and G stand in for a mouse.

import { Sticks } from "./sticks.js";

const radiansPerPixel = 0.0022;
const keyTurnRate = 2.2;
const steepest = 1.45;

export class Controls {
  yaw;
  pitch = 0;
  /** @type {Set<string>} */
  #held = new Set();
  /** What has gone down since the last tick, so that a short press between two is not lost. @type {Set<string>} */
  #pressed = new Set();
  #sticks;

  /**
   * @param {HTMLElement} canvas
   * @param {number} yaw
   * @param {AbortSignal} signal
   */
  constructor(canvas, yaw, signal) {
    this.yaw = yaw;
    this.#sticks = new Sticks(canvas, { Party: 2, Scatter: 6, Rifle: 7, Jump: 0 }, { signal });
    const locked = () => document.pointerLockElement === canvas;
    addEventListener("keydown", ({ code }) => this.#press(code), { signal });
    addEventListener("keyup", ({ code }) => this.#held.delete(code), { signal });
    addEventListener("mouseup", ({ button }) => this.#held.delete(`Mouse${button}`), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("mousedown", ({ button }) => {
      if (locked()) {
        this.#press(`Mouse${button}`);
      } else {
        canvas.requestPointerLock().catch(() => {}); // a browser refuses just after Esc, and the player clicks again
      }
    }, { signal });
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (locked()) {
        this.#turn(-movementX * radiansPerPixel, -movementY * radiansPerPixel);
      }
    }, { signal });
    signal.addEventListener("abort", () => document.exitPointerLock?.());
  }

  /** @param {number} seconds Since the last frame. */
  update(seconds) {
    const step = keyTurnRate * seconds;
    const { x, y } = this.#sticks.right;
    this.#turn((this.#axis("ArrowLeft", "ArrowRight") || -x) * step, ((this.#axis("ArrowUp", "ArrowDown") || -y) * step) / 2);
  }

  /** Runs once a tick, and returns the game's Input. */
  read() {
    const ahead = this.#axis("KeyW", "KeyS") || -this.#sticks.left.y;
    const right = this.#axis("KeyD", "KeyA") || this.#sticks.left.x;
    const sin = Math.sin(this.yaw) / Math.max(1, Math.hypot(ahead, right));
    const cos = Math.cos(this.yaw) / Math.max(1, Math.hypot(ahead, right));
    const input = {
      Move: { X: ahead * sin - right * cos, Y: ahead * cos + right * sin },
      Yaw: this.yaw,
      Pitch: this.pitch,
      Jump: this.#isDown("Space") || this.#sticks.held("Jump"),
      Rifle: this.#isDown("Mouse0") || this.#isDown("KeyF") || this.#sticks.held("Rifle"),
      Greet: this.#isDown("KeyE") || this.#sticks.held("Party"),
      Scattergun: this.#isDown("Mouse2") || this.#isDown("KeyG") || this.#sticks.held("Scatter"),
    };
    this.#pressed.clear();
    return input;
  }

  /** @param {string} code */
  #press(code) {
    this.#held.add(code);
    this.#pressed.add(code);
  }

  /** @param {string} code */
  #isDown(code) {
    return this.#held.has(code) || this.#pressed.has(code);
  }

  /**
   * @param {string} more
   * @param {string} less
   */
  #axis(more, less) {
    return Number(this.#isDown(more)) - Number(this.#isDown(less));
  }

  /**
   * @param {number} left
   * @param {number} up
   */
  #turn(left, up) {
    this.yaw = (this.yaw + left) % (2 * Math.PI);
    this.pitch = Math.max(-steepest, Math.min(this.pitch + up, steepest));
  }
}
