// Tracers and sparks. They are all boxes of one instanced mesh, so a fight costs one draw call.

import * as THREE from "./lib/three.js";

const capacity = 512;
const gravity = 14;

export class Effects {
  mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ toneMapped: false }), capacity);
  /** @type {{body: THREE.Object3D, colour: THREE.Color, width: number, life: number, age: number, velocity?: THREE.Vector3}[]} */
  #live = [];

  constructor() {
    this.mesh.frustumCulled = false;
    this.mesh.setColorAt(0, new THREE.Color()); // so that the first shot compiles no shader
  }

  /**
   * @param {THREE.Vector3} from
   * @param {THREE.Vector3} to
   * @param {string} colour
   * @param {number} width
   */
  tracer(from, to, colour, width) {
    const body = new THREE.Object3D();
    body.position.lerpVectors(from, to, 0.5);
    body.lookAt(to);
    body.scale.z = from.distanceTo(to);
    this.#live.push({ body, colour: new THREE.Color(colour), width, life: 0.1, age: 0 });
  }

  /**
   * @param {THREE.Vector3} at
   * @param {string} colour
   * @param {number} count
   * @param {number} width
   */
  sparks(at, colour, count, width = 0.05) {
    for (let i = 0; i < count; i++) {
      const body = new THREE.Object3D();
      body.position.copy(at);
      body.quaternion.random();
      const velocity = new THREE.Vector3().randomDirection().multiplyScalar(1 + 3 * Math.random());
      velocity.y += 2;
      this.#live.push({ body, colour: new THREE.Color(colour), width, life: 0.25 + 4 * width * Math.random(), age: 0, velocity });
    }
  }

  /** @param {number} seconds */
  update(seconds) {
    this.#live = this.#live.filter(({ age, life }) => age < life).slice(-capacity);
    this.#live.forEach((effect, i) => {
      const { body, velocity } = effect;
      const width = effect.width * (1 - effect.age / effect.life);
      body.scale.set(width, width, velocity ? width : body.scale.z);
      body.updateMatrix();
      this.mesh.setMatrixAt(i, body.matrix);
      this.mesh.setColorAt(i, effect.colour);
      effect.age += seconds;
      if (velocity) {
        velocity.y -= gravity * seconds;
        body.position.addScaledVector(velocity, seconds);
      }
    });
    this.mesh.count = this.#live.length;
    this.mesh.instanceMatrix.needsUpdate = true;
    /** @type {THREE.BufferAttribute} */ (this.mesh.instanceColor).needsUpdate = true;
  }
}
