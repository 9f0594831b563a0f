const assert = require('node:assert/strict');
const test = require('node:test');
const {Editor, loopShader} = require('./editor');

test('steps go into, over and out of a call, and back', async t => {
  const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 12, hitCondition: '2'}]});
  assert.equal(await editor.move('stepIn'), 'step 5');
  assert.deepEqual(editor.frames.map(frame => [frame.name, frame.line]), [['scale', 5], ['main', 12]]);
  assert.equal(await editor.move('next'), 'step 6');
  assert.equal(await editor.value('y'), '2');
  assert.equal(await editor.move('restartFrame', {frameId: editor.frames[0].id}), 'restart 5');
  assert.equal(await editor.move('stepOut'), 'step 12');
  assert.equal((await editor.scope('Locals'))['scale()'].value, '2');
  assert.equal(await editor.move('next'), 'step 10');
  assert.equal(await editor.value('total'), '4.5');
  assert.equal(await editor.move('stepBack'), 'breakpoint 12');
  assert.equal(await editor.value('total'), '2.5');
  assert.equal(await editor.move('reverseContinue'), 'entry 9');
  assert.equal(await editor.move('pause'), 'pause 9');
});

test('the end is a stop that can be left backwards, and continuing from it ends the session', async t => {
  const editor = await Editor.debug(t, loopShader);
  assert.equal(editor.where, 'end 15');
  assert.deepEqual(editor.said('console'), ['Pixel 2,1 is (8.5, 0, 0, 1)\n']);
  assert.equal(await editor.value('color'), '(8.5, 0, 0, 1)');
  assert.equal(await editor.move('stepBack'), 'step 14');
  assert.equal(await editor.move('next'), 'end 15');
  const [exited] = await Promise.all(
      [editor.waitForEvent('exited'), editor.waitForEvent('terminated'), editor.continueRequest(editor.stopped)]);
  assert.equal(exited.body.exitCode, 0);
  await assert.rejects(editor.nextRequest(editor.stopped), /no shader is being debugged/);
});

test('an endless loop can be stepped up to its budget, and says so', async t => {
  const endless = 'void main() {\n  float x = 0.0;\n  while (x >= 0.0) x += 1.0;\n  gl_FragColor = vec4(x);\n}';
  const editor = await Editor.debug(t, endless, {maxSteps: 2000, filters: ['error']});
  assert.equal(editor.where, 'end 3');
  assert.equal(editor.outputs.find(body => body.category === 'important').line, 3);
  assert.equal(await editor.move('stepBack'), 'step 3');
});

test('the lanes of the quad are threads, each with its own path', async t => {
  const shader = `void main() {
    float x = gl_FragCoord.x;
    if (x > 3.0)
      x = -x;
    else
      discard;
    gl_FragColor = vec4(x);
  }`;
  const editor = await Editor.debug(t, shader, {size: [8, 3], pixel: [2, 2], breakpoints: [{line: 3}]});
  const {threads} = (await editor.threadsRequest()).body;
  assert.deepEqual(threads.map(thread => thread.name),
                   ['Pixel 2,2', 'Pixel 3,2', 'Pixel 2,3 (helper)', 'Pixel 3,3 (helper)']);
  assert.equal(editor.stopped.threadId, threads[0].id);
  const [neighbour] = await editor.stackOf(threads[1].id);
  assert.equal((await editor.scope('Locals', neighbour)).x.value, '3.5');
  assert.equal(await editor.value('x', neighbour), '3.5');
  assert.equal(await editor.value('x'), '2.5');
  assert.equal(await editor.move('next', {threadId: threads[1].id}), 'step 4');
  assert.equal(editor.stopped.threadId, threads[1].id);
  await editor.move('continue', {threadId: threads[0].id});
  assert.equal(editor.stopped.text, 'Pixel 2,2 is discarded');
});

test('the console changes the pixel and keeps the place', async t => {
  const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 12, condition: 'i == 2'}]});
  assert.equal(await editor.move('evaluate', {expression: 'pixel 5,6', context: 'repl'}), 'goto 12');
  assert.equal(await editor.value('vec2(i, total)'), '(2, 7.5)');
  const {threads} = (await editor.threadsRequest()).body;
  assert.equal(threads.find(thread => thread.id === editor.stopped.threadId).name, 'Pixel 5,6');
  await assert.rejects(editor.evaluateRequest({expression: 'pixel 8,0', context: 'repl'}), /outside the picture of 8x8/);
  await assert.rejects(editor.evaluateRequest({expression: 'pixel', context: 'repl'}), /'pixel X,Y'/);
  assert.equal(await editor.value('total'), '7.5');
});

test('printf shows as its statement is passed', async t => {
  const shader = '#version 450\nout vec4 c;\nvoid main() {\n  c = vec4(1);\n  printf("x is %d", int(gl_FragCoord.x));\n}';
  const editor = await Editor.debug(t, shader, {breakpoints: [{line: 5}]});
  assert.deepEqual(editor.outputs, []);
  await editor.move('next');
  const {category, output, source, line} = editor.outputs[0];
  assert.deepEqual([category, output, source.path, line], ['stdout', 'x is 2\n', editor.program, 5]);
});

test('pause ends the search for a condition that never holds', async t => {
  const shader = `float slow(float x) { for (int i = 0; i < 1000000; i++) x = sin(x); return x; }
void main() {
  float total = 0.0;
  for (int i = 0; i < 20000; i++)
    total += 1.0;
  gl_FragColor = vec4(total);
}`;
  const breakpoints = [{line: 5, condition: 'slow(total) > 2.0'}];
  const editor = await Editor.debug(t, shader, {breakpoints, stopOnEntry: true});
  await editor.continueRequest(editor.stopped);
  assert.match(await editor.move('pause'), /^pause [345]$/);
  await editor.breakAt([{line: 5, condition: 'total == 50.0'}]);
  assert.equal(await editor.move('continue'), 'breakpoint 5');
  assert.equal(await editor.value('i'), '50');
});
