const assert = require('node:assert/strict');
const test = require('node:test');
const {Editor} = require('./editor');

const hooks = `//!HOOK LUMA
//!BIND HOOKED
vec4 hook() {
  vec4 luma = HOOKED_texOff(0);
  return luma * 2.0;
}
//!HOOK LUMA
//!BIND HOOKED
vec4 hook() {
  return HOOKED_texOff(1);
}
`;

test('an mpv shader starts in its last hook, and goes on to a breakpoint in another', async t => {
  const editor = await Editor.open(t);
  editor.program = editor.write('hooks.glsl', hooks);
  await editor.launchRequest({program: editor.program, size: [4, 4], stopOnEntry: true});
  await editor.breakAt([{line: 5}]);
  assert.equal(await editor.move('configurationDone'), 'entry 10');
  assert.equal(await editor.move('continue'), 'breakpoint 5');
  assert.deepEqual(editor.frames.map(frame => frame.source.path), [editor.program]);
});
