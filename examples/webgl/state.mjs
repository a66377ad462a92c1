// A draw's fixed-function state. Every draw sets all of it.
import { Unsupported, enableIf, need } from './gl.mjs';

// Most of the frame's words are WebGL's names in lower case.
const RENAMED = {
  less_equal: 'LEQUAL', greater_equal: 'GEQUAL', not_equal: 'NOTEQUAL',
  increment: 'INCR', decrement: 'DECR', increment_wrap: 'INCR_WRAP', decrement_wrap: 'DECR_WRAP',
  add: 'FUNC_ADD', subtract: 'FUNC_SUBTRACT', reverse_subtract: 'FUNC_REVERSE_SUBTRACT',
};
export const constant = (gl, word) => gl[RENAMED[word] ?? word.toUpperCase()];

function setRectangles(gl, draw, { width, height }) {
  const whole = [0, 0, width, height];
  const area = draw.viewport[2] ? draw.viewport : whole;
  const cut = draw.scissor_test ? draw.scissor : whole;
  const [x, y] = [0, 1].map(axis => Math.max(area[axis], cut[axis]));
  const [right, bottom] = [0, 1].map(axis =>
    Math.min(area[axis] + area[axis + 2], cut[axis] + cut[axis + 2]));
  gl.viewport(...(draw.window_space ? whole : area));
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(x, y, Math.max(right - x, 0), Math.max(bottom - y, 0));
}

function setGeometry(gl, draw, pass, topology) {
  // WebGL takes row 0 for the bottom, so it sees the other conventions' images mirrored.
  gl.frontFace((pass.convention === 'opengl') !== draw.clockwise ? gl.CCW : gl.CW);
  enableIf(gl, gl.CULL_FACE, draw.cull !== 'none');
  gl.cullFace(draw.cull === 'front' ? gl.FRONT : gl.BACK);
  gl.lineWidth(draw.size || 1);
  if (topology === 'triangles') return;
  const range = topology === 'lines' ? gl.ALIASED_LINE_WIDTH_RANGE : gl.ALIASED_POINT_SIZE_RANGE;
  const [least, most] = gl.getParameter(range);
  if (draw.size && (draw.size < least || draw.size > most)) {
    throw new Unsupported(`the browser cannot draw ${topology} of size ${draw.size}`);
  }
}

function setDepth(gl, { depth, glsl }) {
  gl.enable(gl.DEPTH_TEST); // without it, depth is not written either
  gl.depthFunc(constant(gl, depth.test));
  gl.depthMask(depth.write);
  const control = gl.getExtension('EXT_clip_control');
  const fromZero = glsl.uniforms['placement.near_plane'] === 0;
  control?.clipControlEXT(control.LOWER_LEFT_EXT,
    fromZero ? control.ZERO_TO_ONE_EXT : control.NEGATIVE_ONE_TO_ONE_EXT);
}

// The vertex shader adds the constant bias, and clips by the depth without it.
function setConstantBias(gl, bias) {
  const [clamp, clip] = ['EXT_depth_clamp', 'WEBGL_clip_cull_distance'].map(name =>
    bias ? need(gl, name) : gl.getExtension(name));
  if (!clamp || !clip) return;
  enableIf(gl, clamp.DEPTH_CLAMP_EXT, bias !== 0);
  enableIf(gl, clip.CLIP_DISTANCE0_WEBGL, bias !== 0);
  enableIf(gl, clip.CLIP_DISTANCE1_WEBGL, bias !== 0);
}

// The slope's share may use what the constant leaves of the limit.
function setSlopeBias(gl, { bias, slope_bias, bias_limit }, topology) {
  const sign = Math.sign(slope_bias), room = bias_limit - sign * bias;
  const offsets = slope_bias !== 0 && (!bias_limit || room > 0);
  enableIf(gl, gl.POLYGON_OFFSET_FILL, offsets);
  if (!offsets) return;
  if (topology === 'lines' || (bias_limit && Math.abs(bias) > bias_limit)) {
    throw new Unsupported('WebGL has no such depth bias');
  }
  if (!bias_limit) gl.polygonOffset(slope_bias, 0);
  else need(gl, 'EXT_polygon_offset_clamp').polygonOffsetClampEXT(slope_bias, 0, sign * room);
}

function setStencil(gl, stencil) {
  enableIf(gl, gl.STENCIL_TEST, stencil.enabled);
  gl.stencilMask(0xff ^ stencil.protect_bits);
  for (const [side, face] of [[gl.FRONT, stencil.front], [gl.BACK, stencil.back]]) {
    const [test, fail, depthFail, pass] =
      [face.test, face.fail, face.depth_fail, face.pass].map(word => constant(gl, word));
    gl.stencilFuncSeparate(side, test, stencil.reference, 0xff ^ stencil.ignore_bits);
    gl.stencilOpSeparate(side, fail, depthFail, pass);
  }
}

function setBlend(gl, blend) {
  enableIf(gl, gl.BLEND, blend.enabled);
  if (!blend.enabled) return;
  const { color, alpha } = blend;
  const uses = factor => color.source.endsWith(factor) || color.destination.endsWith(factor);
  if (uses('constant_color') && uses('constant_alpha')) {
    throw new Unsupported('WebGL cannot blend by both the constant colour and its alpha');
  }
  const factors = [color.source, color.destination, alpha.source, alpha.destination];
  gl.blendFuncSeparate(...factors.map(word => constant(gl, word)));
  gl.blendEquationSeparate(constant(gl, color.op), constant(gl, alpha.op));
  gl.blendColor(...blend.constant);
}

export function setState(gl, draw, pass, target, topology) {
  setRectangles(gl, draw, target);
  setGeometry(gl, draw, pass, topology);
  setDepth(gl, draw);
  setConstantBias(gl, draw.glsl.uniforms['placement.depth_bias']);
  setSlopeBias(gl, draw.depth, topology);
  setStencil(gl, draw.stencil);
  setBlend(gl, draw.blend);
  gl.colorMask(...[1, 2, 4, 8].map(channel => !(draw.masked_channels & channel)));
}

// Clears and copies obey much of the latest draw's state.
export function resetState(gl) {
  gl.disable(gl.SCISSOR_TEST);
  gl.disable(gl.CULL_FACE);
  gl.disable(gl.STENCIL_TEST);
  gl.disable(gl.BLEND);
  gl.disable(gl.POLYGON_OFFSET_FILL);
  setConstantBias(gl, 0);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.ALWAYS);
  gl.depthMask(true);
  gl.stencilMask(0xff);
  gl.colorMask(true, true, true, true);
}
