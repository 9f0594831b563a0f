// Chooses the frame, and hands its file to `fragstep capture` or to the browser's downloads.

/**
 * `fragstep capture` sets these before this script runs. A script tag has none.
 * @typedef {object} Settings
 * @property {boolean} [unattended] Take a frame without being asked.
 * @property {number} [frame] Which of the frames that draw, from 1; by default the first settled one.
 * @property {number} [delay] Milliseconds from the page's start, before which no frame is taken.
 * @property {string} [canvas] A CSS selector.
 */

const SETTLING_MS = 300; // With no new program, picture or download for this long, a page has loaded.
const LONGEST_SETTLING_MS = 10000; // Some pages never stop making such things.
const STILL_MS = 700; // With no draw for this long, a page draws only on demand.
const FRAMES_RECORDED_UNASKED = 30; // In case the page never draws again.
const CHUNK_BYTES = 1 << 20;
const CAPTURE_KEY = 'F8';

/** @type {Settings} */
const settings = Reflect.get(globalThis, 'fragstepSettings') ?? {};
/** @type {((message: string) => void) | undefined} */
const sendToFragstep = Reflect.get(globalThis, 'fragstepSend');
const requestFrame = globalThis.requestAnimationFrame.bind(globalThis);
const sender = Math.random().toString(36);

/** @param {string} kind @param {object} [parts] */
function tell(kind, parts) {
  sendToFragstep?.(JSON.stringify({kind, sender, ...parts}));
}

class Session {
  constructor() {
    /** @type {Map<Gl, Recording>} */
    this.recordings = new Map(); // Of this frame.
    /** @type {Map<Gl, Recording>} */
    this.latest = new Map(); // Each canvas's picture, if the frame that drew it was recorded.
    /** @type {Set<Gl>} */
    this.unrecorded = new Set();
    /** @type {Set<Recording>} */
    this.awaitingPicture = new Set();
    this.drawsOfFrame = 0;
    this.drawsOfLastFrame = 0;
    this.frames = 0; // Those that drew.
    this.frameStart = 0;
    this.lastFrameStart = 0; // Of the last frame that drew.
    this.firstDraw = Infinity;
    this.lastDraw = 0;
    this.askedAt = Infinity;
    this.isDownloading = false;
    this.isRecording = true;
    this.isBusy = false;
    /** @type {HTMLButtonElement | undefined} */
    this.button = undefined;
  }

  /** @param {Gl} gl */
  isWanted(gl) {
    return !settings.canvas || (gl.canvas instanceof HTMLCanvasElement && gl.canvas.matches(settings.canvas));
  }

  /** For a call that draws, clears or copies. @param {Gl} gl */
  recordingOf(gl) {
    if (!this.isRecording || !this.isWanted(gl) || gl.isContextLost()) {
      this.unrecorded.add(gl);
      return undefined;
    }
    const recording = this.recordings.get(gl) ?? new Recording(gl);
    this.recordings.set(gl, recording);
    if (!this.awaitingPicture.has(recording)) {
      this.awaitingPicture.add(recording);
      queueMicrotask(() => {
        this.awaitingPicture.delete(recording);
        unhooked(() => recording.takePicture());
      });
    }
    return recording;
  }

  ask() {
    if (this.isBusy) return;
    this.askedAt = performance.now();
    this.label('Waiting for the page to draw…');
    // Most pages that draw on demand do so after a resize.
    if (this.latest.size === 0)
      setTimeout(() => this.askedAt < Infinity && dispatchEvent(new Event('resize')), STILL_MS);
  }

  // The largest canvas that shows, and of equals the last to draw.
  best() {
    const rank = (/** @type {Recording} */ {gl}) =>
      gl.drawingBufferWidth *
      gl.drawingBufferHeight *
      (gl.canvas instanceof HTMLCanvasElement && gl.canvas.isConnected ? 1e6 : 1);
    return [...this.latest.values()].sort((first, second) => rank(first) - rank(second)).at(-1);
  }

  /** @param {boolean} drew Whether the best canvas was drawn in the frame that has just ended. */
  isTimeToTake(drew) {
    const now = performance.now();
    const isStill = now - this.lastDraw > STILL_MS;
    if (!settings.unattended) return this.askedAt < Infinity && (drew || isStill);
    if (settings.frame) return drew && this.frames >= settings.frame;
    if (now < (settings.delay ?? 0)) return false;
    if (this.isDownloading || document.readyState !== 'complete') noteDisturbance();
    if (now - this.firstDraw > LONGEST_SETTLING_MS) return true;
    const quiet = now - lastDisturbance;
    if (!drew) return isStill && quiet > STILL_MS;
    // Where frames are slow, the last one may have been part of the loading, and then it is no measure.
    const isLikeTheLast = this.drawsOfFrame === this.drawsOfLastFrame || this.lastFrameStart <= lastDisturbance;
    return lastDisturbance < this.frameStart && quiet > (isLikeTheLast ? 1 : 5) * SETTLING_MS;
  }

  endFrame() {
    for (const gl of this.unrecorded) this.latest.delete(gl);
    for (const [gl, recording] of this.recordings) {
      if (!recording.picture || recording.draws === 0) continue;
      this.latest.delete(gl);
      this.latest.set(gl, recording);
    }
    if (this.drawsOfFrame > 0) {
      if (++this.frames === 1) tell('drew');
      this.lastDraw = performance.now();
      this.firstDraw = Math.min(this.firstDraw, this.lastDraw);
    }
    const best = this.best();
    if (best && !this.isBusy && this.isTimeToTake(this.recordings.get(best.gl) === best)) this.deliver(best);

    if (this.drawsOfFrame > 0) {
      this.drawsOfLastFrame = this.drawsOfFrame;
      this.lastFrameStart = this.frameStart;
    }
    this.drawsOfFrame = 0;
    this.recordings.clear();
    this.unrecorded.clear();
    this.frameStart = performance.now();
    const isNear = settings.frame ? this.frames + 1 >= settings.frame : this.frameStart + 1000 > (settings.delay ?? 0);
    const isWanted = settings.unattended ? isNear : this.askedAt < Infinity;
    const mayBeTheLast =
      !settings.frame && this.frames < FRAMES_RECORDED_UNASKED && this.frameStart - this.firstDraw < 2000;
    this.isRecording = !this.isBusy && (isWanted || mayBeTheLast);
  }

  /** @param {Recording} recording */
  async deliver(recording) {
    this.isBusy = true;
    this.askedAt = Infinity;
    this.label('Saving the frame…');
    if (settings.unattended) stopFrames();
    const others = this.latest.size - 1;
    const notes = others > 0 ? [`the page drew on ${others + 1} canvases, and this is the largest`] : [];
    for (const [methods, error] of listenerErrors) notes.push(`a call of ${methods} could not be followed (${error})`);
    this.latest.clear();
    try {
      const file = await recording.toFile(notes);
      await (sendToFragstep ? sendFile(file) : download(file));
      this.label(sendToFragstep ? 'Captured' : "Saved, with this page's shaders and textures. Capture again");
    } catch (error) {
      tell('failed', {cause: String(error)});
      this.label(`Failed: ${error}`);
    }
    this.isBusy = Boolean(sendToFragstep);
  }

  /** @param {string} text */
  label(text) {
    if (this.button) this.button.textContent = text;
  }

  showButton() {
    if (settings.unattended || this.button) return;
    this.button = document.createElement('button');
    this.button.style.cssText =
      'all: initial; position: fixed; top: 8px; right: 8px; z-index: 2147483647; padding: 6px 12px; cursor: pointer;' +
      'border-radius: 6px; background: #1f6feb; color: #fff; font: 600 13px system-ui, sans-serif';
    this.button.addEventListener('click', () => this.ask());
    this.label(`Capture this frame (${CAPTURE_KEY})`);
    document.documentElement.append(this.button);
    addEventListener('keydown', (event) => event.key === CAPTURE_KEY && this.ask(), true);
  }
}

// Packing takes many turns, and with no GPU each would wait for a slow frame that no one sees.
function stopFrames() {
  const MOST_PENDING = 100; // Requests are numbered in order.
  globalThis.requestAnimationFrame = () => 0;
  const newest = requestFrame(() => {});
  for (let request = newest; request > Math.max(newest - MOST_PENDING, 0); --request) cancelAnimationFrame(request);
}

/** @param {Blob} file */
async function sendFile(file) {
  for (let begin = 0; begin < file.size; begin += CHUNK_BYTES) {
    const reader = new FileReader();
    await new Promise((resolve, reject) => {
      Object.assign(reader, {onload: resolve, onerror: reject}).readAsDataURL(file.slice(begin, begin + CHUNK_BYTES));
    });
    tell('chunk', {base64: String(reader.result).split(',')[1]});
  }
  tell('done');
}

/** @param {Blob} file */
function download(file) {
  const href = URL.createObjectURL(new Blob([file], {type: 'application/octet-stream'}));
  Object.assign(document.createElement('a'), {href, download: 'frame.capture'}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const session = new Session();

// A frame ends once the browser has shown it, and a message that is posted while it is drawn arrives just after that.
function followFrames() {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => unhooked(() => session.endFrame());
  const tick = () => {
    requestFrame(tick);
    channel.port2.postMessage(0);
  };
  requestFrame(tick);
}

/** @param {any} prototype Of a kind of canvas. */
function watchForContexts(prototype) {
  const original = prototype.getContext;
  const seen = new WeakSet();
  prototype.getContext = /** @this {EventTarget} */ function (/** @type {any[]} */ ...args) {
    const context = original.apply(this, args);
    if (args[0] === 'webgpu') tell('webgpu');
    if (!String(args[0]).includes('webgl') || seen.has(this)) return context;
    tell(context ? 'context' : 'refused');
    if (!context) return context;
    seen.add(this);
    noteDisturbance();
    session.showButton();
    // Libraries make a context only to ask what it can do, and then lose it on purpose.
    this.addEventListener('webglcontextlost', () => {
      session.latest.delete(context);
      if (this instanceof HTMLCanvasElement && this.isConnected) tell('lost');
    });
    this.addEventListener('webglcontextrestored', () => {
      answersOf(context).clear();
      tell('restored');
    });
    return context;
  };
}

// This takes the canvas's picture away, as showing a canvas does.
/** @param {any} prototype Of OffscreenCanvas. */
function watchForTransfers(prototype) {
  const original = prototype.transferToImageBitmap;
  prototype.transferToImageBitmap = /** @this {OffscreenCanvas} */ function () {
    for (const [gl, recording] of session.recordings) {
      if (gl.canvas !== this) continue;
      unhooked(() => recording.takePicture());
      Object.assign(canvasStorage(gl), {colour: undefined, depth: undefined});
    }
    return original.call(this);
  };
}

function start() {
  Reflect.set(globalThis, 'fragstepCapture', {
    now: () => session.ask(),
    setDownloading: (/** @type {boolean} */ isDownloading) => (session.isDownloading = isDownloading),
  });
  for (const type of [WebGLRenderingContext, globalThis.WebGL2RenderingContext])
    if (type) wrapMethodsOf(type.prototype);
  for (const type of [HTMLCanvasElement, globalThis.OffscreenCanvas]) if (type) watchForContexts(type.prototype);
  if (globalThis.OffscreenCanvas) watchForTransfers(OffscreenCanvas.prototype);
  const transfer = HTMLCanvasElement.prototype.transferControlToOffscreen;
  HTMLCanvasElement.prototype.transferControlToOffscreen = function () {
    tell('worker');
    return transfer.call(this);
  };
  followFrames();
}

// A page that has the script tag may also be opened by `fragstep capture`.
if (!Reflect.has(globalThis, 'fragstepCapture')) start();
