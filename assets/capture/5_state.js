// Asks a context for the state that a draw or a clear will use. Asking is exact even after calls that WebGL refused.

/**
 * @typedef {object} Reflection
 * @property {Map<string, number>} types By a uniform's name, with no index at its end.
 * @property {Set<string>} arrays Those names that had an index.
 * @property {{name: string, target: number, count: number}[]} samplers
 * @property {Record<string, number>} attributes Their first locations.
 * @property {number[]} locations All that the attributes take.
 * @property {{name: string, bytes: number}[]} blocks
 */

/** @type {(gl: Gl) => {colour?: Storage3d, depth?: Storage3d}} */
const canvasStorage = sideTable(() => ({}));

const SAMPLER_TARGETS = new Map(
  Object.entries({
    '2D': GL.TEXTURE_2D,
    '3D': GL.TEXTURE_3D,
    CUBE: GL.TEXTURE_CUBE_MAP,
    '2D_ARRAY': GL.TEXTURE_2D_ARRAY,
  }).flatMap(([shape, target]) =>
    [`SAMPLER_${shape}`, `SAMPLER_${shape}_SHADOW`, `INT_SAMPLER_${shape}`, `UNSIGNED_INT_SAMPLER_${shape}`].map(
      (name) => /** @type {[number, number]} */ ([Reflect.get(GL, name), target]),
    ),
  ),
);

// The uniform calls that WebGL accepts for each type.
const SETTERS = new Map(
  [
    ...Object.entries({FLOAT: ['f'], INT: ['i'], UNSIGNED_INT: ['ui'], BOOL: ['f', 'i', 'ui']}).flatMap(
      ([type, ends]) =>
        [1, 2, 3, 4].map((size) => [size > 1 ? `${type}_VEC${size}` : type, ends.map((end) => size + end)]),
    ),
    ...['2', '3', '4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3'].map((shape) => [
      `FLOAT_MAT${shape}`,
      [`Matrix${shape}f`],
    ]),
  ].map(([name, setters]) => /** @type {[number, string[]]} */ ([Reflect.get(GL, String(name)), setters])),
);

/** @param {string} name */
function withoutLastIndex(name) {
  return name.replace(/\[\d+\]$/, '');
}

/** @param {Gl} gl @param {WebGLProgram} program @returns {Reflection} */
function reflect(gl, program) {
  /** @type {Reflection} */
  const found = {types: new Map(), arrays: new Set(), samplers: [], attributes: {}, locations: [], blocks: []};
  const indices = (/** @type {number} */ name) => Array(gl.getProgramParameter(program, name) ?? 0).keys();
  for (const index of indices(GL.ACTIVE_UNIFORMS)) {
    const {name, type, size} = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index));
    found.types.set(withoutLastIndex(name), type);
    if (name.endsWith(']')) found.arrays.add(withoutLastIndex(name));
    const target = SAMPLER_TARGETS.get(type);
    if (target) found.samplers.push({name: withoutLastIndex(name), target, count: size});
  }
  for (const index of indices(GL.ACTIVE_ATTRIBUTES)) {
    const {name, type} = /** @type {WebGLActiveInfo} */ (gl.getActiveAttrib(program, index));
    const location = gl.getAttribLocation(program, name);
    if (location < 0) continue;
    found.attributes[name] = location;
    const columns = Number(/^Matrix(\d)/.exec(SETTERS.get(type)?.[0] ?? '')?.[1] ?? 1);
    for (let column = 0; column < columns; ++column) found.locations.push(location + column);
  }
  for (const index of isWebGl2(gl) ? indices(GL.ACTIVE_UNIFORM_BLOCKS) : []) {
    const bytes = gl.getActiveUniformBlockParameter(program, index, GL.UNIFORM_BLOCK_DATA_SIZE);
    found.blocks.push({name: gl.getActiveUniformBlockName(program, index) ?? '', bytes});
  }
  return found;
}

/** The calls that took effect, oldest first. @param {Linked} linked @param {Reflection} reflection */
function acceptedUniformCalls(linked, reflection) {
  const isAccepted = (/** @type {UniformCall} */ call) =>
    (SETTERS.get(reflection.types.get(withoutLastIndex(call.name)) ?? 0) ?? ['1i']).includes(call.setter);
  return linked.calls.filter(isAccepted).sort((first, second) => first.time - second.time);
}

/** @param {UniformCall[]} calls @param {{name: string, count: number}} sampler */
function unitsOfSampler(calls, {name, count}) {
  const units = Array(count).fill(0);
  for (const call of calls.filter((each) => withoutLastIndex(each.name) === name)) {
    const first = Number(/\[(\d+)\]$/.exec(call.name)?.[1] ?? 0);
    call.values.slice(0, count - first).forEach((unit, index) => (units[first + index] = unit));
  }
  return units;
}

/** @param {Gl} gl @param {'colour' | 'depth'} which @returns {ImageRef | null} */
function imageOfCanvas(gl, which) {
  const {alpha, depth, stencil, antialias} = gl.getContextAttributes() ?? {};
  if (which === 'depth' && !depth && !stencil) return null;
  const extent = {width: gl.drawingBufferWidth, height: gl.drawingBufferHeight, depth: 1};
  let storage = canvasStorage(gl)[which];
  if (storage?.extent.width !== extent.width || storage.extent.height !== extent.height) {
    const ofDepth = depth ? (stencil ? 0x88f0 : 0x81a6) : GL.STENCIL_INDEX8;
    storage = canvasStorage(gl)[which] = {
      name: which === 'colour' ? 'screen' : 'depth',
      object: null,
      target: GL.RENDERBUFFER,
      format: which === 'depth' ? ofDepth : alpha ? GL.RGBA : GL.RGB,
      type: which === 'depth' ? 0 : GL.UNSIGNED_BYTE,
      extent,
      levels: new Set([0]),
      immutable: true,
      samples: antialias ? 4 : 0,
      read: new Map(),
    };
  }
  return {storage, level: 0, layer: 0};
}

/** @param {Gl} gl @param {number} target @param {number} attachment @returns {ImageRef | null} */
function attachedImage(gl, target, attachment) {
  const ask = (/** @type {number} */ name) => attachmentParameterOf(gl, target, attachment, name);
  const kind = ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
  const storage = kind ? imageFacts(ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) ?? {}).storage : undefined;
  if (!storage) return null;
  if (kind !== GL.TEXTURE) return {storage, level: 0, layer: 0};
  const face = faceOf(ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE));
  const layer = face ?? (storage.target === GL.TEXTURE_2D ? 0 : ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER));
  return {storage, level: ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL), layer};
}

/** @param {Gl} gl @param {number} target */
function attachedDepth(gl, target) {
  const points = [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT, ...(isWebGl2(gl) ? [] : [GL.DEPTH_STENCIL_ATTACHMENT])];
  return points.map((point) => attachedImage(gl, target, point)).find((image) => image) ?? null;
}

/** @typedef {{colours: (ImageRef | null)[], depth: ImageRef | null}} Attached */

/** @param {Gl} gl @returns {Attached} */
function drawnImages(gl) {
  const hasSeveral = isWebGl2(gl) || extensionOf(gl, 'WEBGL_draw_buffers');
  if (!gl.getParameter(GL.FRAMEBUFFER_BINDING)) {
    const isDrawn = !hasSeveral || gl.getParameter(GL.DRAW_BUFFER0) !== GL.NONE;
    return {colours: isDrawn ? [imageOfCanvas(gl, 'colour')] : [], depth: imageOfCanvas(gl, 'depth')};
  }
  const count = hasSeveral ? Math.min(parameterOf(gl, GL.MAX_DRAW_BUFFERS), 8) : 1;
  const colours = [...Array(count).keys()].map((index) => {
    const point = hasSeveral ? gl.getParameter(GL.DRAW_BUFFER0 + index) : GL.COLOR_ATTACHMENT0;
    return point === GL.NONE ? null : attachedImage(gl, GL.FRAMEBUFFER, point);
  });
  while (colours.at(-1) === null) colours.pop();
  return {colours, depth: attachedDepth(gl, GL.FRAMEBUFFER)};
}

/** @param {Gl} gl */
function readImages(gl) {
  const target = isWebGl2(gl) ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER;
  if (!boundFramebuffer(gl, target)) {
    return {colour: imageOfCanvas(gl, 'colour'), depth: imageOfCanvas(gl, 'depth')};
  }
  const point = isWebGl2(gl) ? gl.getParameter(GL.READ_BUFFER) : GL.COLOR_ATTACHMENT0;
  return {colour: point === GL.NONE ? null : attachedImage(gl, target, point), depth: attachedDepth(gl, target)};
}

/** @param {Gl} gl */
function scissorOf(gl) {
  return isOn(gl, GL.SCISSOR_TEST) ? [...parameterOf(gl, GL.SCISSOR_BOX)] : null;
}

/** @param {Gl} gl @param {number} target How colours reach the target at that location. */
function blendStateOf(gl, target) {
  const ask = (/** @type {string} */ name) => parameterOfTarget(gl, Reflect.get(GL, name), target);
  return {
    blend: blendSwitches(gl)[target] ? blendParts('EQUATION', 'SRC', 'DST').map(ask) : null,
    color_mask: /** @type {boolean[]} */ ([...ask('COLOR_WRITEMASK')]),
  };
}

/** @param {Gl} gl */
function extendedStateOf(gl) {
  const ask = (/** @type {string} */ extension, /** @type {string} */ name) => {
    const constants = extensionOf(gl, extension);
    return constants ? parameterOf(gl, constants[name]) : null;
  };
  return {
    clip_from_top: ask('EXT_clip_control', 'CLIP_ORIGIN_EXT') === 0x8ca2,
    clip_from_zero: ask('EXT_clip_control', 'CLIP_DEPTH_MODE_EXT') === 0x935f,
    depth_clamp: Boolean(extensionOf(gl, 'EXT_depth_clamp')) && isOn(gl, 0x864f),
    polygon_offset_clamp: ask('EXT_polygon_offset_clamp', 'POLYGON_OFFSET_CLAMP_EXT'),
    first_provokes: ask('WEBGL_provoking_vertex', 'PROVOKING_VERTEX_WEBGL') === 0x8e4d,
    clip_distances: extensionOf(gl, 'WEBGL_clip_cull_distance')
      ? [...Array(8).keys()].reduce((bits, index) => bits | (Number(isOn(gl, 0x3000 + index)) << index), 0)
      : 0,
  };
}

/** @param {Gl} gl @param {Attached} attached */
function fixedStateOf(gl, {colours, depth}) {
  const ask = (/** @type {string} */ name) => parameterOf(gl, Reflect.get(GL, name));
  const stencilFace = (/** @type {string} */ face) =>
    ['FUNC', 'REF', 'VALUE_MASK', 'WRITEMASK', 'FAIL', 'PASS_DEPTH_FAIL', 'PASS_DEPTH_PASS'].map((name) =>
      ask(face + name),
    );
  const format = depth?.storage.format ?? 0;
  return {
    viewport: [...ask('VIEWPORT')],
    scissor: scissorOf(gl),
    cull: isOn(gl, GL.CULL_FACE) ? ask('CULL_FACE_MODE') : null,
    front: ask('FRONT_FACE'),
    line_width: Math.min(ask('LINE_WIDTH'), ask('ALIASED_LINE_WIDTH_RANGE')[1]),
    depth_test: isOn(gl, GL.DEPTH_TEST) && hasDepth(format) ? ask('DEPTH_FUNC') : null,
    depth_write: ask('DEPTH_WRITEMASK'),
    depth_range: [...ask('DEPTH_RANGE')],
    polygon_offset: isOn(gl, GL.POLYGON_OFFSET_FILL)
      ? [ask('POLYGON_OFFSET_FACTOR'), ask('POLYGON_OFFSET_UNITS')]
      : null,
    stencil: isOn(gl, GL.STENCIL_TEST) && hasStencil(format) ? ['STENCIL_', 'STENCIL_BACK_'].map(stencilFace) : null,
    ...blendStateOf(gl, 0),
    blend_at: colours.length > 1 ? colours.map((_, target) => blendStateOf(gl, target)) : null,
    blend_color: [...ask('BLEND_COLOR')],
    alpha_to_coverage: isOn(gl, GL.SAMPLE_ALPHA_TO_COVERAGE),
    ...extendedStateOf(gl),
  };
}

/** @param {Gl} gl @param {Attached} attached */
function unreplayedStateOf(gl, {colours}) {
  const names = [];
  const modes = extensionOf(gl, 'WEBGL_polygon_mode');
  if (modes && parameterOf(gl, modes.POLYGON_MODE_WEBGL) !== modes.FILL_WEBGL) names.push('the polygon mode');
  const canvasFormat = Reflect.get(gl, 'drawingBufferFormat') ?? GL.RGBA8;
  /** @type {number[]} */
  const usualFormats = [GL.RGBA8, GL.RGB8];
  if (colours[0]?.storage.name === 'screen' && !usualFormats.includes(canvasFormat))
    names.push("the canvas's format, for which RGBA8 stands");
  if (colours[0]?.storage.samples && isOn(gl, GL.SAMPLE_COVERAGE)) names.push('sample coverage');
  if (isWebGl2(gl) && parameterOf(gl, GL.TRANSFORM_FEEDBACK_ACTIVE)) names.push('transform feedback');
  return names;
}

/** How the texture at `target` of the active unit is read. @param {Gl} gl @param {number} target */
function samplerStateOf(gl, target) {
  const sampler = isWebGl2(gl) && gl.getParameter(GL.SAMPLER_BINDING);
  const ask = (/** @type {number} */ name) =>
    sampler
      ? remembered(sampler, name, () => gl.getSamplerParameter(sampler, name))
      : textureParameterOf(gl, target, name);
  const common = {
    min: ask(GL.TEXTURE_MIN_FILTER),
    mag: ask(GL.TEXTURE_MAG_FILTER),
    wrap: [ask(GL.TEXTURE_WRAP_S), ask(GL.TEXTURE_WRAP_T), ask(isWebGl2(gl) ? GL.TEXTURE_WRAP_R : GL.TEXTURE_WRAP_T)],
    anisotropy: extensionOf(gl, 'EXT_texture_filter_anisotropic') ? ask(TEXTURE_MAX_ANISOTROPY) : 1,
    base_level: 0,
    max_level: 1000,
  };
  if (!isWebGl2(gl)) return common;
  return {
    ...common,
    compare: ask(GL.TEXTURE_COMPARE_MODE) === GL.NONE ? null : ask(GL.TEXTURE_COMPARE_FUNC),
    lod_range: [ask(GL.TEXTURE_MIN_LOD), ask(GL.TEXTURE_MAX_LOD)],
    base_level: textureParameterOf(gl, target, GL.TEXTURE_BASE_LEVEL),
    max_level: textureParameterOf(gl, target, GL.TEXTURE_MAX_LEVEL),
  };
}
