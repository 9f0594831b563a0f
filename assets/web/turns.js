// The waits on which core/system/on_web/threads.cpp builds its threads.

// A message is the only way to yield that a browser neither delays nor runs before input and painting.
const channel = new MessageChannel();
/** @type {(() => void)[]} */
const turns = [];
channel.port1.onmessage = () => turns.shift()?.();

/** @returns {Promise<void>} */
export function nextTurn() {
  channel.port2.postMessage(null);
  return new Promise(resolve => turns.push(resolve));
}

/** @returns {Promise<void>} */
export function nextPaint() {
  return new Promise(resolve => {
    requestAnimationFrame(() => resolve(nextTurn()));
    setTimeout(resolve, 100); // A hidden tab is never painted.
  });
}

/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * @param {number} seconds The longest wait, which may be infinite.
 * @returns {Promise<void>}
 */
export function news(seconds) {
  return new Promise(resolve => {
    const listener = () => {
      listeners.delete(listener);
      clearTimeout(timer);
      resolve(nextTurn());
    };
    const timer = setTimeout(listener, Math.min(seconds, 3600) * 1000);
    listeners.add(listener);
  });
}

export function spreadNews() {
  for (const listener of listeners) listener();
}
