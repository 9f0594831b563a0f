// Locks by name, for core/system/on_web/file_lock.cpp. The browser drops a tab's locks when the tab ends.

/** @type {(() => Promise<void>)[]} */
const releases = [];

/**
 * @param {string} name
 * @returns {Promise<number>} What to give to releaseLock; -1 if another tab holds the lock.
 */
export function takeLock(name) {
  // A plain http page has no locks.
  if (!navigator.locks) return Promise.resolve(releases.push(async () => {}) - 1);
  return new Promise(answer => {
    /** @type {Promise<void>} */
    const released = navigator.locks.request(name, {ifAvailable: true}, lock => new Promise(release => {
      if (!lock) release(answer(-1));
      else answer(releases.push(() => (release(undefined), released)) - 1);
    }));
  });
}

/** @param {number} lock */
export const releaseLock = lock => releases[lock]();
