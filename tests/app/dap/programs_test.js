const assert = require('node:assert/strict');
const test = require('node:test');
const {Editor} = require('./editor');

const renderer = `#include <string>
const char* first = "void main() { gl_FragColor = vec4(1); }";
std::string second =
    "void main() {\\n"
    "  float x = sqrt(-" + gain + ");\\n"  // fragstep: mute domain
    "  float y = log(-gl_FragCoord.x);\\n"
    "  gl_FragColor = vec4(" + gain + ", x, y, 1);\\n"
    "}\\n";
`;

test("a shader in a program is chosen and filled in, and stops on the program's lines unless they are muted", async t => {
  const editor = await Editor.open(t);
  editor.program = editor.write('renderer.cpp', renderer);
  await editor.launchRequest({program: editor.program, size: [4, 4], shader: 'second', fills: {gain: 'gl_FragCoord.y'}});
  const placed = await editor.breakAt([{line: 7}]);
  assert.deepEqual(placed.map(one => [one.verified, one.line]), [[true, 7]]);
  await editor.setExceptionBreakpointsRequest({filters: ['error']});
  assert.equal(await editor.move('configurationDone'), 'exception 6');
  assert.equal(await editor.move('continue'), 'breakpoint 7');
  assert.deepEqual([editor.frames[0].source.path, editor.frames[0].column], [editor.program, 8]);
});
