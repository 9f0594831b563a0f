// Remembers what a context has answered, until a call may have changed it. Most questions wait for the GPU's process,
// and a frame would ask dozens for each draw.

/** @type {(owner: object) => Map<number | string, any>} Of a context, or of one of its objects. */
const answersOf = sideTable(() => new Map());

/** @param {object} owner @param {number | string} question @param {() => any} ask */
function remembered(owner, question, ask) {
  const answers = answersOf(owner);
  if (!answers.has(question)) answers.set(question, ask());
  return answers.get(question);
}

/** @param {string[]} parts */
function blendParts(...parts) {
  return ['RGB', 'ALPHA'].flatMap((channels) => parts.map((part) => `BLEND_${part}_${channels}`));
}

/** @param {string[]} parts */
function stencilParts(...parts) {
  return ['STENCIL', 'STENCIL_BACK'].flatMap((face) => parts.map((part) => `${face}_${part}`));
}

// Methods, and the parameters that they change. Extensions' parameters have numbers.
/** @type {[string, (string | number)[]][]} */
const SETTERS_OF_PARAMETERS = [
  ['', ['ALIASED_LINE_WIDTH_RANGE', 'MAX_DRAW_BUFFERS']],
  ['cullFace', ['CULL_FACE_MODE']],
  ['frontFace', ['FRONT_FACE']],
  ['lineWidth', ['LINE_WIDTH']],
  ['depthFunc', ['DEPTH_FUNC']],
  ['depthMask', ['DEPTH_WRITEMASK']],
  ['depthRange', ['DEPTH_RANGE']],
  ['scissor', ['SCISSOR_BOX']],
  ['polygonOffset polygonOffsetClampEXT', ['POLYGON_OFFSET_FACTOR', 'POLYGON_OFFSET_UNITS', 0x8e1b]],
  ['stencilFunc stencilFuncSeparate', stencilParts('FUNC', 'VALUE_MASK')],
  ['stencilMask stencilMaskSeparate', stencilParts('WRITEMASK')],
  ['stencilOp stencilOpSeparate', stencilParts('FAIL', 'PASS_DEPTH_FAIL', 'PASS_DEPTH_PASS')],
  ['blendEquation blendEquationSeparate blendEquationiOES blendEquationSeparateiOES', blendParts('EQUATION')],
  ['blendFunc blendFuncSeparate blendFunciOES blendFuncSeparateiOES', blendParts('SRC', 'DST')],
  ['blendColor', ['BLEND_COLOR']],
  ['colorMask colorMaskiOES', ['COLOR_WRITEMASK']],
  ['clipControlEXT', [0x935c, 0x935d]],
  ['provokingVertexWEBGL', [0x8e4f]],
  ['polygonModeWEBGL', [0x0b40]],
  ['beginTransformFeedback endTransformFeedback bindTransformFeedback', ['TRANSFORM_FEEDBACK_ACTIVE']],
];

/** @type {Set<number>} */
const rememberedParameters = new Set();
for (const [methods, names] of SETTERS_OF_PARAMETERS) {
  const codes = names.map((name) => (typeof name === 'string' ? Reflect.get(GL, name) : name));
  for (const code of codes) rememberedParameters.add(code);
  after(methods, (gl) => {
    for (const code of codes) [code, `${code} by target`].forEach((question) => answersOf(gl).delete(question));
  });
}

/** @param {Gl} gl @param {number} name */
function parameterOf(gl, name) {
  return rememberedParameters.has(name) ? remembered(gl, name, () => gl.getParameter(name)) : gl.getParameter(name);
}

/** A part of the blend state, or the colour mask. @param {Gl} gl @param {number} name @param {number} target */
function parameterOfTarget(gl, name, target) {
  if (!extensionOf(gl, 'OES_draw_buffers_indexed')) return parameterOf(gl, name);
  const byTarget = remembered(gl, `${name} by target`, () => []);
  return (byTarget[target] ??= gl.getIndexedParameter(name, target));
}

/** @param {Gl} gl @param {number} capability @returns {boolean} */
function isOn(gl, capability) {
  return remembered(gl, `enabled ${capability}`, () => gl.isEnabled(capability));
}

// Whether each target blends, which OES_draw_buffers_indexed gives no way to ask.
/** @param {Gl} gl @returns {boolean[]} */
function blendSwitches(gl) {
  return remembered(gl, 'blend switches', () => Array(8).fill(false));
}

// WebGL never refuses these, so there is no need to ask again.
/** @type {Set<number>} */
const CORE_SWITCHES = new Set([GL.CULL_FACE, GL.DEPTH_TEST, GL.STENCIL_TEST, GL.SCISSOR_TEST, GL.POLYGON_OFFSET_FILL]);
for (const [method, isEnabled] of Object.entries({enable: true, disable: false})) {
  after(method, (gl, [capability]) => {
    if (CORE_SWITCHES.has(capability)) answersOf(gl).set(`enabled ${capability}`, isEnabled);
    else answersOf(gl).delete(`enabled ${capability}`);
    if (capability === GL.BLEND) blendSwitches(gl).fill(isEnabled);
  });
  after(`${method}iOES`, (gl, [capability, target]) => {
    if (capability === GL.BLEND) blendSwitches(gl).fill(isEnabled, target, target + 1);
  });
}

/** Of the texture at `target` of the active unit. @param {Gl} gl @param {number} target @param {number} name */
function textureParameterOf(gl, target, name) {
  return remembered(boundTexture(gl, target) ?? {}, name, () => gl.getTexParameter(target, name));
}
after('texParameteri texParameterf', (gl, [target, name]) => answersOf(boundTexture(gl, target) ?? {}).delete(name));
after('samplerParameteri samplerParameterf', (_, [sampler, name]) => answersOf(sampler).delete(name));

/** @param {Gl} gl @param {number} target @param {number} attachment @param {number} name */
function attachmentParameterOf(gl, target, attachment, name) {
  const ask = () => gl.getFramebufferAttachmentParameter(target, attachment, name);
  // An attachment also ends when its object is deleted, so only its level, face and layer are remembered.
  const isOfObject = name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE || name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME;
  return isOfObject ? ask() : remembered(boundFramebuffer(gl, target) ?? {}, `${attachment} ${name}`, ask);
}
after('framebufferTexture2D framebufferTextureLayer', (gl, [target]) =>
  answersOf(boundFramebuffer(gl, target) ?? {}).clear(),
);

/** @param {Gl} gl @param {number} target @returns {WebGLFramebuffer | null} */
function boundFramebuffer(gl, target) {
  const isRead = isWebGl2(gl) && target === GL.READ_FRAMEBUFFER;
  return gl.getParameter(isRead ? GL.READ_FRAMEBUFFER_BINDING : GL.FRAMEBUFFER_BINDING);
}

/** By location, in the vertex array that is bound; absent for 0. @param {Gl} gl @returns {Map<number, number>} */
function divisorsOf(gl) {
  const hasArrays = isWebGl2(gl) || extensionOf(gl, 'OES_vertex_array_object');
  const array = hasArrays && gl.getParameter(GL.VERTEX_ARRAY_BINDING);
  return remembered(array || gl, 'divisors', () => new Map());
}
after('vertexAttribDivisor vertexAttribDivisorANGLE', (gl, [location, divisor]) =>
  divisorsOf(gl).set(location, divisor),
);

/** Where the uniform block at a binding point starts in its buffer. @param {Gl} gl @param {number} point */
function blockStartOf(gl, point) {
  return remembered(gl, `block ${point}`, () => gl.getIndexedParameter(GL.UNIFORM_BUFFER_START, point));
}
after('bindBufferBase', (gl, [target, point]) => {
  if (target === GL.UNIFORM_BUFFER) answersOf(gl).set(`block ${point}`, 0);
});
after('bindBufferRange', (gl, [, point]) => answersOf(gl).delete(`block ${point}`));
