// What never moves: the level, from the file that the rules collide with, and the evening around it.

import * as THREE from "./lib/three.js";

const haze = "#c98a6b";
const towardsSun = new THREE.Vector3(0.55, 0.6, -0.58).normalize();
const panelSize = 2;

export const fog = new THREE.Fog(haze, 25, 220);

/** @param {string} file A glTF or GLB file, in base64. */
export async function buildScenery(file) {
  const bytes = Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
  const { scene: level } = await new THREE.GLTFLoader().parseAsync(bytes.buffer, "");
  const bounds = new THREE.Box3().setFromObject(level).getBoundingSphere(new THREE.Sphere());
  panel(level);
  return new THREE.Group().add(level, sky(), hills(bounds), new THREE.HemisphereLight("#9db8ff", "#8a6650", 1.7), ...sun(bounds));
}

/**
 * Covers the meshes that have no texture with panels, and joins those of one material so that they are drawn at once.
 * @param {THREE.Object3D} level
 */
function panel(level) {
  /** @type {THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>[]} */
  const plain = [];
  level.traverse((node) => {
    if (node instanceof THREE.Mesh) {
      node.castShadow = node.receiveShadow = true;
      if (!node.material.map) {
        plain.push(node);
      }
    }
  });
  const map = panelTexture();
  for (const [{ color, emissive }, meshes] of Map.groupBy(plain, (mesh) => mesh.material)) {
    const glows = emissive.getHex() !== 0;
    const material = glows
      ? new THREE.MeshBasicMaterial({ color: emissive, toneMapped: false })
      : new THREE.MeshLambertMaterial({ color, map });
    const joined = new THREE.Mesh(THREE.mergeGeometries(meshes.map(inWorld)), material);
    joined.castShadow = joined.receiveShadow = !glows;
    level.add(joined);
  }
  plain.forEach((mesh) => mesh.layers.disableAll());
}

/**
 * Returns a mesh's triangles where they are in the world, with the texture laid along the axis that each faces.
 * @param {THREE.Mesh} mesh
 */
function inWorld(mesh) {
  const source = mesh.geometry.index ? mesh.geometry.toNonIndexed() : mesh.geometry.clone();
  const geometry = new THREE.BufferGeometry().setAttribute("position", source.attributes.position).applyMatrix4(mesh.matrixWorld);
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const uv = [];
  for (let i = 0; i < position.count; i++) {
    const across = Math.abs(normal.getX(i)) > 0.7 ? position.getZ(i) : position.getX(i);
    const along = Math.abs(normal.getY(i)) > 0.7 ? position.getZ(i) : position.getY(i);
    uv.push(across / panelSize, along / panelSize);
  }
  return geometry.setAttribute("uv", new THREE.Float32BufferAttribute(uv, 2));
}

/**
 * Paints a texture of 128 by 128.
 * @param {(pen: CanvasRenderingContext2D) => void} draw
 */
export function paint(draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  return texture;
}

function panelTexture() {
  return paint((pen) => {
    pen.fillStyle = "#a8a8a8";
    pen.fillRect(0, 0, 128, 128);
    pen.fillStyle = "#f2f2f2";
    pen.fillRect(1, 1, 126, 126);
    pen.fillStyle = "#00000005";
    for (let i = 0; i < 160; i++) {
      pen.fillRect(128 * Math.random() - 8, 128 * Math.random() - 8, 24 * Math.random(), 24 * Math.random());
    }
    pen.fillStyle = "#b4b4b4";
    for (const [x, y] of [[7, 7], [118, 7], [7, 118], [118, 118]]) {
      pen.fillRect(x, y, 3, 3);
    }
  });
}

/** @param {THREE.Sphere} bounds */
function sun({ center, radius }) {
  const light = new THREE.DirectionalLight("#ffcf9e", 3.2);
  light.position.copy(center).addScaledVector(towardsSun, radius);
  light.target.position.copy(center);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(2048);
  light.shadow.normalBias = 0.08;
  Object.assign(light.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 2 * radius });
  return [light, light.target];
}

function sky() {
  const geometry = new THREE.SphereGeometry(400, 24, 32);
  const { normal } = geometry.attributes;
  const shades = [];
  for (let i = 0; i < normal.count; i++) {
    const height = normal.getY(i);
    const shade = new THREE.Color(haze).lerp(new THREE.Color("#6b5a8e"), THREE.MathUtils.smoothstep(height, 0, 0.3));
    shades.push(...shade.lerp(new THREE.Color("#1c2a57"), THREE.MathUtils.smoothstep(height, 0.15, 0.75)));
  }
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(shades, 3));
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false, toneMapped: false }));
}

/** @param {THREE.Sphere} bounds */
function hills({ center, radius }) {
  const cones = Array.from({ length: 28 }, (_, i) => {
    const height = 70 + 26 * Math.sin(i * i);
    const distance = radius + 95 + 25 * Math.cos(5 * i);
    return new THREE.ConeGeometry(55, height, 5).rotateY(i).translate(distance * Math.cos(i), height / 2 - 40, distance * Math.sin(i));
  });
  const mesh = new THREE.Mesh(THREE.mergeGeometries(cones), new THREE.MeshLambertMaterial({ color: "#4a3f58", flatShading: true }));
  mesh.position.set(center.x, 0, center.z);
  return mesh;
}
