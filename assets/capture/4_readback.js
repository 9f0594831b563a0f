// Reads one image of a texture, a renderbuffer or the canvas, and leaves the context's state as it was. A shader does
// the reading, because WebGL can read few formats directly and no compressed one.

/** @typedef {{format: number, type: number, bytes: Uint8Array}} Texels  As glTexImage2D would take them. */
/** @typedef {{storage: Storage3d, level: number, layer: number}} ImageRef */

/** @type {(gl: Gl) => Map<string, WebGLProgram>} */
const readingPrograms = sideTable(() => new Map());

// Changes state, and puts it back in the reverse order.
class Borrowed {
  /** @param {Gl} gl */
  constructor(gl) {
    this.gl = gl;
    /** @type {(() => void)[]} */
    this.undo = [];
  }

  /** @param {number} name @param {(value: any) => void} setter @param {any} value */
  set(name, setter, value) {
    const old = parameterOf(this.gl, name);
    setter(value);
    this.undo.push(() => setter(old));
  }

  /** @param {number} target @param {number} name @param {number} value */
  setTextureParameter(target, name, value) {
    const old = textureParameterOf(this.gl, target, name);
    this.gl.texParameteri(target, name, value);
    this.undo.push(() => this.gl.texParameteri(target, name, old));
  }

  /** @param {number} target @param {WebGLTexture | null} texture */
  bindTexture(target, texture) {
    this.set(TEXTURE_BINDINGS.get(target) ?? 0, (bound) => this.gl.bindTexture(target, bound), texture);
  }

  /** @param {number} target @param {WebGLFramebuffer | null} framebuffer */
  bindFramebuffer(target, framebuffer) {
    const name = target === GL.READ_FRAMEBUFFER ? GL.READ_FRAMEBUFFER_BINDING : GL.FRAMEBUFFER_BINDING;
    if (target === GL.FRAMEBUFFER && isWebGl2(this.gl)) this.bindFramebuffer(GL.READ_FRAMEBUFFER, framebuffer);
    const own = target === GL.FRAMEBUFFER && isWebGl2(this.gl) ? GL.DRAW_FRAMEBUFFER : target;
    this.set(name, (bound) => this.gl.bindFramebuffer(own, bound), framebuffer);
  }

  /** @param {number} target */
  bindNewFramebuffer(target) {
    const made = this.gl.createFramebuffer();
    this.undo.push(() => this.gl.deleteFramebuffer(made));
    this.bindFramebuffer(target, made);
  }

  /** Makes a texture for the bound framebuffer. @param {number} attachment @param {() => void} allocate */
  attachNewTexture(attachment, allocate) {
    const {gl} = this;
    const made = gl.createTexture();
    this.undo.push(() => gl.deleteTexture(made));
    this.bindTexture(GL.TEXTURE_2D, made);
    allocate();
    gl.framebufferTexture2D(GL.FRAMEBUFFER, attachment, GL.TEXTURE_2D, made, 0);
    return made;
  }

  /** Changes only the first target's, where the others may have a state of their own. */
  resetBlending() {
    const {gl} = this;
    const indexed = extensionOf(gl, 'OES_draw_buffers_indexed');
    const put = (/** @type {boolean} */ blends, /** @type {boolean[]} */ [r, g, b, a]) => {
      if (indexed) {
        indexed[blends ? 'enableiOES' : 'disableiOES'](GL.BLEND, 0);
        indexed.colorMaskiOES(0, r, g, b, a);
      } else {
        gl[blends ? 'enable' : 'disable'](GL.BLEND);
        gl.colorMask(r, g, b, a);
      }
    };
    const old = blendStateOf(gl, 0);
    put(false, [true, true, true, true]);
    this.undo.push(() => put(old.blend !== null, old.color_mask));
  }

  /** Turns off all that could change a drawn or a read pixel. */
  resetPixelState() {
    const {gl} = this;
    /** @type {number[]} */
    const switches = [GL.CULL_FACE, GL.DEPTH_TEST, GL.STENCIL_TEST, GL.SCISSOR_TEST, GL.DITHER];
    for (const name of isWebGl2(gl) ? [...switches, GL.RASTERIZER_DISCARD] : switches) {
      if (!isOn(gl, name)) continue;
      gl.disable(name);
      this.undo.push(() => gl.enable(name));
    }
    this.resetBlending();
    const modes = extensionOf(gl, 'WEBGL_polygon_mode');
    if (modes) {
      this.set(modes.POLYGON_MODE_WEBGL, (mode) => modes.polygonModeWEBGL(GL.FRONT_AND_BACK, mode), modes.FILL_WEBGL);
    }
    this.set(GL.PACK_ALIGNMENT, (bytes) => gl.pixelStorei(GL.PACK_ALIGNMENT, bytes), 4);
    if (!isWebGl2(gl)) return;
    for (const name of [GL.PACK_ROW_LENGTH, GL.PACK_SKIP_PIXELS, GL.PACK_SKIP_ROWS]) {
      this.set(name, (value) => gl.pixelStorei(name, value), 0);
    }
    this.set(GL.PIXEL_PACK_BUFFER_BINDING, (bound) => gl.bindBuffer(GL.PIXEL_PACK_BUFFER, bound), null);
  }

  /** @template T @param {Gl} gl @param {(state: Borrowed) => T} work */
  static during(gl, work) {
    const state = new Borrowed(gl);
    try {
      return work(state);
    } finally {
      for (const undo of state.undo.reverse()) undo();
    }
  }
}

/** @param {boolean} isVersion2 @param {number} target @param {TexelClass} texels */
function readingShader(isVersion2, target, texels) {
  const isCube = target === GL.TEXTURE_CUBE_MAP;
  const shape = isCube ? 'Cube' : target === GL.TEXTURE_3D ? '3D' : target === GL.TEXTURE_2D_ARRAY ? '2DArray' : '2D';
  const prefix = texels === 'int' ? 'i' : texels === 'uint' ? 'u' : '';
  const places = {Cube: 'direction', '2D': 'uv', '3D': 'vec3(uv, (layer + 0.5) / size.z)', '2DArray': 'vec3(uv, layer)'};
  const givesWords = isVersion2 && texels !== 'bytes' && texels !== 'srgb';
  const results = {
    bytes: 'texel',
    srgb: `vec4(mix(12.92 * texel.rgb, 1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, texel.rgb)),
                texel.a)`,
    half: 'uvec4(packHalf2x16(texel.rg), packHalf2x16(texel.ba), 0, 0)',
    float: 'floatBitsToUint(texel)',
    depth: 'floatBitsToUint(texel)',
    int: 'uvec4(texel)',
    uint: 'texel',
  };
  return `${isVersion2 ? '#version 300 es' : ''}
    precision highp float;
    precision highp int;
    uniform highp ${prefix}sampler${shape} source;
    uniform vec4 size; // The last number is the first layer that is read.
    ${isVersion2 ? `out ${givesWords ? 'u' : ''}vec4 result;` : '#define result gl_FragColor'}
    void main() {
      float below = floor(gl_FragCoord.y / size.y), layer = size.w + below;
      vec2 uv = (gl_FragCoord.xy - vec2(0, below * size.y)) / size.xy, c = 2.0 * uv - 1.0;
      float side = 1.0 - 2.0 * mod(layer, 2.0);
      vec3 direction = layer < 2.0 ? vec3(side, -c.y, -side * c.x)
                     : layer < 4.0 ? vec3(c.x, side, side * c.y) : vec3(side * c.x, -c.y, side);
      ${prefix}vec4 texel = texture${isVersion2 ? '' : shape}(source, ${places[shape]});
      result = ${givesWords || texels === 'srgb' ? results[texels] : 'texel'};
    }`;
}

/** @param {Gl} gl @param {string} fragment */
function readingProgram(gl, fragment) {
  const known = readingPrograms(gl).get(fragment);
  if (known && gl.isProgram(known)) return known;
  const program = gl.createProgram();
  const vertex = `${isWebGl2(gl) ? '#version 300 es\nin' : 'attribute'} vec4 at; void main() { gl_Position = at; }`;
  for (const [type, text] of new Map([
    [Number(GL.VERTEX_SHADER), vertex],
    [GL.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'at');
  gl.linkProgram(program);
  readingPrograms(gl).set(fragment, program);
  return program;
}

/** Draws a triangle that covers the viewport. @param {Borrowed} state */
function coverViewport(state) {
  const {gl} = state;
  const arrays = isWebGl2(gl) ? null : gl.getExtension('OES_vertex_array_object');
  const array = arrays ? arrays.createVertexArrayOES() : gl.createVertexArray();
  const corners = gl.createBuffer();
  state.undo.push(() => (arrays ? arrays.deleteVertexArrayOES(array) : gl.deleteVertexArray(array)));
  state.undo.push(() => gl.deleteBuffer(corners));
  state.set(
    GL.VERTEX_ARRAY_BINDING,
    (bound) => (arrays ? arrays.bindVertexArrayOES(bound) : gl.bindVertexArray(bound)),
    array,
  );
  state.set(GL.ARRAY_BUFFER_BINDING, (bound) => gl.bindBuffer(GL.ARRAY_BUFFER, bound), corners);
  gl.bufferData(GL.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), GL.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, GL.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.drawArrays(GL.TRIANGLES, 0, 3);
}

/**
 * Reads the framebuffer that is bound.
 * @param {Gl} gl
 * @param {Extent} extent
 * @param {TexelClass} texels
 * @returns {Texels}
 */
function readPixelsOf(gl, {width, height}, texels) {
  if (texels === 'bytes' || texels === 'srgb') {
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
    return {format: GL.RGBA, type: GL.UNSIGNED_BYTE, bytes};
  }
  const words = new Uint32Array(4 * width * height);
  if (isWebGl2(gl)) gl.readPixels(0, 0, width, height, GL.RGBA_INTEGER, GL.UNSIGNED_INT, words);
  else gl.readPixels(0, 0, width, height, GL.RGBA, GL.FLOAT, new Float32Array(words.buffer));
  const firstWords = (/** @type {number} */ count) => {
    const kept = new Uint32Array(count * width * height);
    for (let index = 0; index < kept.length; ++index)
      kept[index] = words[4 * Math.floor(index / count) + (index % count)];
    return bytesOf(kept);
  };
  if (texels === 'depth') return {format: GL.RED, type: GL.FLOAT, bytes: firstWords(1)};
  if (texels === 'half' && isWebGl2(gl)) return {format: GL.RGBA, type: GL.HALF_FLOAT, bytes: firstWords(2)};
  if (texels === 'half' || texels === 'float') return {format: GL.RGBA, type: GL.FLOAT, bytes: bytesOf(words)};
  return {format: GL.RGBA_INTEGER, type: texels === 'int' ? GL.INT : GL.UNSIGNED_INT, bytes: bytesOf(words)};
}

/** @param {Borrowed} state @param {ImageRef} image @param {number} [layers] They are drawn one above the other. */
function readTextureImage(state, {storage, level, layer}, layers = 1) {
  const {gl} = state;
  const {target} = storage;
  const texels = texelClassOf(storage);
  const {width, height, depth} = extentOfLevel(storage, level);
  const extent = {width, height: height * layers, depth: 1};
  const isBytes = texels === 'bytes' || texels === 'srgb';
  state.bindNewFramebuffer(GL.FRAMEBUFFER);
  state.attachNewTexture(GL.COLOR_ATTACHMENT0, () => {
    if (isWebGl2(gl))
      return gl.texStorage2D(GL.TEXTURE_2D, 1, isBytes ? GL.RGBA8 : GL.RGBA32UI, extent.width, extent.height);
    if (!isBytes) ['OES_texture_float', 'WEBGL_color_buffer_float'].forEach((name) => gl.getExtension(name));
    const type = isBytes ? GL.UNSIGNED_BYTE : GL.FLOAT;
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, extent.width, extent.height, 0, GL.RGBA, type, null);
  });

  const unit = gl.getParameter(GL.ACTIVE_TEXTURE) - GL.TEXTURE0;
  state.bindTexture(target, storage.object);
  // In WebGL 1 it is the size of the viewport that picks the level.
  state.setTextureParameter(
    target,
    GL.TEXTURE_MIN_FILTER,
    level > 0 && !isWebGl2(gl) ? GL.NEAREST_MIPMAP_NEAREST : GL.NEAREST,
  );
  state.setTextureParameter(target, GL.TEXTURE_MAG_FILTER, GL.NEAREST);
  state.setTextureParameter(target, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
  state.setTextureParameter(target, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
  if (extensionOf(gl, 'EXT_texture_filter_anisotropic')) state.setTextureParameter(target, TEXTURE_MAX_ANISOTROPY, 1);
  if (isWebGl2(gl)) {
    state.set(GL.SAMPLER_BINDING, (bound) => gl.bindSampler(unit, bound), null);
    state.setTextureParameter(target, GL.TEXTURE_COMPARE_MODE, GL.NONE);
    state.setTextureParameter(target, GL.TEXTURE_BASE_LEVEL, level);
    state.setTextureParameter(target, GL.TEXTURE_MAX_LEVEL, level);
  }

  const program = readingProgram(gl, readingShader(isWebGl2(gl), target, texels));
  state.set(GL.CURRENT_PROGRAM, (used) => gl.useProgram(used), program);
  gl.uniform1i(gl.getUniformLocation(program, 'source'), unit);
  gl.uniform4f(gl.getUniformLocation(program, 'size'), width, height, depth, layer);
  state.set(GL.VIEWPORT, ([x, y, width, height]) => gl.viewport(x, y, width, height), [
    0,
    0,
    extent.width,
    extent.height,
  ]);
  coverViewport(state);
  return readPixelsOf(gl, extent, texels);
}

const TEXTURE_MAX_ANISOTROPY = 0x84fe;

/** @param {Borrowed} state @param {Storage3d} storage */
function readRenderbuffer(state, storage) {
  const {gl} = state;
  const {width, height} = storage.extent;
  const isDepth = texelClassOf(storage) === 'depth';
  const attachment = isDepth
    ? hasStencil(storage.format)
      ? GL.DEPTH_STENCIL_ATTACHMENT
      : GL.DEPTH_ATTACHMENT
    : GL.COLOR_ATTACHMENT0;
  if (!isWebGl2(gl)) {
    state.bindNewFramebuffer(GL.FRAMEBUFFER);
    gl.framebufferRenderbuffer(GL.FRAMEBUFFER, attachment, GL.RENDERBUFFER, storage.object);
    /** @type {number[]} */
    const floats = [GL.RGBA32F, GL.RGBA16F, GL.RGB16F];
    return readPixelsOf(gl, storage.extent, floats.includes(storage.format) ? 'float' : 'bytes');
  }
  const format = storage.format === GL.DEPTH_STENCIL ? GL.DEPTH24_STENCIL8 : storage.format;
  state.bindNewFramebuffer(GL.FRAMEBUFFER);
  const object = state.attachNewTexture(attachment, () => gl.texStorage2D(GL.TEXTURE_2D, 1, format, width, height));
  state.bindNewFramebuffer(GL.READ_FRAMEBUFFER);
  gl.framebufferRenderbuffer(GL.READ_FRAMEBUFFER, attachment, GL.RENDERBUFFER, storage.object);
  gl.blitFramebuffer(
    0,
    0,
    width,
    height,
    0,
    0,
    width,
    height,
    isDepth ? GL.DEPTH_BUFFER_BIT : GL.COLOR_BUFFER_BIT,
    GL.NEAREST,
  );
  return readTextureImage(state, {storage: {...storage, object, target: GL.TEXTURE_2D}, level: 0, layer: 0});
}

/**
 * @param {Gl} gl
 * @param {ImageRef} image
 * @param {number} [layers] Of a texture, from the image's on.
 * @returns {Texels | undefined} Nothing where WebGL has no way to read it.
 */
function readImage(gl, image, layers = 1) {
  const {storage} = image;
  const isDepth = texelClassOf(storage) === 'depth';
  const isTexture = storage.target !== GL.RENDERBUFFER;
  if (isDepth && !isTexture && !(isWebGl2(gl) && storage.object && hasDepth(storage.format))) return undefined;
  if (isWebGl2(gl) && parameterOf(gl, GL.TRANSFORM_FEEDBACK_ACTIVE) && !gl.getParameter(GL.TRANSFORM_FEEDBACK_PAUSED)) {
    gl.pauseTransformFeedback();
    const texels = readImage(gl, image, layers);
    gl.resumeTransformFeedback();
    return texels;
  }
  takeErrorsForThePage(gl);
  const texels = Borrowed.during(gl, (state) => {
    state.resetPixelState();
    if (isTexture) return readTextureImage(state, image, layers);
    if (storage.object) return readRenderbuffer(state, storage);
    state.bindFramebuffer(GL.FRAMEBUFFER, null);
    return readPixelsOf(gl, storage.extent, 'bytes');
  });
  return takeErrors(gl).length === 0 ? texels : undefined;
}

/**
 * Reads all the layers or faces of a level at once, since each read waits for the GPU's process many times.
 * @param {Gl} gl
 * @param {Storage3d} storage
 * @param {number} level
 * @returns {Texels[]} Empty if they must be read one by one.
 */
function readLayers(gl, storage, level) {
  const TALLEST_STRIP = 2048; // Every WebGL 2 allows this.
  const {height, depth} = extentOfLevel(storage, level);
  const strip = isWebGl2(gl) && height * depth <= TALLEST_STRIP && readImage(gl, {storage, level, layer: 0}, depth);
  if (!strip) return [];
  const length = strip.bytes.length / depth;
  return [...Array(depth).keys()].map((layer) => ({
    ...strip,
    bytes: strip.bytes.subarray(layer * length, (layer + 1) * length),
  }));
}

/** @param {Gl} gl */
function takeErrors(gl) {
  const errors = [];
  // There are six kinds of error, and each is kept once.
  for (let error; errors.length < 6 && (error = gl.getError()) !== GL.NO_ERROR;) errors.push(error);
  return errors;
}

/** @param {Gl} gl */
function takeErrorsForThePage(gl) {
  const errors = takeErrors(gl);
  contextFacts(gl).errors = [...new Set([...contextFacts(gl).errors, ...errors])];
  return errors;
}

/** @param {Gl} gl @param {WebGLBuffer} buffer @param {number} begin @param {number} end May lie past the buffer's. */
function readBuffer(gl, buffer, begin, end) {
  const {copy} = bufferFacts(buffer);
  if (copy || !isWebGl2(gl)) return copy?.slice(begin, end) ?? new Uint8Array();
  return Borrowed.during(gl, (state) => {
    state.set(GL.COPY_READ_BUFFER_BINDING, (bound) => gl.bindBuffer(GL.COPY_READ_BUFFER, bound), buffer);
    const size = gl.getBufferParameter(GL.COPY_READ_BUFFER, GL.BUFFER_SIZE);
    const bytes = new Uint8Array(Math.max(Math.min(end, size) - begin, 0));
    if (bytes.length > 0) gl.getBufferSubData(GL.COPY_READ_BUFFER, begin, bytes);
    return bytes;
  });
}
