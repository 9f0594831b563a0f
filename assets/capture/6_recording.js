// One frame of one context, in the form that docs/capture-format.md describes.

/**
 * @typedef {{mode: number, count: number, instances: number, first?: number, indexType?: number, offset?: number}}
 *   DrawCall
 */

const BYTES_OF_TYPE = new Map([
  [Number(GL.BYTE), 1],
  [GL.UNSIGNED_BYTE, 1],
  [GL.SHORT, 2],
  [GL.UNSIGNED_SHORT, 2],
  [GL.HALF_FLOAT, 2],
]);

/** @param {{level: number, layer: number}} image */
function imageKey({level, layer}) {
  return `${level}/${layer}`;
}

/** @template T @param {Map<T, number>} indices @param {T} item @param {() => void} [add] Runs if the item is new. */
function indexIn(indices, item, add) {
  if (!indices.has(item)) {
    indices.set(item, indices.size);
    add?.();
  }
  return /** @type {number} */ (indices.get(item));
}

/** @type {Set<Storage3d>} */
const readTargets = new Set(); // Those of framebuffers, whose `read` lasts only while every call is recorded.

function forgetReadTargets() {
  for (const storage of readTargets) storage.read.clear();
  readTargets.clear();
}

class Recording {
  /** @param {Gl} gl */
  constructor(gl) {
    this.gl = gl;
    /** @type {object[]} */
    this.steps = [];
    /** @type {Map<Uint8Array, number>} */
    this.blobs = new Map();
    /** @type {Map<string, number>} */
    this.shaders = new Map();
    /** @type {Map<Linked, number>} */
    this.programs = new Map();
    /** @type {Map<Storage3d, number>} */
    this.textures = new Map();
    // The images whose contents a replay has by now, and whether it draws them itself.
    /** @type {(storage: Storage3d) => Map<string, 'read' | 'drawn'>} */
    this.known = sideTable(() => new Map());
    /** @type {(linked: Linked) => {time: number}} */
    this.lastUse = sideTable(() => ({time: 0}));
    /** @type {(buffer: WebGLBuffer) => {version: string, pieces: {begin: number, end: number, bytes: Uint8Array}[]}} */
    this.buffers = sideTable(() => ({version: '', pieces: []}));
    /** @type {string[]} */
    this.leftOut = []; // Goes with the next step.
    this.draws = 0;
    /** @type {ImageRef | null} */
    this.screen = null; // Set once the canvas has been drawn on.
    /** @type {Texels | undefined} */
    this.picture = undefined;
  }

  /** @param {object} step */
  add(step) {
    this.steps.push(this.leftOut.length > 0 ? {...step, left_out: [...new Set(this.leftOut.splice(0))]} : step);
  }

  /** @param {ImageRef | null} image */
  nameImage(image) {
    return image && [indexIn(this.textures, image.storage), image.level, image.layer];
  }

  /**
   * Records the image's contents, unless a replay has them.
   * @param {ImageRef} image
   * @returns {boolean} False if it fails.
   */
  need(image) {
    const {storage} = image;
    const key = imageKey(image);
    if (this.known(storage).has(key)) return true;
    this.known(storage).set(key, 'read');
    // The browser clears the canvas for each frame.
    if (!storage.object && !this.gl.getContextAttributes()?.preserveDrawingBuffer) return true;
    const texels = storage.read.get(key) ?? readImage(this.gl, image);
    if (!texels) return false;
    if (storage.object && storage.target !== GL.RENDERBUFFER) storage.read.set(key, texels);
    if (storage.object && imageFacts(storage.object).isAttached) readTargets.add(storage);
    const {format, type, bytes} = texels;
    this.steps.push({op: 'upload', image: this.nameImage(image), format, type, blob: indexIn(this.blobs, bytes)});
    return true;
  }

  /** @param {ImageRef} image */
  needOrSaySo(image) {
    if (!this.need(image))
      this.leftOut.push(`what ${image.storage.name} held before the frame, which WebGL cannot read`);
  }

  /** @param {Storage3d} storage @param {number} level */
  needLevel(storage, level) {
    const keys = [...Array(extentOfLevel(storage, level).depth).keys()].map((layer) => imageKey({level, layer}));
    if (keys.length > 1 && keys.every((key) => !this.known(storage).has(key) && !storage.read.has(key)))
      readLayers(this.gl, storage, level).forEach((texels, layer) => storage.read.set(keys[layer], texels));
    for (const layer of keys.keys()) this.needOrSaySo({storage, level, layer});
  }

  /** @param {ImageRef} image */
  markDrawn(image) {
    this.known(image.storage).set(imageKey(image), 'drawn');
    image.storage.read.clear();
    if (image.storage.name === 'screen') this.screen = image;
  }

  /**
   * The page has put texels in a level, which is read again when it is next used.
   * @param {Storage3d} storage
   * @param {number} level
   * @param {number} [face]
   */
  forget(storage, level, face) {
    for (let layer = 0; layer < extentOfLevel(storage, level).depth; ++layer) {
      if (face === undefined || face === layer) this.known(storage).delete(imageKey({level, layer}));
    }
  }

  /**
   * @param {WebGLBuffer} buffer
   * @param {number} begin
   * @param {number} end
   * @param {boolean} isShared Others will want more of it.
   */
  bufferPart(buffer, begin, end, isShared) {
    const cache = this.buffers(buffer);
    const version = `${bufferFacts(buffer).version}/${gpuBufferWrites}`;
    // A buffer that changes between draws is a stream, of which each draw uses a small part.
    const isStream = cache.version !== '' && cache.version !== version;
    if (cache.version !== version) Object.assign(cache, {version, pieces: []});
    let piece = cache.pieces.find((each) => each.begin <= begin && each.end >= end);
    if (!piece) {
      const [from, to] = isShared && !isStream && cache.pieces.length === 0 ? [0, Infinity] : [begin, end];
      cache.pieces.push((piece = {begin: from, end: to, bytes: readBuffer(this.gl, buffer, from, to)}));
    }
    const offset = Math.min(begin - piece.begin, piece.bytes.length);
    return {
      named: {blob: indexIn(this.blobs, piece.bytes), offset},
      bytes: piece.bytes.subarray(offset, end - piece.begin),
    };
  }

  /** @param {DrawCall} call @returns {{indices?: object, vertices: number}} */
  indicesOf({first = 0, count, indexType, offset = 0}) {
    if (indexType === undefined) return {vertices: first + count};
    const size = BYTES_OF_TYPE.get(indexType) ?? 4;
    const buffer = this.gl.getParameter(GL.ELEMENT_ARRAY_BUFFER_BINDING);
    if (!buffer || offset % size !== 0) return {vertices: 0};
    const {named, bytes} = this.bufferPart(buffer, offset, offset + size * count, true);
    const whole = bytes.slice(0, bytes.length - (bytes.length % size)).buffer;
    const restart = isWebGl2(this.gl) ? 256 ** size - 1 : null;
    let vertices = 0;
    for (const index of size === 1 ? bytes : size === 2 ? new Uint16Array(whole) : new Uint32Array(whole)) {
      if (index !== restart && index >= vertices) vertices = index + 1;
    }
    return {indices: {...named, type: indexType, restart}, vertices};
  }

  /** @param {number} location @param {number} vertices @param {number} instances */
  arrayAt(location, vertices, instances) {
    const {gl} = this;
    const ask = (/** @type {number} */ name) => gl.getVertexAttrib(location, name);
    const buffer = ask(GL.VERTEX_ATTRIB_ARRAY_ENABLED) && ask(GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
    if (!buffer) {
      const value = ask(GL.CURRENT_VERTEX_ATTRIB);
      return {location, value: [...value], integer: !(value instanceof Float32Array)};
    }
    const [size, type] = [ask(GL.VERTEX_ATTRIB_ARRAY_SIZE), ask(GL.VERTEX_ATTRIB_ARRAY_TYPE)];
    const isPacked = type === GL.INT_2_10_10_10_REV || type === GL.UNSIGNED_INT_2_10_10_10_REV;
    const elementBytes = isPacked ? 4 : size * (BYTES_OF_TYPE.get(type) ?? 4);
    const stride = ask(GL.VERTEX_ATTRIB_ARRAY_STRIDE) || elementBytes;
    const divisor = divisorsOf(gl).get(location) ?? 0;
    const elements = divisor > 0 ? Math.ceil(instances / divisor) : vertices;
    const begin = gl.getVertexAttribOffset(location, GL.VERTEX_ATTRIB_ARRAY_POINTER);
    const {named} = this.bufferPart(buffer, begin, begin + Math.max(elements - 1, 0) * stride + elementBytes, true);
    const integer = isWebGl2(gl) && ask(GL.VERTEX_ATTRIB_ARRAY_INTEGER);
    return {
      location,
      ...named,
      stride,
      size,
      type,
      normalized: ask(GL.VERTEX_ATTRIB_ARRAY_NORMALIZED),
      integer,
      divisor,
    };
  }

  /** @param {WebGLProgram} program @param {Reflection} reflection */
  blocksOf(program, {blocks}) {
    const {gl} = this;
    return blocks.flatMap(({name, bytes}, index) => {
      const point = gl.getActiveUniformBlockParameter(program, index, GL.UNIFORM_BLOCK_BINDING);
      const buffer = gl.getIndexedParameter(GL.UNIFORM_BUFFER_BINDING, point);
      const begin = blockStartOf(gl, point);
      return buffer ? [{name, ...this.bufferPart(buffer, begin, begin + bytes, false).named}] : [];
    });
  }

  /** @param {Reflection} reflection @param {UniformCall[]} calls */
  texturesOf({samplers}, calls) {
    const {gl} = this;
    const bound = samplers.flatMap((sampler) =>
      unitsOfSampler(calls, sampler).flatMap((unit) =>
        Borrowed.during(gl, (state) => {
          state.set(GL.ACTIVE_TEXTURE, (active) => gl.activeTexture(active), GL.TEXTURE0 + unit);
          const storage = boundStorage(gl, sampler.target);
          return storage ? [{unit, storage, reading: samplerStateOf(gl, sampler.target)}] : [];
        }),
      ),
    );
    return bound.map(({unit, storage, reading}) => {
      const first = storage.immutable ? Math.min(reading.base_level, storage.levels.size - 1) : reading.base_level;
      let levels = first;
      while (storage.levels.has(levels)) ++levels;
      const usesMipmaps = reading.min !== GL.NEAREST && reading.min !== GL.LINEAR;
      const end = Math.min(levels, usesMipmaps ? Math.max(reading.max_level, first) + 1 : first + 1);
      for (let level = first; level < end; ++level) this.needLevel(storage, level);
      const filterable = isFilterable(gl, storage);
      return {unit, texture: indexIn(this.textures, storage), levels, filterable, ...reading, base_level: first};
    });
  }

  /** @param {DrawCall[]} calls Several for a multi-draw. @param {() => void} perform */
  draw(calls, perform) {
    const {gl} = this;
    const program = contextFacts(gl).program;
    const linked = program && linkedPrograms.get(program);
    const isDiscarded = isWebGl2(gl) && isOn(gl, GL.RASTERIZER_DISCARD);
    if (!program || !linked || isDiscarded || !gl.getProgramParameter(program, GL.LINK_STATUS)) {
      this.leftOut.push(
        isDiscarded ? 'a draw that only feeds transform feedback' : 'a draw that has no linked program',
      );
      return perform();
    }
    const reflection = (linked.reflection ??= reflect(gl, program));
    const uniforms = acceptedUniformCalls(linked, reflection);
    const attached = drawnImages(gl);
    const state = fixedStateOf(gl, attached);
    for (const image of attached.colours) if (image) this.needOrSaySo(image);
    const usesDepth = state.depth_test !== null || state.stencil !== null;
    if (attached.depth && usesDepth) this.needOrSaySo(attached.depth);
    const textures = this.texturesOf(reflection, uniforms);
    const blocks = this.blocksOf(program, reflection);
    const geometries = calls.map((call) => {
      const {indices, vertices} = this.indicesOf(call);
      const arrays = reflection.locations.map((location) => this.arrayAt(location, vertices, call.instances));
      return {mode: call.mode, first: call.first ?? 0, count: call.count, instances: call.instances, indices, arrays};
    });
    this.leftOut.push(...unreplayedStateOf(gl, attached));
    if (!this.performs(perform, 'a draw')) return;

    const index = indexIn(this.programs, linked, () =>
      [linked.vertex, linked.fragment].forEach((text) => indexIn(this.shaders, text)),
    );
    const targets = {
      colors: attached.colours.map((image) => this.nameImage(image)),
      depth: this.nameImage(attached.depth),
    };
    geometries.forEach((geometry, drawId) => {
      const changed = uniforms.filter((call) => call.time > this.lastUse(linked).time);
      this.lastUse(linked).time = uniformClock;
      const values = changed.map(({name, values: numbers}) => ({name, values: [...numbers]}));
      this.add({
        op: 'draw',
        program: index,
        draw_id: drawId,
        ...geometry,
        uniforms: values,
        blocks,
        textures,
        ...targets,
        state,
      });
      ++this.draws;
    });
    for (const image of [...attached.colours, usesDepth ? attached.depth : null]) if (image) this.markDrawn(image);
  }

  /**
   * Makes the page's call.
   * @param {() => void} perform
   * @param {string} what
   * @returns {boolean} Whether WebGL accepted it.
   */
  performs(perform, what) {
    takeErrorsForThePage(this.gl);
    perform();
    const [error] = takeErrorsForThePage(this.gl);
    const name = [
      'INVALID_ENUM',
      'INVALID_VALUE',
      'INVALID_OPERATION',
      'INVALID_FRAMEBUFFER_OPERATION',
      'OUT_OF_MEMORY',
    ].find((each) => Reflect.get(GL, each) === error);
    if (error !== undefined) this.leftOut.push(`${what} that WebGL refused with ${name ?? 'an error'}`);
    return error === undefined;
  }

  /**
   * @param {{color?: number[], index?: number, depth?: number, stencil?: number}} values
   * @param {() => void} perform
   */
  clear({color, index, depth, stencil}, perform) {
    const {gl} = this;
    if (isWebGl2(gl) && isOn(gl, GL.RASTERIZER_DISCARD)) return perform();
    const attached = drawnImages(gl);
    const scissor = scissorOf(gl);
    /** @type {{image: ImageRef, isWhole: boolean, values: object}[]} */
    const clears = attached.colours.flatMap((image, at) => {
      if (!image || !color || (index ?? at) !== at) return [];
      const mask = blendStateOf(gl, at).color_mask;
      return [{image, isWhole: !mask.includes(false), values: {color, color_mask: mask}}];
    });
    const format = attached.depth?.storage.format ?? 0;
    const values = {
      depth: hasDepth(format) && parameterOf(gl, GL.DEPTH_WRITEMASK) ? depth : undefined,
      stencil: hasStencil(format) ? stencil : undefined,
      stencil_mask: parameterOf(gl, GL.STENCIL_WRITEMASK) & 0xff,
    };
    if (attached.depth && (values.depth !== undefined || values.stencil !== undefined)) {
      clears.push({image: attached.depth, isWhole: values.depth !== undefined || !hasDepth(format), values});
    }
    for (const {image, isWhole} of clears) {
      const {width, height} = extentOfLevel(image.storage, image.level);
      const [x, y, across, up] = scissor ?? [0, 0, width, height];
      if (!isWhole || x > 0 || y > 0 || x + across < width || y + up < height) this.needOrSaySo(image);
    }
    if (!this.performs(perform, 'a clear')) return;
    for (const each of clears) {
      this.add({op: 'clear', image: this.nameImage(each.image), scissor, ...each.values});
      this.markDrawn(each.image);
    }
  }

  /**
   * @param {[ImageRef | null, ImageRef | null][]} pairs Each source with its target.
   * @param {{from_rect: number[], to_rect: number[], linear?: boolean, scissor?: number[] | null}} how By corners.
   * @param {() => void} perform
   */
  copy(pairs, how, perform) {
    const whole = /** @type {[ImageRef, ImageRef][]} */ (pairs.filter(([from, to]) => from && to));
    for (const [from, to] of whole) {
      this.needOrSaySo(from);
      const {width, height} = extentOfLevel(to.storage, to.level);
      if (how.scissor || String(how.to_rect) !== String([0, 0, width, height])) this.needOrSaySo(to);
    }
    if (!this.performs(perform, 'a copy')) return;
    for (const [from, to] of whole) {
      this.add({op: 'copy', from: this.nameImage(from), image: this.nameImage(to), ...how});
      this.markDrawn(to);
    }
  }

  /** @param {Storage3d} storage @param {() => void} perform */
  generateMipmaps(storage, perform) {
    const isDrawn = [...this.known(storage)].some(([key, how]) => how === 'drawn' && key.startsWith('0/'));
    if (isDrawn) this.needLevel(storage, 0);
    if (!this.performs(perform, 'generateMipmap')) return;
    if (isDrawn) this.add({op: 'mipmaps', texture: indexIn(this.textures, storage)});
    // The levels of a picture that the page gave are inputs too, and are read as the browser made them.
    for (let level = 1; level < levelsOfFullChain(storage); ++level) {
      this.forget(storage, level);
      for (let layer = 0; isDrawn && layer < extentOfLevel(storage, level).depth; ++layer)
        this.markDrawn({storage, level, layer});
    }
  }

  /** Call it before the browser shows the canvas, which clears it. */
  takePicture() {
    if (this.screen && this.screen.storage === imageOfCanvas(this.gl, 'colour')?.storage)
      this.picture = readImage(this.gl, this.screen);
  }

  /** @param {string[]} notes */
  async toFile(notes) {
    const {gl} = this;
    if (this.leftOut.length > 0) this.add({op: 'note'});
    const screen = this.nameImage(this.screen)?.[0];
    const picture = this.picture && indexIn(this.blobs, this.picture.bytes);
    const {alpha, premultipliedAlpha} = gl.getContextAttributes() ?? {};
    const index = {
      api: isWebGl2(gl) ? 'webgl2' : 'webgl1',
      title: document.title,
      notes,
      screen,
      picture,
      premultiplied: Boolean(alpha && premultipliedAlpha),
      shaders: [...this.shaders.keys()],
      programs: [...this.programs.keys()].map(({vertex, fragment, reflection}) => ({
        vertex: this.shaders.get(vertex),
        fragment: this.shaders.get(fragment),
        attributes: reflection?.attributes,
      })),
      textures: [...this.textures.keys()].map(({name, target, format, type, extent, samples, immutable}) => ({
        name,
        target,
        format,
        type,
        size: [extent.width, extent.height, extent.depth],
        samples,
        immutable,
      })),
      steps: this.steps,
      blobs: [...this.blobs.keys()].map((bytes) => bytes.length),
    };
    return packCapture(index, [...this.blobs.keys()]);
  }
}

/** @param {object} index @param {Uint8Array[]} blobs */
async function packCapture(index, blobs) {
  const keepingInfinity = (/** @type {string} */ _, /** @type {any} */ value) => {
    if (typeof value === 'string') return value.toWellFormed();
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  };
  const json = new TextEncoder().encode(JSON.stringify(index, keepingInfinity));
  const contents = new Blob([json, ...blobs]);
  const packed = await new Response(contents.stream().pipeThrough(new CompressionStream('deflate'))).blob();
  return new Blob([`fragstep capture 1 ${json.length} ${contents.size}\n`, packed]);
}
