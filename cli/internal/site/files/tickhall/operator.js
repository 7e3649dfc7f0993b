// The operator API, for the fleet page and for the netcode panel's buttons.

/**
 * Messages of tickhall.v1 in their JSON form, in which a duration is text such as "0.25s".
 * @typedef {{
 *   name: string, address: string, region: string, version: string, capacity: number, load: number, matches: number,
 *   draining: boolean, overloaded: boolean, connected: number, tickLoad: number,
 * }} Process
 * @typedef {{name: string, players: number, longestWait?: string, usualWait?: string}} Queue
 * @typedef {{
 *   id: string, queue: string, process: string, epoch: string, players: number, connected: number, running: boolean,
 *   createTime: string, tickTime?: string, longestTickTime?: string, roomId?: string, lasting?: boolean,
 * }} RunningMatch
 * @typedef {{processes: Process[], queues: Queue[], matches: RunningMatch[]}} Status
 */

export class Unauthenticated extends Error {}

export class Operator {
  /** The operators' credential, which dev does not ask for. */
  key = "";

  /** @returns {Promise<Status>} */
  async status() {
    return JSON.parse(await this.#post("/tickhall.v1.OperatorService/GetStatus", {}));
  }

  /** @param {string} name */
  async drain(name) {
    await this.#post("/tickhall.v1.OperatorService/DrainProcess", { name });
  }

  /**
   * Only dev can kill.
   * @param {string} name
   */
  async kill(name) {
    await this.#post("/dev/kill", { name });
  }

  /**
   * @param {string} path
   * @param {object} message
   */
  async #post(path, message) {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(this.key && { Authorization: `Bearer ${this.key}` }) },
      body: JSON.stringify(message),
      signal: AbortSignal.timeout(5000),
    });
    const text = await response.text();
    if (response.ok) {
      return text;
    }
    const reason = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text).message : text;
    throw response.status === 401 ? new Unauthenticated(reason) : new Error(reason);
  }
}
