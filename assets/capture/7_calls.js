// Hands the calls that draw, clear or copy to the frame's recording.

/**
 * @param {string} methods
 * @param {(recording: Recording, args: any[], call: () => void) => void} record It must make the call.
 */
function whileRecording(methods, record) {
  hook(methods, (gl, args, call) => {
    const recording = session.recordingOf(gl);
    if (!recording) {
      forgetReadTargets();
      return call();
    }
    let wasCalled = false;
    try {
      record(recording, args, () => {
        wasCalled = true;
        call();
      });
    } catch (error) {
      // The page must run on as it would without us, also where its own arguments are what is wrong.
      recording.leftOut.push(`a call that could not be recorded (${error})`);
      forgetReadTargets();
      if (!wasCalled) call();
    }
  });
}

/** @param {string} methods @param {(args: any[]) => DrawCall[]} callsOf */
function hookDraws(methods, callsOf) {
  after(methods, () => ++session.drawsOfFrame);
  whileRecording(methods, (recording, args, call) =>
    recording.draw(
      callsOf(args).filter(({count, instances}) => count > 0 && instances > 0),
      call,
    ),
  );
}

/** @param {number} count @param {(index: number) => DrawCall} callAt */
function severalDraws(count, callAt) {
  return [...Array(count).keys()].map(callAt);
}

hookDraws('drawArrays', ([mode, first, count]) => [{mode, first, count, instances: 1}]);
hookDraws('drawArraysInstanced drawArraysInstancedANGLE', ([mode, first, count, instances]) => [
  {mode, first, count, instances},
]);
hookDraws('drawElements', ([mode, count, indexType, offset]) => [{mode, count, indexType, offset, instances: 1}]);
hookDraws('drawRangeElements', ([mode, , , count, indexType, offset]) => [
  {mode, count, indexType, offset, instances: 1},
]);
hookDraws('drawElementsInstanced drawElementsInstancedANGLE', ([mode, count, indexType, offset, instances]) => [
  {mode, count, indexType, offset, instances},
]);
hookDraws('multiDrawArraysWEBGL', ([mode, firsts, a, counts, b, draws]) =>
  severalDraws(draws, (i) => ({mode, first: firsts[a + i], count: counts[b + i], instances: 1})),
);
hookDraws('multiDrawArraysInstancedWEBGL', ([mode, firsts, a, counts, b, instances, c, draws]) =>
  severalDraws(draws, (i) => ({mode, first: firsts[a + i], count: counts[b + i], instances: instances[c + i]})),
);
hookDraws('multiDrawElementsWEBGL', ([mode, counts, a, indexType, offsets, b, draws]) =>
  severalDraws(draws, (i) => ({mode, count: counts[a + i], indexType, offset: offsets[b + i], instances: 1})),
);
hookDraws('multiDrawElementsInstancedWEBGL', ([mode, counts, a, indexType, offsets, b, instances, c, draws]) =>
  severalDraws(draws, (i) => ({
    mode,
    count: counts[a + i],
    indexType,
    offset: offsets[b + i],
    instances: instances[c + i],
  })),
);

whileRecording('clear', (recording, [bits], call) => {
  const ask = (/** @type {number} */ bit, /** @type {number} */ name) =>
    bits & bit ? recording.gl.getParameter(name) : undefined;
  const color = ask(GL.COLOR_BUFFER_BIT, GL.COLOR_CLEAR_VALUE);
  const depth = ask(GL.DEPTH_BUFFER_BIT, GL.DEPTH_CLEAR_VALUE);
  recording.clear(
    {color: color && [...color], depth, stencil: ask(GL.STENCIL_BUFFER_BIT, GL.STENCIL_CLEAR_VALUE)},
    call,
  );
});
whileRecording('clearBufferfv clearBufferiv clearBufferuiv', (recording, [kind, index, data, offset], call) => {
  const values = partOfList(data, offset).slice(0, 4);
  if (kind === GL.COLOR) return recording.clear({color: values, index}, call);
  recording.clear(kind === GL.DEPTH ? {depth: values[0]} : {stencil: values[0]}, call);
});
whileRecording('clearBufferfi', (recording, [, , depth, stencil], call) => recording.clear({depth, stencil}, call));

whileRecording('blitFramebuffer', (recording, args, call) => {
  const [bits, filter] = args.slice(8);
  const [from, to] = [readImages(recording.gl), drawnImages(recording.gl)];
  /** @type {[ImageRef | null, ImageRef | null][]} */
  const pairs = bits & GL.COLOR_BUFFER_BIT ? to.colours.map((image) => [from.colour, image]) : [];
  if (bits & GL.DEPTH_BUFFER_BIT) pairs.push([from.depth, to.depth]);
  if (bits & GL.STENCIL_BUFFER_BIT && hasStencil(to.depth?.storage.format ?? 0))
    recording.leftOut.push('the copy of a stencil');
  const how = {from_rect: args.slice(0, 4), to_rect: args.slice(4, 8), linear: filter === GL.LINEAR};
  recording.copy(pairs, {...how, scissor: scissorOf(recording.gl)}, call);
});

/** @param {Recording} recording @param {number[]} args As for copyTexSubImage3D. @param {() => void} call */
function copyToTexture(recording, [target, level, left, bottom, layer, x, y, width, height], call) {
  const storage = boundStorage(recording.gl, target);
  if (!storage) return call();
  // No draw can write these formats, so the result is read like an upload.
  if (isWithin(storage.format, [GL.ALPHA, GL.ALPHA], [GL.LUMINANCE, GL.LUMINANCE_ALPHA])) {
    recording.leftOut.push(`a copy into ${storage.name}, whose result is the browser's`);
    recording.forget(storage, level, faceOf(target));
    return call();
  }
  const how = {from_rect: [x, y, x + width, y + height], to_rect: [left, bottom, left + width, bottom + height]};
  recording.copy([[readImages(recording.gl).colour, {storage, level, layer: faceOf(target) ?? layer}]], how, call);
}
whileRecording('copyTexSubImage3D', copyToTexture);
whileRecording('copyTexSubImage2D', (recording, args, call) =>
  copyToTexture(recording, [...args.slice(0, 4), 0, ...args.slice(4)], call),
);
whileRecording('copyTexImage2D', (recording, [target, level, format, x, y, width, height], call) => {
  defineImage(recording.gl, target, {level, format, type: GL.UNSIGNED_BYTE, width, height});
  copyToTexture(recording, [target, level, 0, 0, 0, x, y, width, height], call);
});

whileRecording('generateMipmap', (recording, [target], call) => {
  const storage = boundStorage(recording.gl, target);
  return storage ? recording.generateMipmaps(storage, call) : call();
});

after(UPLOADS, (gl, [target, level]) => {
  const recording = session.recordings.get(gl);
  const storage = recording && boundStorage(gl, target);
  if (!storage) return;
  if (recording.known(storage).get(imageKey({level, layer: faceOf(target) ?? 0})) === 'drawn') {
    recording.leftOut.push(`the earlier draws on ${storage.name}, which was read from the browser after an upload`);
  }
  recording.forget(storage, level, faceOf(target));
});
