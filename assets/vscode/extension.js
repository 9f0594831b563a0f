const vscode = require('vscode');

/** @param {vscode.DebugSession} session */
function createDebugAdapterDescriptor(session) {
  /** @type {string} */
  const program = vscode.workspace.getConfiguration('fragstep').get('path') || 'fragstep';
  return new vscode.DebugAdapterExecutable(program, ['dap'], {cwd: session.workspaceFolder?.uri.fsPath});
}

/**
 * Without a launch.json the configuration is empty, and the open file is debugged.
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @param {vscode.DebugConfiguration} configuration
 * @returns {vscode.DebugConfiguration}
 */
function resolveDebugConfiguration(folder, configuration) {
  if (configuration.type) return configuration;
  return {...configuration, type: 'fragstep', request: 'launch', name: 'Shader', program: '${file}', stopOnEntry: true};
}

/** @param {{variable: {evaluateName: string}}} clicked */
function enterVertex({variable}) {
  return vscode.debug.activeDebugSession?.customRequest('evaluate', {expression: `corner ${variable.evaluateName}`, context: 'repl'});
}

/** @param {vscode.ExtensionContext} context */
exports.activate = context => {
  context.subscriptions.push(
      vscode.commands.registerCommand('fragstep.enterVertex', enterVertex),
      vscode.debug.registerDebugAdapterDescriptorFactory('fragstep', {createDebugAdapterDescriptor}),
      vscode.debug.registerDebugConfigurationProvider('fragstep', {resolveDebugConfiguration}));
};
