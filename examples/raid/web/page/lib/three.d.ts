// What three.js, beside this file, is bundled from. README.md has the command. The licence is in three.LICENSE.txt.
export * from "three";
export { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
export { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
