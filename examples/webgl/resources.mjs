// A frame's meshes, textures and samplers as WebGL objects.
import { Unsupported, need } from './gl.mjs';

const CUSTOM = Array.from({ length: 11 }, (_, index) => `custom${index}`);
const ATTRIBUTES = ['position', 'normal', 'uv', 'color', 'uv2', ...CUSTOM];

// A float that is not finite comes as a word.
export const toNumber = value =>
  typeof value === 'number' ? value : Number(value.replace('inf', 'Infinity'));

export function createMesh(gl, mesh, files) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, files[mesh.indices], gl.STATIC_DRAW);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, files[mesh.vertices], gl.STATIC_DRAW);
  for (const [name, { components, offset }] of Object.entries(mesh.attributes)) {
    const location = ATTRIBUTES.indexOf(name);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, components, gl.FLOAT, false, mesh.stride, offset);
  }
  gl.vertexAttrib4f(ATTRIBUTES.indexOf('color'), 1, 1, 1, 1); // for the meshes that have none
  return array;
}

export function formatOf(gl, name) {
  const formats = {
    rgba8: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array, 4],
    srgba8: [gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array, 4],
    rgba16: [gl.RGBA32F, gl.RGBA, gl.FLOAT, Float32Array, 4], // WebGL has no 16-bit fractions
    rgba16f: [gl.RGBA16F, gl.RGBA, gl.HALF_FLOAT, Uint16Array, 4],
    r32f: [gl.R32F, gl.RED, gl.FLOAT, Float32Array, 1],
    rg32f: [gl.RG32F, gl.RG, gl.FLOAT, Float32Array, 2],
    rgba32f: [gl.RGBA32F, gl.RGBA, gl.FLOAT, Float32Array, 4],
    rgba32i: [gl.RGBA32I, gl.RGBA_INTEGER, gl.INT, Int32Array, 4],
    depth32f: [gl.DEPTH32F_STENCIL8], // a blit needs the same format as the pass's buffer
  };
  if (!formats[name]) throw new Unsupported(`no ${name} textures`);
  const [internal, layout, type, Numbers, channels] = formats[name];
  if (type === gl.FLOAT) {
    need(gl, 'EXT_color_buffer_float');
    need(gl, 'OES_texture_float_linear');
  }
  return { internal, layout, type, Numbers, channels };
}

// `levels` has each mip's width and height, and its bytes if it has any.
export function createTexture(gl, format, levels) {
  const { internal, layout, type, Numbers } = formatOf(gl, format);
  const [{ width, height }] = levels;
  const object = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, object);
  gl.texStorage2D(gl.TEXTURE_2D, levels.length, internal, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  levels.forEach(({ width, height, bytes }, level) => {
    if (!bytes) return;
    const texels = format === 'rgba16'
      ? Float32Array.from(new Uint16Array(bytes), value => value / 65535)
      : new Numbers(bytes);
    gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, layout, type, texels);
  });
  return { object, format, width, height, levelCount: levels.length };
}

export function createSampler(gl, { filter, mag_filter, wrap_u, wrap_v, lod, compares }) {
  const filters = {
    nearest: gl.NEAREST, nearest_mip_nearest: gl.NEAREST_MIPMAP_NEAREST,
    linear: gl.LINEAR, linear_mip_nearest: gl.LINEAR_MIPMAP_NEAREST,
    trilinear: gl.LINEAR_MIPMAP_LINEAR, nearest_mip_linear: gl.NEAREST_MIPMAP_LINEAR,
  };
  const wraps = { repeat: gl.REPEAT, clamp: gl.CLAMP_TO_EDGE, mirror: gl.MIRRORED_REPEAT };
  const sampler = gl.createSampler();
  const set = (name, value) => gl.samplerParameteri(sampler, name, value);
  set(gl.TEXTURE_MIN_FILTER, filters[filter]);
  set(gl.TEXTURE_MAG_FILTER, (mag_filter ?? filter).startsWith('nearest') ? gl.NEAREST : gl.LINEAR);
  set(gl.TEXTURE_WRAP_S, wraps[wrap_u]);
  set(gl.TEXTURE_WRAP_T, wraps[wrap_v]);
  if (lod) {
    if (lod.bias) throw new Unsupported('a WebGL sampler has no bias');
    gl.samplerParameterf(sampler, gl.TEXTURE_MIN_LOD, toNumber(lod.min));
    gl.samplerParameterf(sampler, gl.TEXTURE_MAX_LOD, toNumber(lod.max));
  }
  if (compares) {
    set(gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    set(gl.TEXTURE_COMPARE_FUNC, gl.GREATER);
  }
  return sampler;
}
