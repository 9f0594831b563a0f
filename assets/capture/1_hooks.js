// Wraps the methods of WebGL contexts, so that the other files hear of the page's calls and not of their own.

/** @typedef {WebGL2RenderingContext} Gl  A WebGL 1 context has this type too; `isWebGl2` tells them apart. */
/** @typedef {(gl: Gl, args: any[], call: () => any) => any} Hook  It must make the call, and return its result. */

let isOwnCall = false;
/** @type {Map<string, Hook[]>} */
const hooksByMethod = new Map();
/** @type {Map<string, string>} */
const listenerErrors = new Map(); // By the methods that were listened to.

// Pages give these fractions, such as half a canvas's width, and WebGL drops what follows the point.
const TAKES_INTEGERS =
  /^(tex(?!Parameter)|compressedTex|copy|renderbuffer|draw|multiDraw|blit|buffer|bind|vertexAttribD)/;

/** @param {any} value */
function asWebGlInteger(value) {
  if (!['number', 'string', 'boolean'].includes(typeof value)) return value;
  return Number.isFinite(Number(value)) ? Math.trunc(value) : 0;
}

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
    try {
      listener(gl, args, result);
    } catch (error) {
      // The page must run on as it would without us.
      listenerErrors.set(methods, String(error));
    }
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
    const takesIntegers = TAKES_INTEGERS.test(method);
    owner[method] = /** @this {any} */ function (/** @type {any[]} */ ...given) {
      if (isOwnCall) return original.apply(this, given);
      const args = takesIntegers ? given.map(asWebGlInteger) : given;
      const gl = contextOfExtension ?? this;
      /** @type {(index: number) => any} */
      const run = (index) =>
        index === hooks.length ? original.apply(this, given) : hooks[index](gl, args, () => run(index + 1));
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
