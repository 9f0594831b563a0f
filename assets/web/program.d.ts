// The part of Emscripten's output that the page uses.

export interface FileSystem {
  chdir(path: string): void;
  isDir(mode: number): boolean;
  lookupPath(path: string): {path: string};
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  rename(from: string, to: string): void;
  stat(path: string): {mode: number};
  unlink(path: string): void;
  utime(path: string, read: number, written: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

export interface Program {
  FS: FileSystem;
  callMain(words: string[]): Promise<void>;
  stackRestore(pointer: number): void;
  _fragstep_run_thread(thread: number): Promise<void>;
}

export default function createProgram(options: {wasmBinary: ArrayBuffer, page: object}): Promise<Program>;
