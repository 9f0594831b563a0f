// Follows the contents of buffers. WebGL 1 cannot read one back, and in WebGL 2 each read waits for the GPU's process.

const LARGEST_COPY = 1 << 18; // Of a buffer that can be read back.

/** @type {(buffer: WebGLBuffer) => {version: number, copy: Uint8Array | null, isWrittenByGpu: boolean}} */
const bufferFacts = sideTable(() => ({version: 0, copy: null, isWrittenByGpu: false}));
let gpuBufferWrites = 0;

const BUFFER_BINDINGS = new Map(
  [
    [GL.ARRAY_BUFFER, GL.ARRAY_BUFFER_BINDING],
    [GL.ELEMENT_ARRAY_BUFFER, GL.ELEMENT_ARRAY_BUFFER_BINDING],
    [GL.COPY_READ_BUFFER, GL.COPY_READ_BUFFER_BINDING],
    [GL.COPY_WRITE_BUFFER, GL.COPY_WRITE_BUFFER_BINDING],
    [GL.PIXEL_PACK_BUFFER, GL.PIXEL_PACK_BUFFER_BINDING],
    [GL.PIXEL_UNPACK_BUFFER, GL.PIXEL_UNPACK_BUFFER_BINDING],
    [GL.TRANSFORM_FEEDBACK_BUFFER, GL.TRANSFORM_FEEDBACK_BUFFER_BINDING],
    [GL.UNIFORM_BUFFER, GL.UNIFORM_BUFFER_BINDING],
  ].map((pair) => /** @type {[number, number]} */ (pair)),
);

/** Counts a change of the buffer at `target`. @param {Gl} gl @param {number} target */
function changedBuffer(gl, target) {
  const binding = BUFFER_BINDINGS.get(target);
  const buffer = binding && gl.getParameter(binding);
  if (!buffer) return undefined;
  ++bufferFacts(buffer).version;
  return bufferFacts(buffer);
}

/** @param {ArrayBufferView | ArrayBuffer} data */
function bytesOf(data) {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

/**
 * WebGL 2 may name a part of the data, in its elements.
 * @param {Gl} gl
 * @param {any} data
 * @returns {Uint8Array | undefined} Nothing for a part that WebGL refuses.
 */
function givenBytes(gl, data, first = 0, count = 0) {
  const bytes = bytesOf(data);
  if (!isWebGl2(gl)) return bytes;
  const size = data.BYTES_PER_ELEMENT ?? 1;
  const [begin, end] = [first * size, count ? (first + count) * size : bytes.length];
  return begin >= 0 && begin <= end && end <= bytes.length ? bytes.subarray(begin, end) : undefined;
}

after('bufferData', (gl, [target, data, usage, first, count]) => {
  const buffer = changedBuffer(gl, target);
  if (!buffer || data === null || !(usage >= GL.STREAM_DRAW && usage <= 0x88ea)) return;
  const given = typeof data === 'object' ? givenBytes(gl, data, first, count) : {length: data};
  if (!given || given.length < 0) return;
  const isKept = !isWebGl2(gl) || (given.length <= LARGEST_COPY && !buffer.isWrittenByGpu);
  buffer.copy = isKept ? new Uint8Array(given instanceof Uint8Array ? given : given.length) : null;
});
after('bufferSubData', (gl, [target, offset, data, first, count]) => {
  const copy = changedBuffer(gl, target)?.copy;
  const given = copy && givenBytes(gl, data, first, count);
  if (copy && given && offset >= 0 && offset + given.length <= copy.length) copy.set(given, offset);
});

after('copyBufferSubData', (gl, [, target]) => {
  const buffer = changedBuffer(gl, target);
  if (buffer) buffer.copy = null;
});
after('bindBuffer bindBufferBase bindBufferRange', (gl, [target, ...rest]) => {
  if (!isWebGl2(gl) || (target !== GL.TRANSFORM_FEEDBACK_BUFFER && target !== GL.PIXEL_PACK_BUFFER)) return;
  const buffer = rest.find((each) => each instanceof WebGLBuffer);
  if (buffer) Object.assign(bufferFacts(buffer), {copy: null, isWrittenByGpu: true});
});
after('endTransformFeedback readPixels', () => ++gpuBufferWrites);
