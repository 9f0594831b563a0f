// Keeps the program's files, which live in memory, in IndexedDB as well, and downloads each one that the user saves.

/** @typedef {import('./program.js').FileSystem} FileSystem */

export const USERS_FOLDER = '/files';
const SAVING = '.fragstep-saved'; // The ending of a file that core/system/on_web/files.cpp is about to rename.

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function download(path, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), {href, download: path.split('/').pop()}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The rest of /state and /settings is the program's own.
 * @param {string} path
 */
const isUsers = path => !/^\/(state|settings)\//.test(path) || /^\/state\/links\/\d+\//.test(path);

export class Files {
  /**
   * @param {FileSystem} memory
   * @param {(problem: string) => void} warn
   */
  constructor(memory, warn) {
    this.memory = memory;
    /** @param {unknown} error */
    this.warn = error => warn(`This browser does not keep fragstep's files, so save before you reload. ${error}`);
    /** @type {IDBDatabase | undefined} */
    this.database = undefined;
  }

  async restore() {
    this.memory.mkdirTree(USERS_FOLDER);
    this.memory.chdir(USERS_FOLDER);
    this.followChanges();
    try {
      const request = indexedDB.open('fragstep', 1);
      request.onupgradeneeded = () => request.result.createObjectStore('files', {keyPath: 'path'});
      this.database = await answerTo(request);
      const records = await answerTo(this.database.transaction('files').objectStore('files').getAll());
      for (const {path, bytes, time} of records) {
        this.put(path, bytes);
        this.memory.utime(path, time, time);
      }
    } catch (error) {
      this.warn(error);
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  add(path, bytes) {
    this.put(path, bytes);
    this.keep(path);
  }

  /**
   * @private
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  put(path, bytes) {
    this.memory.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    this.memory.writeFile(path, bytes);
  }

  /**
   * Each file is a record of its own, so that two tabs do not undo each other's changes.
   * @private
   * @param {(store: IDBObjectStore) => void} change
   */
  store(change) {
    const transaction = this.database?.transaction('files', 'readwrite');
    if (!transaction) return;
    transaction.onabort = () => this.warn(transaction.error);
    change(transaction.objectStore('files'));
    transaction.commit();
  }

  /**
   * @private
   * @param {string} path A file or a folder.
   */
  keep(path) {
    if (!this.memory.isDir(this.memory.stat(path).mode)) {
      this.store(store => store.put({path, bytes: this.memory.readFile(path), time: Date.now()}));
      return;
    }
    for (const name of this.memory.readdir(path)) {
      if (name !== '.' && name !== '..') this.keep(`${path}/${name}`);
    }
  }

  /**
   * @private
   * @param {string} path A file or a folder.
   */
  forget(path) {
    this.store(store => {
      store.delete(path);
      store.delete(IDBKeyRange.bound(`${path}/`, `${path}/\uffff`));
    });
  }

  /**
   * The program writes every file under another name first, so these two calls are all its changes.
   * @private
   */
  followChanges() {
    const {memory, memory: {rename, unlink}} = this;
    memory.rename = (from, to) => {
      const before = memory.lookupPath(from).path;
      rename(from, to);
      const {path} = memory.lookupPath(to);
      this.keep(path);
      if (!from.endsWith(SAVING)) this.forget(before);
      else if (isUsers(path)) download(path, memory.readFile(path));
    };
    memory.unlink = name => {
      const {path} = memory.lookupPath(name);
      unlink(name);
      this.forget(path);
    };
  }
}
