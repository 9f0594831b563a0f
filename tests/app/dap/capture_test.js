const assert = require('node:assert/strict');
const path = require('node:path');
const test = require('node:test');
const {Editor} = require('./editor');

// Made from ../capture/pages/features.html, whose `show` paints eight bands over 64 pixels.
const capture = path.join(__dirname, '../../formats/capture-v1.capture');

test('a capture starts in the draw that made the pixel, whose source the adapter serves', async t => {
  const editor = await Editor.open(t);
  await editor.launchRequest({program: capture, pixel: [20, 1], stopOnEntry: true});
  await editor.move('configurationDone');
  const {source, line} = editor.frames[0];
  assert.equal(source.name, 'show.frag');
  assert.equal(source.path, undefined);
  const {content} = (await editor.sourceRequest({source, sourceReference: source.sourceReference})).body;
  const lines = content.split('\n');
  assert.match(lines[line - 1], /vec2 at = /);

  const sampling = lines.findIndex(text => text.includes('textureLod(drawn')) + 1;
  const [placed] = await editor.breakAt([{line: sampling}], source);
  assert.ok(placed.verified);
  assert.equal(await editor.move('continue'), `breakpoint ${sampling}`);
  assert.equal(await editor.value('band'), '2');
});
