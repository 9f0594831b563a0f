// What the test pages share.
export function context(kind, options) {
  const canvas = Object.assign(document.createElement('canvas'), {width: 64, height: 32});
  document.body.append(canvas);
  return canvas.getContext(kind, {antialias: false, ...options});
}

export function program(gl, vertex, fragment) {
  const made = gl.createProgram();
  for (const [type, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(made, shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
  }
  gl.bindAttribLocation(made, 0, 'corner');
  gl.linkProgram(made);
  gl.useProgram(made);
  return made;
}

// A strip of four corners from -1 to 1, at location 0.
export function square(gl) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Int8Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.BYTE, false, 0, 0);
  gl.enableVertexAttribArray(0);
}
