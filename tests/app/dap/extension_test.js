const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const test = require('node:test');
const vm = require('node:vm');
const {fragstep} = require('./editor');

const folder = path.join(__dirname, '../../../assets/vscode');
const manifest = require(path.join(folder, 'package.json'));

test('the extension describes an attribute for each shader option', () => {
  const {properties} = manifest.contributes.debuggers[0].configurationAttributes.launch;
  const help = execFileSync(fragstep, ['draws', '--help'], {encoding: 'utf8'});
  const options = [...help.matchAll(/^ +(?:-\w, )?--([\w-]+)/gm)].map(match => match[1]);
  assert.ok(options.includes('max-steps') && options.includes('define'));
  const names = options.map(option => option.replace(/-(\w)/g, (dash, letter) => letter.toUpperCase()));
  assert.deepEqual(names.filter(name => !properties[name] && !properties[name + 's']), ['json']);
});

test('given a stand-in for VS Code, the extension starts the configured program, and enters a vertex', () => {
  const registered = {};
  const register = (type, provider) => Object.assign(registered[type] ??= {}, provider);
  const vscode = {
    commands: {registerCommand: (name, run) => registered[name] = run},
    debug: {
      registerDebugAdapterDescriptorFactory: register,
      registerDebugConfigurationProvider: register,
      activeDebugSession: {customRequest: (command, {expression}) => `${command}: ${expression}`},
    },
    workspace: {getConfiguration: section => ({get: key => ({'fragstep.path': fragstep})[`${section}.${key}`]})},
    DebugAdapterExecutable: function(command, args) { this.words = [command, ...args]; },
  };
  const exports = {};
  vm.runInNewContext(fs.readFileSync(path.join(folder, manifest.main), 'utf8'), {exports, require: () => vscode});
  exports.activate({subscriptions: []});
  const providers = registered[manifest.contributes.debuggers[0].type];
  assert.deepEqual(providers.createDebugAdapterDescriptor({}).words, [fragstep, 'dap']);
  assert.equal(providers.resolveDebugConfiguration(undefined, {}).program, '${file}');
  assert.equal(registered[manifest.contributes.commands[0].command]({variable: {evaluateName: 'uv'}}), 'evaluate: corner uv');
});
