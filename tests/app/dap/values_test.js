const assert = require('node:assert/strict');
const test = require('node:test');
const {Editor, loopShader} = require('./editor');

const treeShader = `#version 330
struct Light { vec3 colour; float gain; };
uniform mat2 turn;
out vec4 color;
void main() {
  Light lights[3];
  lights[1] = Light(vec3(1, 2, 3), 0.5);
  int pixel = 255;
  {
    int pixel = 7;
    color = vec4(pixel) * turn[0][0];
  }
}`;

test('variables are trees whose leaves can be watched', async t => {
  const editor = await Editor.debug(t, treeShader, {uniforms: {turn: [[1, 2], [3, 4]]}, breakpoints: [{line: 11}]});
  const {lights} = await editor.scope('Locals');
  assert.equal(lights.indexedVariables, 3);
  assert.match(lights.value, /\(partly unset\)$/);
  assert.deepEqual(await editor.children(lights, {filter: 'named'}), {});
  const page = await editor.children(lights, {filter: 'indexed', start: 1, count: 1});
  assert.deepEqual(Object.keys(page), ['[1]']);
  const {colour} = await editor.children(page['[1]']);
  const {z} = await editor.children(colour);
  assert.deepEqual(z, {name: 'z', value: '3', type: 'float', evaluateName: 'lights[1].colour.z', variablesReference: 0});
  assert.equal(await editor.value(z.evaluateName), '3');
  assert.equal((await editor.children((await editor.scope('Uniforms')).turn))['[1]'].value, '(3, 4)');
  await editor.move('next');
  await assert.rejects(editor.children(colour), /no variablesReference/);
});

test('a hidden variable is told from the one that hides it', async t => {
  const editor = await Editor.debug(t, treeShader, {breakpoints: [{line: 11}]});
  const locals = await editor.scope('Locals');
  assert.deepEqual([locals.pixel.value, locals['pixel (hidden)'].value], ['7', '255']);
  assert.equal(locals['pixel (hidden)'].evaluateName, undefined);
  const hover = {expression: 'pixel', context: 'hover', frameId: editor.frames[0].id};
  assert.equal((await editor.evaluateRequest(hover)).body.result, '7');
  const outer = {...hover, source: {path: editor.program}, line: 8, column: 8, format: {hex: true}};
  assert.match((await editor.evaluateRequest(outer)).body.result, /^0x0*ff$/i);
  assert.equal((await editor.evaluateRequest({expression: 'pixel - 1', context: 'repl'})).body.result, '6');
});

test('expressions run in the chosen frame, with calls and derivatives', async t => {
  const editor = await Editor.debug(t, loopShader, {breakpoints: [{line: 6, hitCondition: '3'}]});
  assert.equal(await editor.value('scale(y)'), '8');
  assert.equal(await editor.value('dFdx(total)', editor.frames[1]), '1');
  await assert.rejects(editor.value('total'), /total/);
  await assert.rejects(editor.value('('.repeat(200000)), /limit/);
  const vector = (await editor.evaluateRequest({expression: 'vec2(x, y)', context: 'repl'})).body;
  assert.equal((await editor.children(vector)).y.value, '4');
  const {body} = await editor.stackTraceRequest({threadId: editor.stopped.threadId, startFrame: 1, levels: 5});
  assert.deepEqual([body.totalFrames, body.stackFrames.map(frame => frame.name)], [2, ['main']]);
});

test('the console completes the names of a frame, and members after a dot', async t => {
  const editor = await Editor.debug(t, treeShader, {breakpoints: [{line: 11}]});
  const labels = async (text, column = text.length + 1) =>
    (await editor.customRequest('completions', {text, column})).body.targets.map(target => target.label);
  assert.deepEqual((await labels('1 + ligh')).slice(0, 2), ['lights', 'Light']);
  assert.deepEqual(await labels('lights[1].'), ['colour', 'gain']);
  assert.deepEqual(await labels('lights[1].g + 1', 12), ['gain']);
  assert.deepEqual(await labels('smooth'), ['smoothstep']);
});
