const assert = require('node:assert/strict');
const test = require('node:test');
const {Editor} = require('./editor');

// Three triangles cover the 8x8 picture, and the second is the nearest. At pixel 3,1 the corners' weights are 0.6875,
// 0.21875 and 0.09375.
const vertexShader = more => `#version 330
const vec2 corners[3] = vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
const float layers[3] = float[](0.5, -0.5, 0.0);
out float lifted;
void main() {
  vec2 place = corners[gl_VertexID % 3];
  lifted = 2.0 * place.x;
  gl_Position = vec4(place, layers[gl_VertexID / 3], 1);
  ${more}
}
`;
const fragmentShader = `#version 330
in float lifted; out vec4 color;
void main() {
  float shade = lifted + 1.0;
  color = vec4(shade);
}
`;

async function debugDraw(t, {more = '', vertexBreakpoints, filters, ...attributes}) {
  const editor = await Editor.open(t);
  editor.program = editor.write('a.frag', fragmentShader);
  const vertex = editor.write('a.vert', vertexShader(more));
  await editor.launchRequest({program: editor.program, vertex, vertices: 9, size: [8, 8], pixel: [3, 1], ...attributes});
  if (vertexBreakpoints) editor.placed = await editor.breakAt(vertexBreakpoints, {path: vertex});
  if (filters) await editor.setExceptionBreakpointsRequest({filters});
  await editor.move('configurationDone');
  return editor;
}

async function place(editor) {
  const {threads} = (await editor.threadsRequest()).body;
  return `${threads.find(thread => thread.id === editor.stopped.threadId).name}, ${editor.frames[0].source.name}: ${editor.where}`;
}

async function after(editor, command, args) {
  await editor.move(command, args);
  return place(editor);
}

const typed = (editor, expression) => after(editor, 'evaluate', {expression, context: 'repl'});

test('breakpoints in the vertex shader stop in the corners, before the fragment', async t => {
  const editor = await debugDraw(t, {vertexBreakpoints: [{line: 7, condition: 'place.x < 0.0'}, {line: 8, logMessage: 'id {gl_VertexID}'}]});
  assert.ok(editor.placed[0].verified);
  assert.equal(await place(editor), 'Vertex 3, a.vert: breakpoint 7');
  assert.ok((await editor.scope('Outputs')).lifted);
  assert.equal(await after(editor, 'continue'), 'Vertex 5, a.vert: breakpoint 7');
  assert.equal(await after(editor, 'continue'), 'Pixel 3,1, a.frag: end 6');
  assert.deepEqual(editor.said('console').filter(line => line.startsWith('id')), ['id 3\n', 'id 4\n', 'id 5\n']);
  assert.equal(await after(editor, 'reverseContinue'), 'Vertex 5, a.vert: breakpoint 7');
});

test('a varying leads to its vertex and back, in the console or by a step', async t => {
  const editor = await debugDraw(t, {stopOnEntry: true});
  await editor.move('next');
  assert.equal((await editor.children((await editor.scope('Corners'))['corner 1'])).lifted.value, '6');
  assert.equal((await editor.scope('Inputs')).lifted.__vscodeVariableMenuContext, 'varying');
  assert.equal(await typed(editor, 'corner lifted'), 'Vertex 3, a.vert: goto 7');
  assert.equal(await typed(editor, 'back'), 'Pixel 3,1, a.frag: goto 5');
  await assert.rejects(editor.evaluateRequest({expression: 'corner shade', context: 'repl'}), /not a varying/);

  const {targets} = (await editor.send('stepInTargets', {frameId: editor.frames[0].id})).body;
  assert.equal(targets[1].label, 'vertex 4 (corner 1, weight 0.21875)');
  assert.equal(await after(editor, 'stepIn', {targetId: targets[1].id}), 'Vertex 4, a.vert: step 6');
  assert.equal(await after(editor, 'stepOut'), 'Vertex 4, a.vert: end 10');
  assert.equal(await after(editor, 'stepOut'), 'Pixel 3,1, a.frag: step 5');

  assert.match((await editor.evaluateRequest({expression: 'history', context: 'repl'})).body.result, /primitive 2: failed the depth test/);
  await typed(editor, 'fragment 2');
  assert.equal(await typed(editor, 'corner 0'), 'Vertex 6, a.vert: goto 6');
  assert.equal(await typed(editor, 'vertex 1'), 'Vertex 1, a.vert: goto 6');
});

test('a launch names a fragment, a corner or a vertex, and takes the state of the draw', async t => {
  const launched = async attributes => place(await debugDraw(t, {stopOnEntry: true, ...attributes}));
  assert.equal(await launched({fragment: 0, corner: 2}), 'Vertex 2, a.vert: entry 6');
  assert.equal(await launched({depthTest: 'off', corner: 0}), 'Vertex 6, a.vert: entry 6');
  assert.equal(await launched({vertexId: 7, instances: 2, instance: 1}), 'Vertex 7 of instance 1, a.vert: entry 6');
  await assert.rejects(launched({fragment: 5}), /there is no fragment 5/);
});

test('an empty pixel says why, and a finding in a corner stops the run', async t => {
  const empty = await debugDraw(t, {more: 'gl_Position.w = -1.0;', stopOnEntry: true});
  assert.match(empty.said('important')[0], /behind the camera/);
  assert.equal(await place(empty), 'Vertex 0, a.vert: entry 6');
  const spoilt = await debugDraw(t, {more: 'lifted = sqrt(-place.y);', filters: ['error']});
  assert.equal(await place(spoilt), 'Vertex 5, a.vert: exception 9');
});

test('one file of WGSL gives both stages, and its own names of types', async t => {
  const editor = await Editor.open(t);
  editor.program = editor.write('a.wgsl', `struct Corner { @builtin(position) at: vec4f, @location(0) st: vec2f }
@vertex fn place(@location(0) position: vec2f) -> Corner {
  return Corner(vec4f(position, 0, 1), position);
}
@fragment fn shade(corner: Corner) -> @location(0) vec4f {
  return corner.st.xyxy;
}`);
  await editor.launchRequest({program: editor.program, mesh: 'quad', size: [4, 4], pixel: [3, 2], stopOnEntry: true});
  await editor.move('configurationDone');
  assert.equal(await editor.value('select(corner.st, vec2(), false)'), '(0.75, -0.25)');
  assert.equal((await editor.children((await editor.scope('Corners'))['corner 0']))['corner.st'].type, 'vec2f');
  assert.match(await typed(editor, 'corner corner.st'), /^Vertex \d, a.wgsl: goto 3$/);
});
