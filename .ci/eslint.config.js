const js = require('@eslint/js');
const globals = require('globals');

const recorder = ['assets/capture/*.js'];
const pages = ['assets/web/*.js', 'tests/app/capture/pages/*.js'];

module.exports = [
  js.configs.recommended,
  {ignores: [...recorder, ...pages], languageOptions: {sourceType: 'commonjs', globals: globals.node}},
  {files: pages, languageOptions: {sourceType: 'module', globals: globals.browser}},
  // The recorder's files are joined into one script, so only the type checker sees which names they share.
  {
    files: recorder,
    languageOptions: {sourceType: 'script'},
    rules: {'no-undef': 'off', 'no-unused-vars': ['error', {vars: 'local'}]},
  },
];
