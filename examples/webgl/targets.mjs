// A pass draws into buffers of its own, which may have samples. These fill them from the pass's
// targets, store them there, and read targets back.
import { Unsupported, link } from './gl.mjs';
import { createTexture, formatOf } from './resources.mjs';
import { resetState } from './state.mjs';

const COVER = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.5, 1.0);
}`;
const COPY = `#version 300 es
uniform highp sampler2D source;
uniform bool flip;
out highp vec4 color;
void main() {
  highp ivec2 at = ivec2(gl_FragCoord.xy);
  color = texelFetch(source, ivec2(at.x, flip ? textureSize(source, 0).y - 1 - at.y : at.y), 0);
  gl_FragDepth = color.x;
}`;
const copiers = new WeakMap();

const attachmentOf = (gl, format) =>
  format === 'depth32f' ? gl.DEPTH_STENCIL_ATTACHMENT : gl.COLOR_ATTACHMENT0;

function bindTexture(gl, binding, { object, format }) {
  gl.bindFramebuffer(binding, gl.createFramebuffer());
  gl.framebufferTexture2D(binding, attachmentOf(gl, format), gl.TEXTURE_2D, object, 0);
}

// Draws a texture into the bound colour or depth. A blit cannot fill samples or change the format.
function copy(gl, source, { toDepth = false, flip = false } = {}) {
  if (!copiers.has(gl)) copiers.set(gl, link(gl, COVER, COPY));
  resetState(gl);
  gl.useProgram(copiers.get(gl));
  gl.uniform1i(gl.getUniformLocation(copiers.get(gl), 'flip'), flip);
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, source.object);
  gl.bindSampler(0, null);
  gl.bindVertexArray(null);
  gl.viewport(0, 0, source.width, source.height);
  gl.colorMask(!toDepth, !toDepth, !toDepth, !toDepth);
  gl.depthMask(toDepth);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

export function createDepthTexture(gl, [{ width, height, bytes }]) {
  const texture = createTexture(gl, 'depth32f', [{ width, height }]);
  if (bytes) {
    bindTexture(gl, gl.FRAMEBUFFER, texture);
    copy(gl, createTexture(gl, 'r32f', [{ width, height, bytes }]), { toDepth: true });
  }
  return texture;
}

function attachBuffer(gl, format, samples, { width, height }) {
  const { internal } = formatOf(gl, format);
  const offered = gl.getInternalformatParameter(gl.RENDERBUFFER, internal, gl.SAMPLES);
  if (format.startsWith('rgba16')) throw new Unsupported(`no ${format} targets`);
  if (samples > 1 && !offered.includes(samples)) {
    throw new Unsupported(`the browser has no ${format} with ${samples} samples`);
  }
  const buffer = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
  const count = samples > 1 ? samples : 0;
  gl.renderbufferStorageMultisample(gl.RENDERBUFFER, count, internal, width, height);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachmentOf(gl, format), gl.RENDERBUFFER, buffer);
}

// `flip` turns the colour that is kept.
export function beginPass(gl, pass, color, depth, flip) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  if (color) attachBuffer(gl, color.format, pass.samples, color);
  attachBuffer(gl, 'depth32f', pass.samples, color ?? depth);
  resetState(gl);
  gl.clearBufferfv(gl.COLOR, 0, pass.clear_color);
  gl.clearBufferfi(gl.DEPTH_STENCIL, 0, pass.clear_depth, pass.clear_stencil);
  if (color && pass.keep_color) copy(gl, color, { flip });
  if (depth && pass.keep_depth) copy(gl, depth, { toDepth: true });
}

export function endPass(gl, color, depth) {
  resetState(gl);
  for (const [target, bit] of [[color, gl.COLOR_BUFFER_BIT], [depth, gl.DEPTH_BUFFER_BIT]]) {
    if (!target) continue;
    const whole = [0, 0, target.width, target.height];
    bindTexture(gl, gl.DRAW_FRAMEBUFFER, target);
    gl.blitFramebuffer(...whole, ...whole, bit, gl.NEAREST);
    gl.bindTexture(gl.TEXTURE_2D, target.object);
    if (target.levelCount > 1) gl.generateMipmap(gl.TEXTURE_2D);
  }
}

// Level 0 as a frame's file would hold it. Depth cannot be read, so it goes through a float target.
export function readTexels(gl, texture) {
  const { width, height, format } = texture;
  const readable = format === 'depth32f' ? createTexture(gl, 'r32f', [{ width, height }]) : texture;
  const drawing = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
  bindTexture(gl, gl.FRAMEBUFFER, readable);
  if (readable !== texture) copy(gl, texture);
  const { type, Numbers, channels } = formatOf(gl, readable.format);
  const rgba = new Numbers(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, type, rgba);
  gl.bindFramebuffer(gl.FRAMEBUFFER, drawing);
  if (channels === 4) return rgba;
  const texels = new Numbers(channels * width * height);
  for (let at = 0; at < texels.length; at++) {
    texels[at] = rgba[4 * Math.floor(at / channels) + (at % channels)];
  }
  return texels;
}
