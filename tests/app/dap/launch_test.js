const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const path = require('node:path');
const test = require('node:test');
const {pathToFileURL} = require('node:url');
const {Editor, fragstep, loopShader} = require('./editor');

test("the command line's inputs are attributes, and paths start at cwd", async t => {
  const editor = await Editor.open(t);
  const library = editor.write('lib/twice.glsl', 'float twice(float x) {\n  return 2.0 * x;\n}\n');
  editor.write('toy.frag', `#include "twice.glsl"
    uniform vec2 shift;
    void mainImage(out vec4 c, vec2 p) { c = vec4(twice(iTime), shift.y + K, iMouse.x, iResolution.x + p.x); }`);
  await editor.launchRequest({
    program: 'toy.frag', cwd: editor.folder, size: '20x10', time: 1.5, includes: ['lib'], defines: {K: '-1.0'},
    uniforms: {shift: [0, -4]}, args: ['--mouse', '7,8'], stopOnEntri: true,
  });
  await editor.breakAt([{line: 2}], {path: library});
  assert.equal(await editor.move('configurationDone'), 'breakpoint 2');
  assert.deepEqual(editor.frames.map(frame => frame.source.path), [library, path.join(editor.folder, 'toy.frag')]);
  await editor.move('continue');
  assert.equal(editor.stopped.text, 'Pixel 10,5 is (3, -5, 7, 30.5)');
  assert.match(editor.said('console')[0], /'stopOnEntri'; did you mean 'stopOnEntry'/);
});

test('an unset uniform is noted, and a strict launch refuses a misspelt name', async t => {
  const editor = await Editor.open(t);
  const program = editor.write('tint.frag', 'uniform vec4 tint;\nvoid main() { gl_FragColor = tint; }\n');
  const launch = {program, size: '2x2', uniforms: {tnit: [1, 0, 0, 1]}};
  await assert.rejects(editor.launchRequest({...launch, strict: true}), /error: the shader has no uniform 'tnit'/);
  await editor.launchRequest(launch);
  assert.match(editor.said('console').join(''), /note: .* 'tint', which is unset.*"uniforms"/);
});

test('a bad launch is refused with its reason, and another may follow', async t => {
  const editor = await Editor.open(t);
  const program = editor.write('shader.frag', loopShader);
  await assert.rejects(editor.launchRequest({}), /'program'/);
  await assert.rejects(editor.launchRequest({program: program + '.gone'}), /shader\.frag\.gone/);
  await assert.rejects(editor.launchRequest({program, pixel: [640, 0]}), /outside the picture/);
  await assert.rejects(editor.launchRequest({program, size: {}}), /'size' must be/);
  await assert.rejects(editor.launchRequest({program, args: ['--sise=2x2']}), /did you mean '--size'/);
  await assert.rejects(editor.launchRequest({program, cwd: program}), /working folder/);
  await assert.rejects(editor.launchRequest({program: '/dev/stdin'}), /a pipe or a device/);
  const cut = editor.write('cut.spv', Buffer.from([3, 2, 0x23, 7, 0, 0]));
  await assert.rejects(editor.launchRequest({program: cut}), /cut\.spv: error/);
  await editor.launchRequest({program, stopOnEntry: true});
  assert.equal(await editor.move('configurationDone'), 'entry 9');
  await assert.rejects(editor.launchRequest({program}), /already/);
});

test('compile errors are output with their source and line', async t => {
  const editor = await Editor.open(t);
  const program = editor.write('broken.frag', 'void main() {\n  gl_FragColor = missing;\n}\n');
  await assert.rejects(editor.launchRequest({program}), /broken\.frag:2:18: error: .*missing/);
  const {category, source, line, column} = editor.outputs[0];
  assert.deepEqual([category, source.path, line, column], ['stderr', program, 2, 18]);
});

test('lines and columns may count from 0, columns are UTF-16, and paths may be URIs', async t => {
  const editor = await Editor.open(t, {linesStartAt1: false, columnsStartAt1: false, pathFormat: 'uri'});
  const before = '/* é😀 */ ';
  const uri = pathToFileURL(editor.write('a é%.frag', `void main() {\n${before}gl_FragColor = vec4(1);\n}`)).href;
  await editor.launchRequest({program: uri});
  assert.equal((await editor.breakAt([{line: 1}], {path: uri}))[0].line, 1);
  assert.equal(await editor.move('configurationDone'), 'breakpoint 1');
  assert.deepEqual([editor.frames[0].source.path, editor.frames[0].column], [uri, before.length]);
});

test('restart reads the shader and the attributes again', async t => {
  const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 14}]});
  editor.write('shader.frag', loopShader.replace('i < 3', 'i < 2'));
  assert.equal(await editor.move('restart'), 'breakpoint 14');
  assert.equal(await editor.value('total'), '4.5');
  await editor.move('restart', {arguments: {program: editor.program, pixel: '0,0', uniforms: {gain: 10}}});
  assert.equal(await editor.value('total'), '10.5');
  editor.write('shader.frag', 'broken');
  await Promise.all([editor.waitForEvent('terminated'), assert.rejects(editor.restartRequest(), /error/)]);
});

test('noDebug and stopAtEnd run through to the exit', async t => {
  for (const [attributes, breakpoints] of [[{noDebug: true}, [{line: 9}]], [{stopAtEnd: false}, []]]) {
    const editor = await Editor.open(t);
    editor.program = editor.write('shader.frag', loopShader);
    await editor.launchRequest({program: editor.program, pixel: [2, 1], ...attributes});
    await editor.breakAt(breakpoints);
    await Promise.all([editor.waitForEvent('terminated'), editor.configurationDoneRequest()]);
    assert.deepEqual(editor.said('console'), ['Pixel 2,1 is (8.5, 0, 0, 1)\n']);
  }
});

test("a Shadertoy's passes are served as sources that take breakpoints", async t => {
  const editor = await Editor.open(t);
  const code = 'void mainImage(out vec4 c, vec2 p) {\n  c = texture(iChannel0, p);\n  c += 1.0;\n}';
  const inputs = [{channel: 0, id: 257, ctype: 'buffer'}];
  const renderpass = [{type: 'image', code, inputs}, {type: 'buffer', code, inputs, outputs: [{id: 257}]}];
  const program = editor.write('toy.json', JSON.stringify({Shader: {renderpass}}));
  await editor.launchRequest({program, size: [2, 2], pass: 'A', frame: 4, stopOnEntry: true});
  await editor.move('configurationDone');
  const {source} = editor.frames[0];
  assert.deepEqual([source.name, source.path], ['Buffer A', undefined]);
  assert.equal((await editor.sourceRequest({sourceReference: source.sourceReference})).body.content, code);
  const image = (await editor.send('loadedSources')).body.sources.find(other => other.name === 'Image');
  assert.match((await editor.breakAt([{line: 2}], image))[0].message, /another pass/);
  await editor.breakAt([{line: 3}], source);
  assert.equal(await editor.move('continue'), 'breakpoint 3');
  assert.equal(await editor.value('c.x'), '4');
});

test('a sample has its text', async t => {
  const editor = await Editor.open(t);
  await editor.launchRequest({program: 'sample:rainbow', stopOnEntry: true});
  await editor.move('configurationDone');
  const {source} = editor.frames[0];
  assert.match((await editor.sourceRequest({source, sourceReference: source.sourceReference})).body.content, /mainImage/);
});

test('a trace is stepped with the text that it was recorded from', async t => {
  const editor = await Editor.open(t);
  const program = path.join(editor.folder, 'trace.json');
  execFileSync(fragstep, ['trace', editor.write('shader.frag', loopShader), '--pixel', '2,1', '-o', program]);
  editor.write('shader.frag', 'changed since');
  await editor.launchRequest({program, pixel: [3, 0], stopOnEntry: true});
  await editor.setExceptionBreakpointsRequest({filters: ['error']});
  assert.equal(await editor.move('configurationDone'), 'entry 9');
  const {source} = editor.frames[0];
  assert.equal((await editor.sourceRequest({source, sourceReference: source.sourceReference})).body.content, loopShader);
  await editor.breakAt([{line: 14}], source);
  await editor.move('continue');
  assert.equal(await editor.value('total'), '9.5');
  assert.equal(await editor.move('evaluate', {expression: 'pixel 2,0', context: 'repl'}), 'goto 14');
  assert.equal(await editor.value('total'), '8.5');
  await assert.rejects(editor.evaluateRequest({expression: 'pixel 4,0', context: 'repl'}), /does not hold/);
});

test('messages name launch attributes and physical lines, and pass no escapes', async t => {
  const editor = await Editor.open(t);
  const program = editor.write('a.frag', '#line 200\n#include "\x1b[2J.glsl"\n');
  const expected = /a\.frag:2:10: error: cannot find the include '\\u001b\[2J\.glsl'; .* attribute "includes"/;
  await assert.rejects(editor.launchRequest({program}), expected);
  assert.match(editor.said('stderr')[0], expected);
});
