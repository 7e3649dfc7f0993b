// How each class looks. A model is made of boxes at the sizes that the rules give, and faces along Z.

import { colourOf, colours, vector } from "./game.js";
import * as THREE from "./lib/three.js";
import { paint } from "./scenery.js";

/** @import { Entities, Rules } from "./game.js" */

/**
 * @template E
 * @typedef {{object: THREE.Object3D, update?: (entity: E, seconds: number) => void, flash?: () => void}} Model
 */

const cube = new THREE.BoxGeometry();
const ball = new THREE.IcosahedronGeometry(0.5, 1);
const diamond = new THREE.OctahedronGeometry(0.5);
const tube = new THREE.CylinderGeometry(0.5, 0.5, 1, 24, 1, true);

/** @param {string} color */
const matte = (color) => new THREE.MeshLambertMaterial({ color, flatShading: true });
/** @param {string} color */
const glowing = (color) => new THREE.MeshBasicMaterial({ color, toneMapped: false });

const dark = matte("#333a47");
const fade = paint((pen) => {
  const gradient = pen.createLinearGradient(0, 4, 0, 128);
  gradient.addColorStop(0, "black");
  gradient.addColorStop(1, "white");
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 128, 128);
});
const planks = new THREE.MeshLambertMaterial({
  map: paint((pen) => {
    pen.fillStyle = "#c58f4e";
    pen.fillRect(0, 0, 128, 128);
    pen.fillStyle = "#a87439";
    for (let y = 20; y < 128; y += 22) {
      pen.fillRect(0, y, 128, 2);
    }
    pen.strokeStyle = "#7d5128";
    pen.lineWidth = 14;
    pen.stroke(new Path2D("M7 7H121V121H7ZM7 7L121 121"));
  }),
});

/**
 * Adds a part to a model.
 * @template {THREE.Material} M
 * @param {THREE.Object3D} parent
 * @param {M} material
 * @param {THREE.Vector3Tuple} size
 * @param {THREE.Vector3Tuple} at
 * @param {THREE.BufferGeometry} geometry
 */
function part(parent, material, size, at, geometry = cube) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.scale.set(...size);
  mesh.position.set(...at);
  mesh.castShadow = mesh.receiveShadow = material instanceof THREE.MeshLambertMaterial;
  parent.add(mesh);
  return mesh;
}

/**
 * @param {THREE.Object3D} parent
 * @param {THREE.Vector3Tuple} at
 */
function joint(parent, at) {
  const group = new THREE.Group();
  group.position.set(...at);
  parent.add(group);
  return group;
}

/**
 * Adds a column of light that fades upwards.
 * @param {THREE.Object3D} parent
 * @param {string} color
 * @param {number} width
 * @param {number} height
 */
function beacon(parent, color, width, height) {
  const material = new THREE.MeshBasicMaterial({
    color, alphaMap: fade, transparent: true, opacity: 0.4, blending: THREE.AdditiveBlending, depthWrite: false, side: THREE.DoubleSide,
  });
  return part(parent, material, [width, height, width], [0, height / 2, 0], tube);
}

/**
 * Returns a body with a head where the rules have it, and legs that swing as it moves.
 * @param {Rules} rules
 * @param {THREE.Material} armour
 * @param {THREE.Material} visor
 * @param {number} width
 */
function figure({ eyeHeight, headRadius }, armour, visor, width) {
  const object = new THREE.Group();
  const neck = eyeHeight - headRadius;
  const hip = 0.55 * neck;
  part(object, armour, [width, 0.7 * (neck - hip), 0.42], [0, hip + 0.65 * (neck - hip), 0]);
  part(object, dark, [0.7 * width, 0.3, 0.32], [0, hip + 0.08, 0]);
  part(object, visor, [0.14, 0.14, 0.46], [0, neck - 0.2, 0]);
  const head = joint(object, [0, eyeHeight, 0]);
  part(head, armour, [2 * headRadius, 2 * headRadius, 2 * headRadius], [0, 0, 0], ball);
  part(head, visor, [1.4 * headRadius, 0.45 * headRadius, headRadius], [0, 0, 0.55 * headRadius]);
  const arms = joint(object, [0, neck - 0.12, 0]);
  const legs = [-1, 1].map((side) => {
    const leg = joint(object, [0.25 * side * width, hip, 0]);
    part(leg, dark, [0.18, hip, 0.2], [0, -hip / 2, 0]);
    part(leg, armour, [0.22, 0.3, 0.3], [0, 0.15 - hip, 0.03]);
    part(arms, armour, [0.22, 0.26, 0.3], [side * (width / 2 + 0.1), 0.02, 0]);
    return leg;
  });
  const last = new THREE.Vector3();
  let stride = 0;
  /** @param {number} seconds */
  function walk(seconds) {
    const moved = Math.hypot(object.position.x - last.x, object.position.z - last.z);
    last.copy(object.position);
    stride += 2.6 * moved;
    const swing = moved > 0.3 * seconds ? 0.7 * Math.sin(stride) : 0;
    legs[0].rotation.x = swing;
    legs[1].rotation.x = -swing;
  }
  return { object, head, arms, walk };
}

/**
 * Adds a gun whose grip is at the parent's origin.
 * @param {THREE.Object3D} parent
 * @param {string} colour
 */
export function gun(parent, colour) {
  part(parent, dark, [0.07, 0.1, 0.5], [0, 0, 0.15]);
  part(parent, matte("#aab3c2"), [0.085, 0.06, 0.26], [0, 0.035, 0.22]);
  part(parent, dark, [0.035, 0.035, 0.25], [0, 0.015, 0.5]);
  part(parent, dark, [0.05, 0.16, 0.07], [0, -0.11, 0.16]);
  part(parent, glowing(colour), [0.09, 0.012, 0.2], [0, 0.03, 0.22]);
  return joint(parent, [0, 0.015, 0.66]); // the muzzle
}

/** @type {{[K in keyof Entities]: (entity: Entities[K][number], rules: Rules) => Model<Entities[K][number]>}} */
export const models = {
  raider({ owner }, rules) {
    const { object, head, arms, walk } = figure(rules, matte(colourOf(owner)), glowing("#eaffff"), 0.52);
    part(object, dark, [0.38, 0.44, 0.2], [0, 0.6 * rules.height, -0.3]);
    part(arms, dark, [0.13, 0.13, 0.4], [-0.3, -0.16, 0.15]);
    gun(joint(arms, [-0.25, -0.08, 0.3]), colourOf(owner));
    object.rotation.order = "YXZ";
    return {
      object,
      update({ global: { Yaw, Pitch, Down } }, seconds) {
        object.rotation.y = Yaw;
        object.rotation.x = THREE.MathUtils.damp(object.rotation.x, Down ? -1.4 : 0, 8, seconds);
        head.rotation.x = arms.rotation.x = -Pitch;
        walk(seconds);
      },
    };
  },

  guard({ global: { Kind } }, rules) {
    const kind = rules.guards[Kind];
    const brute = kind.Name === "brute";
    const armour = matte(brute ? "#c8322b" : "#e4e0da");
    const red = glowing(brute ? "#ffb13d" : colours.danger);
    const { object, arms, walk } = figure(rules, armour, red, brute ? 0.78 : 0.46);
    for (const x of brute ? [-0.5, 0.5] : [0.33]) {
      part(arms, dark, [0.18, 0.18, 0.7], [x, -0.15, 0.3]);
      part(arms, red, brute ? [0.08, 0.3, 0.9] : [0.2, 0.2, 0.2], [x, -0.15, 0.72], diamond);
    }
    const bar = part(object, glowing(colours.danger), [1, 0.06, 0.06], [0, rules.eyeHeight + 2 * rules.headRadius, 0]);
    const eye = joint(object, [0, rules.eyeHeight, 0]);
    const laser = part(eye, red, [0.015, 0.015, 1], [0, 0, 0]);
    return {
      object,
      flash: () => armour.emissive.setScalar(1),
      update({ global: { Yaw, Health, Windup, Aim } }, seconds) {
        const turn = THREE.MathUtils.euclideanModulo(Yaw - object.rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
        object.rotation.y += turn * Math.min(1, 14 * seconds);
        armour.emissive.multiplyScalar(Math.exp(-18 * seconds));
        bar.scale.x = Health / kind.Health;
        bar.visible = Health < kind.Health;
        arms.rotation.x = THREE.MathUtils.damp(arms.rotation.x, Windup > 0 ? (brute ? -1.6 : 0) : 0.45, 20, seconds);
        laser.visible = Windup > 0 && !brute;
        if (laser.visible) {
          eye.lookAt(vector(Aim));
          laser.scale.z = eye.getWorldPosition(new THREE.Vector3()).distanceTo(vector(Aim));
          laser.position.z = laser.scale.z / 2;
        }
        walk(seconds);
      },
    };
  },

  crate(_, { crateSize }) {
    const object = new THREE.Group();
    part(object, planks, [crateSize, crateSize, crateSize], [0, 0, 0]);
    return { object, update: ({ global: { Rotation: q } }) => object.quaternion.set(q.X, q.Y, q.Z, q.W).normalize() };
  },

  lift(_, { liftWidth: width, liftHeight: height }) {
    const object = new THREE.Group();
    part(object, matte("#e0a92e"), [width, 0.3, width], [0, -0.15, 0]);
    part(object, matte("#566273"), [width - 0.5, 0.02, width - 0.5], [0, 0, 0]);
    part(object, matte("#566273"), [width - 0.1, height - 0.3, width - 0.1], [0, -height / 2 - 0.15, 0]);
    for (let y = 1; y < height; y += 1.5) {
      part(object, glowing(colours.core), [width - 0.05, 0.06, width - 0.05], [0, -y, 0]);
    }
    return { object };
  },

  loot({ id, global: { Core } }) {
    const object = new THREE.Group();
    const colour = Core ? colours.core : colours.gem;
    const size = Core ? 0.7 : 0.36;
    const material = new THREE.MeshLambertMaterial({ color: colour, emissive: colour, emissiveIntensity: 0.6, flatShading: true });
    const stone = part(object, material, [size, 1.4 * size, size], [0, 0, 0], diamond);
    if (Core) {
      beacon(object, colour, 0.9, 30).position.y -= 1;
    }
    stone.rotation.y = id;
    return {
      object,
      update(_, seconds) {
        stone.rotation.y += 2 * seconds;
        stone.position.y = 0.1 * Math.sin(stone.rotation.y);
      },
    };
  },

  hoard() {
    const object = new THREE.Group();
    const material = new THREE.MeshLambertMaterial({ color: colours.gem, emissive: colours.gem, emissiveIntensity: 0.4, flatShading: true });
    const heap = part(object, material, [1, 1, 1], [0, 0, 0], diamond);
    return { object, update: ({ global: { Gems } }) => heap.scale.setScalar(Math.min(0.4 + Math.cbrt(Gems) / 2, 3.6)) };
  },

  exit(_, { exitWidth: width }) {
    const object = new THREE.Group();
    const light = glowing(colours.danger);
    part(object, light, [width, 0.02, width], [0, 0, 0]);
    part(object, dark, [width - 0.3, 0.04, width - 0.3], [0, 0, 0]);
    part(object, light, [1, 0.06, 1], [0, 0, 0]).rotation.y = Math.PI / 4;
    const column = beacon(object, colours.exit, width - 0.5, 24);
    return {
      object,
      update({ global: { Open, Charge } }) {
        light.color.set(Open ? colours.exit : colours.danger);
        column.visible = Open;
        column.material.opacity = 0.12 + 0.5 * Charge;
      },
    };
  },
};
