// The browser's key events in GLFW's numbers, which the program uses on every platform.

/** @type {Record<string, number>} */
const NAMED_KEYS = {
  ' ': 32, Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Insert: 260, Delete: 261, ArrowRight: 262, ArrowLeft: 263,
  ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268, End: 269, Pause: 284, Shift: 340, Control: 341,
  Alt: 342, Meta: 341, ContextMenu: 348, '+': 61,
};
/** @type {Record<string, string>} */
const PLACES = {
  Minus: '-', Equal: '=', Comma: ',', Period: '.', Slash: '/', Semicolon: ';', BracketLeft: '[', BracketRight: ']',
  Backquote: '`', Quote: '\'', Backslash: '\\',
};
const F1 = 290;
const [SHIFT, CONTROL, ALT] = [1, 2, 4];

/**
 * Shortcuts go by what is printed on a key, and by its place on a US keyboard where that is no Latin letter.
 * @param {KeyboardEvent} event
 * @returns {number | undefined}
 */
export function keyOf({key, code}) {
  if (/^F\d+$/.test(key)) return F1 + Number(key.slice(1)) - 1;
  if (/^[-=,./;[\]a-z]$/i.test(key)) return key.toUpperCase().charCodeAt(0);
  return NAMED_KEYS[key] ?? (PLACES[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1])?.charCodeAt(0);
}

/**
 * A Mac's Command key counts as Ctrl.
 * @param {KeyboardEvent | MouseEvent} event
 */
export function modifiersOf(event) {
  return (event.shiftKey ? SHIFT : 0) | (event.ctrlKey || event.metaKey ? CONTROL : 0) | (event.altKey ? ALT : 0);
}

/**
 * Whether the key types its character, also with AltGr or with a Mac's Option key, as brackets need on many layouts.
 * @param {KeyboardEvent} event
 */
export function typesText(event) {
  if ([...event.key].length !== 1) return false;
  if (event.altKey && !event.ctrlKey) return /^[!-/:-@[-`{-~]$/.test(event.key);
  return event.getModifierState('AltGraph') || !(event.ctrlKey || event.metaKey);
}

/**
 * Reloading, full screen, the developer tools, and the browser's tabs and windows.
 * @param {KeyboardEvent} event
 */
export function belongsToBrowser(event) {
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  return /^F(5|11|12)$/.test(event.key) || (command && /^[nqrtw]$/i.test(event.key));
}

/** @param {KeyboardEvent} event */
export function pastes(event) {
  return (event.ctrlKey || event.metaKey) && !event.altKey && keyOf(event) === 'V'.charCodeAt(0);
}
