// Loads the program, and gives it the object that core/system/on_web/page.h calls `page`.
import {Files} from './files.js';
import {drawGlyph} from './glyphs.js';
import {
  canvas, hasInput, listenToInput, queueDropped, readClipboard, takeInput, wake, writeClipboard,
} from './input.js';
import {releaseLock, takeLock} from './locks.js';
import createProgram from './program.js';
import {news, nextPaint, nextTurn, spreadNews} from './turns.js';
import {copyIn, droppedIn, picked} from './uploads.js';

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
function warn(text) {
  const notice = element('notice');
  Object.assign(notice, {textContent: text, hidden: false, onclick: () => (notice.hidden = true)});
}

/** @param {string} text */
function fail(text) {
  element('message').textContent = text;
  element('progress').hidden = true;
  element('loading').hidden = false;
}

async function fetchProgram() {
  const response = await fetch('program.wasm');
  if (!response.ok || !response.body) throw new Error(`program.wasm: ${response.status} ${response.statusText}`);
  const progress = /** @type {HTMLProgressElement} */ (element('progress'));
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

const address = () => location.href.split('#')[0];

// The link leaves the address bar, so that a reload keeps the user's edits and does not follow it again.
function takeFragment() {
  const fragment = location.hash;
  if (fragment) history.replaceState(history.state, '', address());
  return fragment;
}

async function start() {
  const page = {
    address, canvas, drawGlyph, fail, hasInput, news, nextPaint, nextTurn, readClipboard, releaseLock, spreadNews,
    takeFragment, takeInput, takeLock, writeClipboard,
    opened: () => history.state?.opened ?? '',
    /** @param {string} opened */
    rememberOpened: opened => history.replaceState({opened}, ''),
    /** @param {boolean} wholeFolder */
    pickFiles: wholeFolder => void upload(picked(wholeFolder)),
    /**
     * @param {number} thread
     * @param {number} stackTop
     */
    startThread: (thread, stackTop) => void nextTurn().then(() => {
      program.stackRestore(stackTop);
      return program._fragstep_run_thread(thread);
    }).catch(crash),
  };
  const program = await createProgram({wasmBinary: await fetchProgram(), page});
  const files = new Files(program.FS, warn);
  await files.restore();

  /** @param {Promise<import('./uploads.js').Upload[]>} uploads */
  const upload = uploads => uploads.then(list => copyIn(list, files)).then(queueDropped, error => warn(error.message));
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', event => {
    event.preventDefault();
    if (event.dataTransfer) upload(droppedIn(event.dataTransfer));
  });
  addEventListener('hashchange', wake);
  canvas.addEventListener('webglcontextlost', () => fail('The browser took WebGL away. Reload; your edits are kept.'));
  element('loading').hidden = true;
  listenToInput();
  await program.callMain([]);
}

/** @param {unknown} error */
function crash(error) {
  fail(`fragstep stopped (${error}). Reload; your edits are kept.`);
  history.replaceState(null, ''); // What was open may be the cause.
  throw error;
}

if ('Suspending' in WebAssembly) start().catch(crash);
else fail('fragstep needs WebAssembly\'s Promise Integration (JSPI), which this browser lacks. Chrome has it.');
