const assert = require('node:assert/strict');
const test = require('node:test');
const {Editor, loopShader} = require('./editor');

test("the client's own breakpoint scenario passes", async t => {
  const editor = await Editor.open(t, null);
  const program = editor.write('shader.frag', loopShader);
  await editor.hitBreakpoint({program}, {path: program, line: 6});
});

test('a breakpoint set before the launch is confirmed by it, and stops on the first statement', async t => {
  const editor = await Editor.open(t);
  editor.program = editor.write('shader.frag', loopShader);
  const [pending] = await editor.breakAt([{line: 8}]);
  assert.deepEqual([pending.verified, pending.reason], [false, 'pending']);
  await editor.configurationDoneRequest();
  const changed = editor.waitForEvent('breakpoint');
  assert.equal(await editor.move('launch', {program: editor.program}), 'breakpoint 9');
  const {id, verified, line} = (await changed).body.breakpoint;
  assert.deepEqual([id, verified, line], [pending.id, true, 9]);
  assert.deepEqual(editor.stopped.hitBreakpointIds, [pending.id]);
});

test('breakpoints move to code, or say why they cannot work', async t => {
  const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 11}, {line: 99}, {line: 5, hitCondition: 'x'}]});
  assert.deepEqual(editor.placed.map(one => [one.verified, one.line]), [[true, 12], [false, 99], [false, 5]]);
  assert.match(editor.placed[2].message, /hit count/);
  const [stranger] = await editor.breakAt([{line: 1}], {path: editor.write('other.frag', '')});
  assert.match(stranger.message, /not part of the shader/);
  await editor.breakAt([]);
  assert.equal(await editor.move('continue'), 'end 15');
});

test('conditions and hit counts choose the same hits in both directions', async t => {
  for (const rule of [{condition: 'x > 0.5'}, {hitCondition: '>=2'}]) {
    const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 5, ...rule}]});
    assert.equal(await editor.value('x'), '1');
    await editor.move('continue');
    assert.equal(await editor.value('x'), '2');
    await editor.move('reverseContinue');
    assert.equal(await editor.value('x'), '1');
    assert.equal(await editor.move('reverseContinue'), 'entry 9');
  }
});

test('a condition that cannot be evaluated stops and says why', async t => {
  const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 14, condition: 'missing > 1'}]});
  assert.equal(editor.where, 'breakpoint 14');
  assert.match(editor.said('stderr')[0], /missing/);
});

test('log messages print without stopping, on the first statement too', async t => {
  const editor = await Editor.debug(
      t, loopShader, {breakpoints: [{line: 9, logMessage: 'gain {gain}'}, {line: 6, logMessage: '{x} gives {y}'}]});
  assert.equal(editor.where, 'end 15');
  assert.deepEqual(editor.said('console').slice(0, -1), ['gain 2\n', '0 gives 0\n', '1 gives 2\n', '2 gives 4\n']);
});

const faultyShader = `#version 330
out vec4 color;
float root(float x) {
  return sqrt(x);
}
void main() {
  float big = 1.0 / (gl_FragCoord.y - 1.5);
  float sum = 0.0;
  for (int i = 0; i < 6; i++)
    sum += root(gl_FragCoord.x - float(i));
  color = vec4(sum, big, 0, 1);
}`;

test('a finding stops where its operation first goes wrong, in both directions', async t => {
  const editor = await Editor.debug(t, faultyShader, {filters: ['error']});
  assert.equal(editor.where, 'exception 4');
  assert.equal(await editor.value('i', editor.frames[1]), '3');
  const info = (await editor.exceptionInfoRequest(editor.stopped)).body;
  assert.equal(info.exceptionId, 'domain');
  assert.match(info.description, /sqrt\(-0\.5\)/);
  assert.equal(await editor.move('continue'), 'end 12');
  await assert.rejects(editor.exceptionInfoRequest(editor.stopped), /not stopped for a finding/);
  assert.equal(await editor.move('reverseContinue'), 'exception 4');
  await editor.move('reverseContinue');
  assert.equal(await editor.move('continue', {threadId: editor.stopped.threadId + 1}), 'exception 4');
  assert.equal(await editor.value('i', editor.frames[1]), '4');
});

test('findings are chosen by severity and kind', async t => {
  const editor = await Editor.debug(t, faultyShader, {filters: ['warning']});
  assert.equal(editor.where, 'exception 7');
  assert.equal((await editor.exceptionInfoRequest(editor.stopped)).body.exceptionId, 'division-by-zero');
  const filterOptions = [{filterId: 'error', condition: 'overflow, assertion'}, {filterId: 'note', condition: 'odd'}];
  const {body} = await editor.setExceptionBreakpointsRequest({filters: ['all'], filterOptions});
  assert.deepEqual(body.breakpoints.map(one => one.verified), [false, true, false]);
  assert.equal(await editor.move('continue'), 'end 12');
});

test('an unset variable stops where it is read, and a failed assertion where it stands', async t => {
  const shader = `#version 450
    out vec4 c;
    void main() {
      float never;
      c = vec4(never + 1.0);
      assert(gl_FragCoord.x < 1.0, "too far");
    }`;
  const editor = await Editor.debug(t, shader, {filters: ['error', 'warning']});
  assert.equal(editor.where, 'exception 5');
  assert.equal(await editor.move('next'), 'exception 6');
  assert.match(editor.stopped.text, /too far/);
});
