const vscode = require('vscode');

function createDebugAdapterDescriptor(session) {
  const program = vscode.workspace.getConfiguration('fragstep').get('path') || 'fragstep';
  return new vscode.DebugAdapterExecutable(program, ['dap'], {cwd: session.workspaceFolder?.uri.fsPath});
}

// Without a launch.json the configuration is empty, and the open file is debugged.
function resolveDebugConfiguration(folder, configuration) {
  if (configuration.type) return configuration;
  return {...configuration, type: 'fragstep', request: 'launch', name: 'Shader', program: '${file}', stopOnEntry: true};
}

exports.activate = context => {
  context.subscriptions.push(
      vscode.debug.registerDebugAdapterDescriptorFactory('fragstep', {createDebugAdapterDescriptor}),
      vscode.debug.registerDebugConfigurationProvider('fragstep', {resolveDebugConfiguration}));
};
