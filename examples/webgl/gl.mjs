// The context for one frame, and what it cannot do.

export class Unsupported extends Error {}

export function openContext() {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false, depth: false });
  if (!gl) throw new Error('this browser has no WebGL 2');
  gl.disable(gl.DITHER);
  return gl;
}

// Asking for an extension also turns it on.
export function need(gl, name) {
  const extension = gl.getExtension(name);
  if (!extension) throw new Unsupported(`the browser lacks ${name}`);
  return extension;
}

export function enableIf(gl, feature, enabled) {
  if (enabled) gl.enable(feature);
  else gl.disable(feature);
}

export function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const logs = gl.getAttachedShaders(program).map(shader => gl.getShaderInfoLog(shader));
    throw new Error(logs.join('') + gl.getProgramInfoLog(program));
  }
  return program;
}
