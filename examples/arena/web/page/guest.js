// A guest's rating belongs to their secret, so the page keeps that for longer than the tab. Two windows must still be
// two players: each holds the lock of a numbered secret, and a new window takes the first that is free.

import { keptSecret, storage } from "./tickhall.js";

const maxWindows = 100;

/**
 * Takes a lock until the page closes, and says whether it got it.
 * @type {(slot: string, options: LockOptions) => Promise<boolean>}
 */
const claim = (slot, options) => new Promise((resolve) => {
  navigator.locks.request(`arena.guest.${slot}`, options, (lock) => {
    resolve(Boolean(lock));
    return lock && new Promise(() => {});
  }).catch(() => resolve(false));
});

async function claimSlot() {
  const last = storage.session.getItem("arena.slot");
  if (last) {
    // A tab that was reloaded or duplicated is the same player, and gets the lock once the former page has closed.
    void claim(last, {});
    return last;
  }
  for (let slot = 1; slot <= maxWindows; slot++) {
    if (await claim(String(slot), { ifAvailable: true })) {
      return String(slot);
    }
  }
}

/** Returns this window's secret, or nothing if it can get no lock, as on a page that is not secure or has no storage. */
export async function guestSecret() {
  const slot = navigator.locks && await claimSlot();
  if (!slot) {
    return undefined;
  }
  storage.session.setItem("arena.slot", slot);
  return keptSecret(storage.local, `arena.guest.${slot}`);
}
