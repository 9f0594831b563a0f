const {DebugClient} = require('@vscode/debugadapter-testsupport');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const fragstep = process.env.FRAGSTEP_PROGRAM;

// At pixel 2,1, `total` is 2.5, and then 2.5, 4.5 and 8.5 after each iteration.
const loopShader = `#version 330
uniform float gain = 2.0;
out vec4 color;
float scale(float x) {
  float y = x * gain;
  return y;
}
void main() {
  float total = gl_FragCoord.x;
  for (int i = 0; i < 3; i++) {

    total += scale(float(i));
  }
  color = vec4(total, 0, 0, 1);
}
`;

// Microsoft's client, with a scratch folder and the sequences that an editor sends.
class Editor extends DebugClient {
  static async open(t, initialize = {}) {
    const editor = new Editor(fragstep, 'dap', 'fragstep');
    editor.defaultTimeout = 60000;
    editor.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'fragstep-dap-')));
    editor.outputs = [];
    editor.on('output', event => editor.outputs.push(event.body));
    t.after(async () => {
      await editor.stop();
      fs.rmSync(editor.folder, {recursive: true});
    });
    await editor.start();
    if (initialize) {
      editor.capabilities = (await editor.initializeRequest({adapterID: 'fragstep', ...initialize})).body;
    }
    return editor;
  }

  // Launches `text` at pixel 2,1 and waits for the first stop.
  static async debug(t, text, {breakpoints, filters, ...attributes} = {}) {
    const editor = await Editor.open(t);
    editor.program = editor.write('shader.frag', text);
    await editor.launchRequest({program: editor.program, size: [8, 8], pixel: [2, 1], ...attributes});
    if (breakpoints) editor.placed = await editor.breakAt(breakpoints);
    if (filters) await editor.setExceptionBreakpointsRequest({filters});
    await editor.move('configurationDone');
    return editor;
  }

  write(name, text) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), {recursive: true});
    fs.writeFileSync(file, text);
    return file;
  }

  async breakAt(breakpoints, source = {path: this.program}) {
    return (await this.setBreakpointsRequest({source, breakpoints})).body.breakpoints;
  }

  // Gives the stop as "reason line".
  async move(command, args = {}) {
    const [event] =
        await Promise.all([this.waitForEvent('stopped'), this.send(command, {threadId: this.stopped?.threadId, ...args})]);
    this.stopped = event.body;
    this.frames = await this.stackOf(event.body.threadId);
    return this.where;
  }

  get where() { return `${this.stopped.reason} ${this.frames[0].line}`; }

  async stackOf(threadId) { return (await this.stackTraceRequest({threadId})).body.stackFrames; }

  async value(expression, frame = this.frames[0]) {
    return (await this.evaluateRequest({expression, frameId: frame.id, context: 'watch'})).body.result;
  }

  // By name.
  async children({variablesReference}, paging = {}) {
    const {variables} = (await this.variablesRequest({variablesReference, ...paging})).body;
    return Object.fromEntries(variables.map(variable => [variable.name, variable]));
  }

  async scope(name, frame = this.frames[0]) {
    const {scopes} = (await this.scopesRequest({frameId: frame.id})).body;
    return this.children(scopes.find(scope => scope.name === name));
  }

  said(category) { return this.outputs.filter(body => body.category === category).map(body => body.output); }
}

module.exports = {Editor, fragstep, loopShader};
