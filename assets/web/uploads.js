// Copies the files and folders that the user drops or picks into the program's memory.
import {USERS_FOLDER} from './files.js';

/** @typedef {{path: string, file: File}} Upload The path is relative. */

const MOST_FILES = 5000;
const MOST_MEBIBYTES = 1024;

/** @param {string} name */
const isLeftOut = name => name.startsWith('.') || name === 'node_modules';

/**
 * @param {FileSystemEntry} entry
 * @param {Upload[]} uploads Gets the entry's files, until there are too many.
 * @returns {Promise<void>}
 */
async function collect(entry, uploads) {
  if (isLeftOut(entry.name) || uploads.length > MOST_FILES) return;
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    uploads.push({path: entry.fullPath.slice(1), file});
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const nextEntries = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await nextEntries(); entries.length > 0; entries = await nextEntries()) {
    for (const inner of entries) await collect(inner, uploads);
  }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Upload[]>}
 */
export async function droppedIn(transfer) {
  /** @type {Upload[]} */
  const uploads = [];
  // The items can be asked only until the first await.
  const items = [...transfer.items].map(item => ({entry: item.webkitGetAsEntry(), file: item.getAsFile()}));
  for (const {entry, file} of items) {
    if (entry) await collect(entry, uploads);
    else if (file) uploads.push({path: file.name, file});
  }
  return uploads;
}

/**
 * @param {boolean} wholeFolder
 * @returns {Promise<Upload[]>}
 */
export function picked(wholeFolder) {
  const picker = document.createElement('input');
  Object.assign(picker, {type: 'file', multiple: true, webkitdirectory: wholeFolder});
  return new Promise(resolve => {
    picker.onchange = () => resolve([...picker.files ?? []]
      .map(file => ({path: file.webkitRelativePath || file.name, file}))
      .filter(({path}) => !path.split('/').some(isLeftOut)));
    picker.click();
  });
}

/**
 * @param {Upload[]} uploads
 * @param {import('./files.js').Files} files
 * @returns {Promise<string[]>} The paths of the outermost files and folders.
 */
export async function copyIn(uploads, files) {
  if (uploads.length > MOST_FILES || uploads.reduce((sum, {file}) => sum + file.size, 0) > MOST_MEBIBYTES * 2 ** 20) {
    throw new Error(`That is more than ${MOST_FILES} files or ${MOST_MEBIBYTES} MiB. Give only what the shader needs.`);
  }
  for (const {path, file} of uploads) files.add(`${USERS_FOLDER}/${path}`, new Uint8Array(await file.arrayBuffer()));
  return [...new Set(uploads.map(({path}) => `${USERS_FOLDER}/${path.split('/')[0]}`))];
}
