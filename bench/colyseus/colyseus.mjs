// Replays a trace through @colyseus/schema 5, hand-quantised to 1/256 m and 10 bits a rotation component.
//
//   npm install && node colyseus.mjs arena64.csv 64
//
// This is the library's best case: one patch per snapshot shared by every client, and no per-client views.
import { readFileSync } from "node:fs";
import { Decoder, Encoder, schema, t } from "@colyseus/schema";

/** @typedef {{id: number, key: string, x: number, y: number, z: number, q: number[], health: number, flags: number}} Row */

const WARM_UP_TICKS = 60;
const [path, clients] = [process.argv[2], Number(process.argv[3])];
if (!path || !Number.isInteger(clients) || clients < 1) {
  console.error("usage: node colyseus.mjs TRACE.csv CLIENTS");
  process.exit(2);
}
const Entity = schema({ x: t.int16(), y: t.int16(), z: t.int16(), q: t.uint32(), health: t.uint8(), flags: t.uint8() }, "Entity");
const State = schema({ entities: t.map(Entity) }, "State");
Encoder.BUFFER_SIZE = 1 << 20;

/** Returns the rows of each tick. */
function readTicks() {
  /** @type {Row[][]} */
  const ticks = [];
  for (const line of readFileSync(path, "utf8").trim().split("\n").slice(1)) {
    const [tick, id, , x, y, z, qx, qy, qz, qw, health, flags] = line.split(",").map(Number);
    (ticks[tick] ??= []).push({ id, key: String(id), x, y, z, q: [qx, qy, qz, qw], health, flags });
  }
  return ticks;
}

/** @param {number[]} q */
function smallestThree(q) {
  let largest = 0;
  for (let i = 1; i < 4; i++) if (Math.abs(q[i]) > Math.abs(q[largest])) largest = i;
  const scale = Math.sign(q[largest]) * Math.SQRT2 * 511;
  let packed = largest;
  for (let i = 0; i < 4; i++) if (i !== largest) packed = packed * 1024 + Math.round(q[i] * scale) + 511;
  return packed;
}

/**
 * @param {InstanceType<typeof Entity>} entity
 * @param {Row} row
 */
function assign(entity, row) {
  entity.x = Math.round(row.x * 256);
  entity.y = Math.round(row.y * 256);
  entity.z = Math.round(row.z * 256);
  entity.q = smallestThree(row.q);
  entity.health = row.health;
  entity.flags = row.flags;
}

/**
 * @param {Row[][]} ticks
 * @param {Decoder<InstanceType<typeof State>>} [decoder] Checks each patch, on a run that is not timed.
 */
function replay(ticks, decoder) {
  const state = new State();
  const encoder = new Encoder(state);
  const socket = new Uint8Array(1 << 20);
  /** @type {InstanceType<typeof Entity>[]} */
  const entities = [];
  /** @type {number[]} */
  const lastSeen = [];
  let bytes = 0;
  let start = process.cpuUsage();
  ticks.forEach((rows, tick) => {
    if (tick === WARM_UP_TICKS) [bytes, start] = [0, process.cpuUsage()];
    for (const row of rows) {
      lastSeen[row.id] = tick;
      const isNew = !entities[row.id];
      assign((entities[row.id] ??= new Entity()), row);
      if (isNew) state.entities.set(row.key, entities[row.id]);
    }
    for (const row of ticks[tick - 1] ?? []) if (lastSeen[row.id] !== tick) state.entities.delete(row.key);
    if (tick % 2) return;
    const patch = encoder.encode();
    bytes += 1 + patch.length;
    for (let client = 0; client < clients; client++) socket.set(patch);
    decoder?.decode(patch);
    if (decoder && decoder.state.entities.size !== rows.length) throw new Error(`tick ${tick} decoded wrongly`);
    encoder.discardChanges();
  });
  const { user, system } = process.cpuUsage(start);
  const measured = ticks.length - WARM_UP_TICKS;
  return { bytes_per_client_second: Math.round((bytes * 60) / measured), cpu_us_per_snapshot: Math.round((2 * (user + system)) / measured) };
}

const ticks = readTicks();
replay(ticks, new Decoder(new State()));
const runs = [replay(ticks), replay(ticks), replay(ticks)];
console.log(JSON.stringify(runs.sort((a, b) => a.cpu_us_per_snapshot - b.cpu_us_per_snapshot)[0]));
