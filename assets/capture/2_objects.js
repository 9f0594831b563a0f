// Keeps, from the page's start, what WebGL cannot be asked for later.

/** @typedef {{vertex: string, fragment: string, calls: UniformCall[], reflection?: Reflection}} Linked */
/** @typedef {{width: number, height: number, depth: number}} Extent */
/**
 * A texture or a renderbuffer with one size and format. Giving it another makes a new Storage.
 * @typedef {object} Storage3d
 * @property {string} name
 * @property {WebGLTexture | WebGLRenderbuffer | null} object Null for the canvas.
 * @property {number} target
 * @property {number} format The internal format.
 * @property {number} type Decides the precision of an unsized format.
 * @property {Extent} extent Of level 0.
 * @property {Set<number>} levels Those that are defined.
 * @property {boolean} immutable
 * @property {number} samples
 * @property {Map<string, Texels>} read The images that were read and have not changed since, by imageKey.
 */

/**
 * @type {(gl: Gl) => {extensions: Map<string, any>, program: WebGLProgram | null, errors: number[], objects: number}}
 */
const contextFacts = sideTable(() => ({extensions: new Map(), program: null, errors: [], objects: 0}));
/** @type {(shader: WebGLShader) => {type: number, given: string, compiled: string}} */
const shaderFacts = sideTable(() => ({type: 0, given: '', compiled: ''}));
/** @type {(object: object) => {name: string, storage?: Storage3d, isAttached: boolean}} */
const imageFacts = sideTable(() => ({name: '', isAttached: false}));
/** @type {WeakMap<WebGLProgram, Linked>} */
const linkedPrograms = new WeakMap();

let lastDisturbance = 0; // When the page last did what pages do while they load.

function noteDisturbance() {
  lastDisturbance = performance.now();
}

/** @param {Gl} gl @param {string} name */
function extensionOf(gl, name) {
  return contextFacts(gl).extensions.get(name.toLowerCase());
}

after('getExtension', (gl, [name], extension) => {
  if (!extension || extensionOf(gl, name) === extension) return;
  contextFacts(gl).extensions.set(String(name).toLowerCase(), extension);
  wrapMethodsOf(extension, gl);
});

// The recorder takes errors to learn which draws were refused, and the page still gets them.
hook('getError', (gl, _, call) => contextFacts(gl).errors.shift() ?? call());

after('createShader', (_, [type], shader) => shader && (shaderFacts(shader).type = type));
after('shaderSource', (_, [shader, text]) => shader && (shaderFacts(shader).given = String(text)));
after('compileShader', (_, [shader]) => shader && (shaderFacts(shader).compiled = shaderFacts(shader).given));
after('linkProgram', (gl, [program]) => {
  const shaders = (gl.getAttachedShaders(program) ?? []).map(shaderFacts);
  const source = (/** @type {number} */ type) => shaders.find((shader) => shader.type === type)?.compiled ?? '';
  linkedPrograms.set(program, {vertex: source(GL.VERTEX_SHADER), fragment: source(GL.FRAGMENT_SHADER), calls: []});
  noteDisturbance();
});
const COMPLETION_STATUS = 0x91b1;
after('getProgramParameter getShaderParameter', (_, [, name], isDone) => {
  if (name === COMPLETION_STATUS && !isDone) noteDisturbance();
});

// A deleted program works until another is used, as one is for a moment when a texture is read. So its deletion waits.
/** @type {WeakSet<WebGLProgram>} */
const deletedInUse = new WeakSet();
hook('deleteProgram', (gl, [program], call) => {
  if (program && program === contextFacts(gl).program) deletedInUse.add(program);
  else call();
});
after('useProgram', (gl) => {
  const [before, now] = [contextFacts(gl).program, gl.getParameter(GL.CURRENT_PROGRAM)];
  contextFacts(gl).program = now;
  if (before && before !== now && deletedInUse.has(before)) gl.deleteProgram(before);
});

const TEXTURE_BINDINGS = new Map(
  [
    [GL.TEXTURE_2D, GL.TEXTURE_BINDING_2D],
    [GL.TEXTURE_CUBE_MAP, GL.TEXTURE_BINDING_CUBE_MAP],
    [GL.TEXTURE_3D, GL.TEXTURE_BINDING_3D],
    [GL.TEXTURE_2D_ARRAY, GL.TEXTURE_BINDING_2D_ARRAY],
  ].map((pair) => /** @type {[number, number]} */ (pair)),
);

/** From 0 to 5 for a cube's face, and otherwise undefined. @param {number} target */
function faceOf(target) {
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face >= 0 && face < 6 ? face : undefined;
}

/** @param {Gl} gl @param {number} target @returns {WebGLTexture | null} */
function boundTexture(gl, target) {
  const binding = TEXTURE_BINDINGS.get(faceOf(target) === undefined ? target : GL.TEXTURE_CUBE_MAP);
  return binding ? gl.getParameter(binding) : null;
}

/** @param {Gl} gl @param {number} target */
function boundStorage(gl, target) {
  const texture = boundTexture(gl, target);
  return texture ? imageFacts(texture).storage : undefined;
}

/** @param {Storage3d} storage @param {number} level @returns {Extent} */
function extentOfLevel({extent, target}, level) {
  const halved = (/** @type {number} */ length) => Math.max(length >> level, 1);
  const depth = target === GL.TEXTURE_3D ? halved(extent.depth) : extent.depth;
  return {width: halved(extent.width), height: halved(extent.height), depth};
}

/** @param {Storage3d} storage */
function levelsOfFullChain({extent, target}) {
  return 32 - Math.clz32(Math.max(extent.width, extent.height, target === GL.TEXTURE_3D ? extent.depth : 1));
}

/**
 * @param {Gl} gl
 * @param {object} object
 * @param {Pick<Storage3d, 'target' | 'format' | 'extent'> & Partial<Storage3d>} shape
 */
function newStorage(gl, object, shape) {
  const facts = imageFacts(object);
  facts.name ||= `${shape.target === GL.RENDERBUFFER ? 'renderbuffer' : 'texture'} ${++contextFacts(gl).objects}`;
  const defaults = {type: 0, levels: new Set([0]), immutable: false, samples: 0, read: new Map()};
  return (facts.storage = {name: facts.name, object, ...defaults, ...shape});
}

/**
 * @param {Gl} gl
 * @param {number} faceOrTarget
 * @param {{level: number, format: number, type: number, width: number, height: number, depth?: number}} image
 */
function defineImage(gl, faceOrTarget, {level, format, type, width, height, depth = 1}) {
  const texture = boundTexture(gl, faceOrTarget);
  if (!texture || !(width > 0 && height > 0 && depth > 0)) return;
  const isFace = faceOf(faceOrTarget) !== undefined;
  const target = isFace ? GL.TEXTURE_CUBE_MAP : faceOrTarget;
  const old = imageFacts(texture).storage;
  if (old?.immutable) return;
  const expected = old && extentOfLevel(old, level);
  const fits = old?.format === format && old.type === type && expected?.width === width && expected.height === height;
  if (fits && (isFace || expected.depth === depth)) {
    old.levels.add(level);
  } else if (level > 0 && old?.levels.has(0)) {
    old.levels.delete(level);
  } else {
    const layers = isFace ? 6 : depth << (target === GL.TEXTURE_3D ? level : 0);
    const extent = {width: width << level, height: height << level, depth: layers};
    newStorage(gl, texture, {target, format, type, extent, levels: new Set([level])});
  }
}

after('texImage2D', (gl, args) => {
  const [target, level, format] = args;
  if (args.length > 6) return defineImage(gl, target, {level, format, type: args[7], width: args[3], height: args[4]});
  const source = args[5];
  const width = source.videoWidth || source.naturalWidth || source.displayWidth || source.width;
  const height = source.videoHeight || source.naturalHeight || source.displayHeight || source.height;
  defineImage(gl, target, {level, format, type: args[4], width, height});
});
after('texImage3D', (gl, [target, level, format, width, height, depth, , , type]) =>
  defineImage(gl, target, {level, format, type, width, height, depth}),
);
after('compressedTexImage2D', (gl, [target, level, format, width, height]) =>
  defineImage(gl, target, {level, format, type: 0, width, height}),
);
after('compressedTexImage3D', (gl, [target, level, format, width, height, depth]) =>
  defineImage(gl, target, {level, format, type: 0, width, height, depth}),
);
after('copyTexImage2D', (gl, [target, level, format, , , width, height]) =>
  defineImage(gl, target, {level, format, type: GL.UNSIGNED_BYTE, width, height}),
);
after('texStorage2D texStorage3D', (gl, [target, count, format, width, height, depth = 1]) => {
  const texture = boundTexture(gl, target);
  if (!texture || imageFacts(texture).storage?.immutable || !(width > 0 && height > 0)) return;
  const extent = {width, height, depth: target === GL.TEXTURE_CUBE_MAP ? 6 : depth};
  newStorage(gl, texture, {target, format, extent, levels: new Set(Array(count).keys()), immutable: true});
});
after('generateMipmap', (gl, [target]) => {
  const storage = boundStorage(gl, target);
  if (!storage) return;
  storage.read.clear();
  const isPowerOfTwo = (/** @type {number} */ length) => (length & (length - 1)) === 0;
  if (
    storage.immutable ||
    !(isWebGl2(gl) || (isPowerOfTwo(storage.extent.width) && isPowerOfTwo(storage.extent.height)))
  )
    return;
  for (let level = 1; level < levelsOfFullChain(storage); ++level) storage.levels.add(level);
});

const UPLOADS =
  'texImage2D texImage3D texSubImage2D texSubImage3D ' +
  'compressedTexImage2D compressedTexImage3D compressedTexSubImage2D compressedTexSubImage3D';
after(`${UPLOADS} copyTexImage2D copyTexSubImage2D copyTexSubImage3D`, (gl, [target]) =>
  boundStorage(gl, target)?.read.clear(),
);

// A texture's first texels are a sign of loading. Its later ones may be a video's, and a target gets none.
/** @type {WeakSet<Storage3d>} */
const filledStorages = new WeakSet();
after(UPLOADS, (gl, args) => {
  const storage = boundStorage(gl, args[0]);
  if (!storage || args.includes(null) || filledStorages.has(storage)) return;
  filledStorages.add(storage);
  noteDisturbance();
});

/** @param {Gl} gl @param {number} asked @param {number} format @param {number} width @param {number} height */
function defineRenderbuffer(gl, asked, format, width, height) {
  const object = gl.getParameter(GL.RENDERBUFFER_BINDING);
  if (!object) return;
  // A driver may give more samples than were asked for.
  const samples = asked && gl.getRenderbufferParameter(GL.RENDERBUFFER, GL.RENDERBUFFER_SAMPLES);
  newStorage(gl, object, {target: GL.RENDERBUFFER, format, samples, extent: {width, height, depth: 1}});
}
after('renderbufferStorage', (gl, [, format, width, height]) => defineRenderbuffer(gl, 0, format, width, height));
after('renderbufferStorageMultisample', (gl, [, asked, format, width, height]) =>
  defineRenderbuffer(gl, asked, format, width, height),
);

/** @param {WebGLTexture} texture */
function noteAttached(texture) {
  const facts = imageFacts(texture);
  if (!facts.isAttached) facts.storage?.read.clear();
  facts.isAttached = true;
}
after('framebufferTexture2D', (_, args) => args[3] && noteAttached(args[3]));
after('framebufferTextureLayer', (_, args) => args[2] && noteAttached(args[2]));
