// Queues the keyboard, the pointer and the canvas's size for ui/toolkit/platform/on_web/native_window.cpp.
import {belongsToBrowser, keyOf, modifiersOf, pastes, typesText} from './keys.js';
import {spreadNews} from './turns.js';

/** @typedef {{kind: number, code: number, down: boolean, modifiers: number, x: number, y: number}} Input */
const [KEY, TEXT, BUTTON, MOVE, WHEEL] = [0, 1, 2, 3, 4]; // InputEvent::Kind.
const NOWHERE = -3e38;

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('window'));
const field = /** @type {HTMLTextAreaElement} */ (document.getElementById('typing'));

const emptyQueue = () => ({events: /** @type {Input[]} */ ([]), dropped: /** @type {string[]} */ ([]), resized: false});
let queue = emptyQueue();
let hasNews = false;
/** @type {string | undefined} */
let pasted;
/** @type {KeyboardEvent | undefined} */
let pasteKey;

export const hasInput = () => hasNews;

export function wake() {
  hasNews = true;
  spreadNews();
}

export function takeInput() {
  const taken = queue;
  queue = emptyQueue();
  hasNews = false;
  // A new size clears the canvas, so it is set only when a frame is about to be drawn.
  const [width, height] = [innerWidth, innerHeight].map(side => Math.max(1, Math.round(side * devicePixelRatio)));
  taken.resized = width !== canvas.width || height !== canvas.height;
  if (taken.resized) Object.assign(canvas, {width, height});
  return taken;
}

/** @param {string[]} paths */
export function queueDropped(paths) {
  queue.dropped.push(...paths);
  wake();
}

/** @param {Partial<Input>} event */
function push(event) {
  queue.events.push({kind: KEY, code: 0, down: false, modifiers: 0, x: 0, y: 0, ...event});
  wake();
}

/** @param {string} text */
function pushText(text) {
  for (const character of text) push({kind: TEXT, code: character.codePointAt(0)});
}

/**
 * Any key but a modifier is released at once, since a Mac sends no release while Command is held.
 * @param {KeyboardEvent} event
 */
function pushKey(event) {
  const code = keyOf(event);
  const typed = typesText(event);
  const modifiers = typed ? Number(event.shiftKey) : modifiersOf(event);
  if (code !== undefined) push({code, down: true, modifiers});
  if (typed) pushText(event.key);
  if (code !== undefined && !isModifier(event)) push({code, modifiers});
}

/** @param {KeyboardEvent} event */
const isModifier = event => ['Shift', 'Control', 'Alt', 'Meta'].includes(event.key);

/** @param {MouseEvent} event */
function pushPlace(event) {
  push({kind: MOVE, x: event.clientX * devicePixelRatio, y: event.clientY * devicePixelRatio});
}

/** @returns {Promise<string>} */
export async function readClipboard() {
  const text = pasted;
  pasted = undefined;
  // Without a paste by the user's own keys, the browser asks for permission, and a plain http page has no clipboard.
  return text ?? navigator.clipboard?.readText().catch(() => '') ?? '';
}

/** @param {string} text */
export function writeClipboard(text) {
  // Unlike navigator.clipboard, this also works on a plain http page.
  field.value = text;
  field.select();
  document.execCommand('copy');
  field.value = '';
}

function listenToKeyboard() {
  field.addEventListener('keydown', event => {
    if (event.isComposing || ['Dead', 'Process', 'Unidentified'].includes(event.key) || belongsToBrowser(event)) return;
    pasteKey = pastes(event) ? event : undefined;
    if (pasteKey) return; // The program gets the key when the text has come.
    event.preventDefault();
    pushKey(event);
  });
  field.addEventListener('keyup', event => {
    if (isModifier(event)) push({code: keyOf(event), modifiers: modifiersOf(event)});
  });
  field.addEventListener('paste', event => {
    event.preventDefault();
    pasted = event.clipboardData?.getData('text/plain');
    pushKey(pasteKey ?? new KeyboardEvent('keydown', {key: 'v', ctrlKey: true}));
    pasteKey = undefined;
  });
  const takeField = () => {
    pushText(field.value);
    field.value = field.className = '';
  };
  field.addEventListener('input', event => /** @type {InputEvent} */ (event).isComposing || takeField());
  field.addEventListener('compositionstart', () => field.classList.add('composing'));
  field.addEventListener('compositionend', takeField);
  // The modifiers are released in another window.
  field.addEventListener('blur', () => push({code: keyOf(new KeyboardEvent('keyup', {key: 'Control'}))}));
  field.focus();
}

function listenToPointer() {
  /** @param {MouseEvent} event */
  const pushButton = event => {
    event.preventDefault(); // The field keeps the focus.
    pushPlace(event);
    const code = [0, 2, 1][event.button] ?? event.button;
    push({kind: BUTTON, code, down: event.type === 'mousedown', modifiers: modifiersOf(event)});
  };
  canvas.addEventListener('mousedown', event => {
    pasted = undefined;
    Object.assign(field.style, {left: `${event.clientX}px`, top: `${event.clientY}px`});
    field.focus({preventScroll: true});
    pushButton(event);
  });
  addEventListener('mouseup', pushButton);
  addEventListener('mousemove', pushPlace);
  canvas.addEventListener('mouseleave', event => event.buttons || push({kind: MOVE, x: NOWHERE, y: NOWHERE}));
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -100 : -3;
    push({kind: WHEEL, x: event.deltaX / notch, y: event.deltaY / notch});
  }, {passive: false});
}

// Moving to another monitor changes the pixel ratio, with no resize event.
function listenToPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', listenToPixelRatio, {once: true});
  wake();
}

export function listenToInput() {
  listenToKeyboard();
  listenToPointer();
  listenToPixelRatio();
  addEventListener('resize', wake);
}
