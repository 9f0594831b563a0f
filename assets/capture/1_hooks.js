// Wraps the methods of WebGL contexts, so that the other files hear of the page's calls and not of their own.

/** @typedef {WebGL2RenderingContext} Gl  A WebGL 1 context has this type too; `isWebGl2` tells them apart. */
/** @typedef {(gl: Gl, args: any[], call: () => any) => any} Hook  It must make the call, and return its result. */

let isOwnCall = false;
/** @type {Map<string, Hook[]>} */
const hooksByMethod = new Map();

/** @param {Gl} gl */
function isWebGl2(gl) {
  return typeof WebGL2RenderingContext !== 'undefined' && gl instanceof WebGL2RenderingContext;
}

/**
 * Hooks that are added later run inside those added before.
 * @param {string} methods Names, parted by spaces.
 * @param {Hook} added
 */
function hook(methods, added) {
  for (const method of methods.split(' ')) hooksByMethod.set(method, [...(hooksByMethod.get(method) ?? []), added]);
}

/**
 * @param {string} methods
 * @param {(gl: Gl, args: any[], result: any) => void} listener
 */
function after(methods, listener) {
  hook(methods, (gl, args, call) => {
    const result = call();
    listener(gl, args, result);
    return result;
  });
}

/**
 * @template T
 * @param {() => T} work Its calls reach no hook.
 */
function unhooked(work) {
  const was = isOwnCall;
  isOwnCall = true;
  try {
    return work();
  } finally {
    isOwnCall = was;
  }
}

/**
 * @param {any} owner A context's prototype, or an extension.
 * @param {Gl} [contextOfExtension]
 */
function wrapMethodsOf(owner, contextOfExtension) {
  for (const [method, hooks] of hooksByMethod) {
    const original = owner[method];
    if (typeof original !== 'function') continue;
    owner[method] = /** @this {any} */ function (/** @type {any[]} */ ...args) {
      if (isOwnCall) return original.apply(this, args);
      const gl = contextOfExtension ?? this;
      /** @type {(index: number) => any} */
      const run = (index) =>
        index === hooks.length ? original.apply(this, args) : hooks[index](gl, args, () => run(index + 1));
      return unhooked(() => run(0));
    };
  }
}

/**
 * @template {object} Key
 * @template Value
 * @param {() => Value} make
 * @returns {(key: Key) => Value} Gives the same value for a key each time.
 */
function sideTable(make) {
  /** @type {WeakMap<Key, Value>} */
  const values = new WeakMap();
  return (key) => {
    let value = values.get(key);
    if (value === undefined) values.set(key, (value = make()));
    return value;
  };
}

// The constants of both versions. A browser that has only WebGL 1 never meets the others.
const GL = /** @type {typeof WebGL2RenderingContext} */ (
  typeof WebGL2RenderingContext !== 'undefined' ? WebGL2RenderingContext : WebGLRenderingContext
);
