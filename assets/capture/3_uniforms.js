// Keeps the values that the page gives to uniforms, since asking for each would wait for the GPU's process.

/** @typedef {{name: string, setter: string, values: number[], time: number}} UniformCall */
/**
 * @typedef {{program: WebGLProgram, linked: Linked, name: string, calls: UniformCall[]}} UniformPlace
 */
/**
 * @type {WeakMap<WebGLUniformLocation, UniformPlace>}
 */
const uniformLocations = new WeakMap();

let uniformClock = 0;

after('getUniformLocation', (_, [program, name], location) => {
  const linked = linkedPrograms.get(program);
  if (!location || !linked) return;
  // Some pages ask for the location anew in each frame.
  const calls = linked.calls.filter((call) => call.name === name);
  uniformLocations.set(location, {program, linked, name, calls});
});

/** @param {Gl} gl @param {UniformPlace} place */
function isArrayUniform(gl, {program, linked, name}) {
  return name.endsWith(']') || (linked.reflection ??= reflect(gl, program)).arrays.has(name);
}

/** As WebGL converts it. @param {string} setter @param {any} value */
function numberFor(setter, value) {
  return setter.endsWith('ui') ? value >>> 0 : setter.endsWith('i') ? value | 0 : Number(value);
}

/**
 * @param {Gl} gl
 * @param {WebGLUniformLocation | null} location
 * @param {string} setter
 * @param {any[]} values
 * @param {number} size How many of them make one element.
 */
function noteUniform(gl, location, setter, values, size) {
  const known = location && uniformLocations.get(location);
  if (!known || known.program !== contextFacts(gl).program) return;
  // WebGL refuses a list of the wrong length as a whole.
  if (values.length === 0 || values.length % size !== 0 || (values.length > size && !isArrayUniform(gl, known))) return;
  let call = known.calls.find((earlier) => earlier.setter === setter);
  if (!call) {
    call = {name: known.name, setter, values: [], time: 0};
    known.calls.push(call);
    known.linked.calls.push(call);
  }
  // A shorter list leaves the rest of an array as it was.
  for (let index = 0; index < values.length; ++index) call.values[index] = numberFor(setter, values[index]);
  call.time = ++uniformClock;
}

/** Empty if the part runs past the end. @param {Iterable<number>} data */
function partOfList(data, offset = 0, length = 0) {
  const part = [...data].slice(offset, length ? offset + length : undefined);
  return part.length < length ? [] : part;
}

for (const setter of ['1', '2', '3', '4'].flatMap((size) => ['f', 'i', 'ui'].map((type) => size + type))) {
  const size = Number(setter[0]);
  after(`uniform${setter}`, (gl, args) => noteUniform(gl, args[0], setter, args.slice(1, 1 + size), size));
  after(`uniform${setter}v`, (gl, [at, data, offset, length]) =>
    noteUniform(gl, at, setter, partOfList(data, offset, length), size),
  );
}
for (const shape of ['2', '3', '4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3']) {
  const [columns, rows] = [Number(shape[0]), Number(shape.at(-1))];
  after(`uniformMatrix${shape}fv`, (gl, [at, isByRow, data, offset, length]) => {
    const given = partOfList(data, offset, length);
    const byColumn = (/** @type {number} */ _, /** @type {number} */ index) => {
      const within = index % (columns * rows);
      return given[index - within + (within % rows) * columns + Math.floor(within / rows)];
    };
    if (isByRow && !isWebGl2(gl)) return;
    noteUniform(gl, at, `Matrix${shape}f`, isByRow ? given.map(byColumn) : given, columns * rows);
  });
}
