const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const test = require('node:test');
const {Editor, fragstep, loopShader} = require('./editor');

const frame = text => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
const request = (seq, command, args) => frame(JSON.stringify({seq, type: 'request', command, arguments: args}));

// Fails unless all of standard output is messages, numbered in order.
function exchange(input) {
  const {status, stdout} = spawnSync(fragstep, ['dap'], {input, timeout: 60000});
  const messages = [];
  for (let rest = stdout; rest.length > 0;) {
    const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(rest.toString('latin1'));
    const end = header.length + Number(length);
    messages.push(JSON.parse(rest.subarray(header.length, end)));
    assert.equal(messages.at(-1).seq, messages.length);
    rest = rest.subarray(end);
  }
  return {status, messages, responses: messages.filter(message => message.type === 'response')};
}

test('responses come before the events that they lead to, and disconnect ends the process', () => {
  const {status, messages} = exchange(
      request(1, 'initialize') + request(2, 'launch', {program: 'sample:rainbow', stopOnEntry: true}) +
      request(3, 'configurationDone', []) + request(4, 'disconnect') + request(5, 'threads'));
  assert.equal(status, 0);
  assert.deepEqual(messages.map(message => message.command ?? message.event).filter(name => name !== 'thread'),
                   ['initialize', 'initialized', 'launch', 'configurationDone', 'stopped', 'disconnect']);
});

test('a malformed or unknown message gets an error, and the next is served', () => {
  const bad = [
    [request(1, 'threads'), /'initialize' must come first/],
    [frame('{"seq": 2,'), /bad JSON/],
    [frame(''), /bad JSON/],
    [frame('[]'), /must be an object/],
    [frame('{"seq": 3, "type": "request"}'), /'command' is missing/],
    [frame('{"seq": 4, "type": "event", "command": "threads"}'), /must be "request"/],
    [frame('['.repeat(200000)), /limit of 256/],
    [request(5, 'attach'), /'attach' is not supported/],
    [request(6, 'initialize', 7), /must be an object/],
  ];
  const {status, responses} = exchange(bad.map(([text]) => text).join('') + request(7, 'initialize'));
  assert.equal(status, 0);
  assert.deepEqual(responses.map(response => response.success), [...bad.map(() => false), true]);
  bad.forEach(([, reason], index) => assert.match(responses[index].message, reason));
});

test('broken framing is named, and ends the process', () => {
  for (const [input, reason] of [
    ['Content-Length: 16777217\r\n\r\n', /limit of 16 MiB/],
    [`Content-Length: ${'9'.repeat(40)}\r\n\r\n`, /limit of 16 MiB/],
    ['Content-Length: -1\r\n\r\n', /number of bytes/],
    ['Content-Type: text\r\n\r\n{}', /no Content-Length/],
    ['x'.repeat(5000), /limit of 4096 bytes/],
    ['Content-Len', /ends inside/],
    ['Content-Length: 10\r\n\r\n{}', /ends inside/],
  ]) {
    const {status, responses} = exchange(request(1, 'initialize') + input);
    assert.equal(status, 1);
    assert.deepEqual(responses.map(response => response.success), [true, false]);
    assert.match(responses[1].message, reason);
  }
});

test('a huge name over a long list does not multiply', async t => {
  const editor = await Editor.open(t);
  const uniforms = {['u'.repeat(4 << 20)]: Array(20000).fill(0)};
  await assert.rejects(editor.launchRequest({program: `${editor.folder}/gone.frag`, uniforms}), /gone\.frag/);
});

test('a client can leave during a launch that would take days', () => {
  const launch = request(2, 'launch', {program: 'sample:trails', frame: 1000000, threads: 1});
  const {status, responses} = exchange(request(1, 'initialize') + launch + request(3, 'disconnect'));
  assert.equal(status, 0);
  assert.deepEqual(responses.map(response => response.command), ['initialize', 'disconnect']);
});

test('wrong arguments are refused in every state, and leave the session whole', async t => {
  const commands = ['setBreakpoints', 'exceptionInfo', 'continue', 'reverseContinue', 'next', 'stepIn', 'stepOut',
                    'stepBack', 'restartFrame', 'stackTrace', 'source', 'scopes', 'variables', 'evaluate'];
  const keys = ['threadId', 'frameId', 'variablesReference', 'sourceReference', 'source', 'expression'];
  const paused = await Editor.debug(t, loopShader, {breakpoints: [{line: 14}]});
  for (const editor of [await Editor.open(t), paused]) {
    for (const value of [null, 0, -1, 1.5, 2 ** 31 - 1, 1e30, '', {}]) {
      const args = Object.fromEntries(keys.map(key => [key, value]));
      for (const command of commands) {
        await assert.rejects(editor.send(command, args), error => !/internal/.test(error.message), command);
      }
    }
  }
  assert.equal(await paused.value('total'), '8.5');
});
