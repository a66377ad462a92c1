// Draws an exported Karat frame with WebGL 2. docs/frames.md describes what it reads.
import { Unsupported, link, openContext } from './gl.mjs';
import { createMesh, createSampler, createTexture, toNumber } from './resources.mjs';
import { constant, setState } from './state.mjs';
import { beginPass, createDepthTexture, endPass, readTexels } from './targets.mjs';

const CLAMPED = { filter: 'linear', wrap_u: 'clamp', wrap_v: 'clamp' };

// The name of the function that sets each type of uniform.
const SETTERS = {};
const LETTERS = { FLOAT: 'f', INT: 'i', BOOL: 'i', UNSIGNED_INT: 'ui' };
for (const [kind, letter] of Object.entries(LETTERS)) {
  for (const size of [1, 2, 3, 4]) {
    const type = WebGL2RenderingContext[size === 1 ? kind : `${kind}_VEC${size}`];
    SETTERS[type] = `uniform${size}${letter}v`;
  }
}
for (const size of ['2', '3', '4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3']) {
  SETTERS[WebGL2RenderingContext[`FLOAT_MAT${size}`]] = `uniformMatrix${size}fv`;
}

// The values of a draw's uniforms, by their names in GLSL.
function uniformsOf(draw, records) {
  const values = { record_count: records.length };
  const add = (prefix, fields) => {
    for (const name in fields) values[prefix + name.replaceAll('.', '_')] = fields[name];
  };
  add('u_', draw.uniforms);
  add('u_', draw.glsl.uniforms);
  if (!draw.glsl.records) records.forEach((record, index) => add(`r${index}_`, record));
  return values;
}

class Renderer {
  constructor(gl, frame, files) {
    Object.assign(this, { gl, frame, files, programs: {}, samplers: {} });
    this.meshes = frame.meshes.map(mesh => createMesh(gl, mesh, files));
    this.textures = frame.textures.map(({ format, levels }) => {
      const filled = levels.map(level => ({ ...level, bytes: files[level.texels] }));
      if (format === 'depth32f') return createDepthTexture(gl, filled);
      return createTexture(gl, format, filled);
    });
    this.output = createTexture(gl, frame.srgb ? 'srgba8' : 'rgba8', [frame]);
    this.white = createTexture(gl, 'rgba8', [{ width: 1, height: 1, bytes: [255, 255, 255, 255] }]);
    this.bottomUp = false; // whether the output's row 0 is the image's last
  }

  buildProgram(vertex, fragment) {
    const { gl } = this;
    gl.getExtension('WEBGL_clip_cull_distance'); // the GLSL uses it if it is on
    const control = gl.getExtension('EXT_clip_control');
    const head = `#version 300 es${control ? '\n#define CLIP_CONTROL' : ''}`;
    const textOf = name => new TextDecoder().decode(this.files[name]).replace(/.*/, head);
    const object = link(gl, textOf(vertex), textOf(fragment));
    const length = gl.getProgramParameter(object, gl.ACTIVE_UNIFORMS);
    const uniforms = Array.from({ length }, (_, index) => {
      const { name, type } = gl.getActiveUniform(object, index);
      return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(object, name) };
    });
    return { object, uniforms };
  }

  // The texture and the sampler's settings for `slotN`, `compareN` or `records`.
  textureFor(name, draw) {
    const { gl } = this;
    if (name === 'records') {
      const bytes = this.files[draw.glsl.records];
      const height = this.frame.record_sets[draw.records].values.length;
      const width = bytes.byteLength / 16 / height;
      const rows = createTexture(gl, 'rgba32i', [{ width, height, bytes }]);
      return [rows, { ...CLAMPED, filter: 'nearest' }];
    }
    const slot = draw.samplers[name.match(/\d+/)[0]];
    if (!slot) return [this.white, CLAMPED];
    const texture = this.textures[slot.texture];
    if (name.startsWith('compare')) return [texture, { ...CLAMPED, compares: true }];
    if (texture.format === 'depth32f' && slot.filter !== 'nearest') {
      throw new Unsupported('WebGL filters depth only by comparing it');
    }
    if (texture.format === 'srgba8' && slot.undecoded) {
      // WebGL always decodes sRGB, so the bytes move to a plain texture.
      if (texture.levelCount > 1) throw new Unsupported('WebGL decodes the mips of sRGB textures');
      const bytes = readTexels(gl, texture).buffer;
      return [createTexture(gl, 'rgba8', [{ ...texture, bytes }]), slot];
    }
    return [texture, slot];
  }

  setUniforms(program, draw) {
    const { gl } = this;
    const values = uniformsOf(draw, this.frame.record_sets[draw.records]?.values ?? []);
    let unit = 0;
    for (const { name, type, location } of program.uniforms) {
      if (name in values) {
        const numbers = [values[name]].flat().map(toNumber);
        if (SETTERS[type].includes('Matrix')) gl[SETTERS[type]](location, false, numbers);
        else gl[SETTERS[type]](location, numbers);
        continue;
      }
      gl.activeTexture(gl.TEXTURE0 + unit);
      const [texture, settings] = this.textureFor(name, draw);
      gl.bindTexture(gl.TEXTURE_2D, texture.object);
      const sampler = (this.samplers[JSON.stringify(settings)] ??= createSampler(gl, settings));
      gl.bindSampler(unit, sampler);
      gl.uniform1i(location, unit++);
    }
  }

  draw(draw, pass, target) {
    const { gl } = this;
    const { topology, index_count } = this.frame.meshes[draw.mesh];
    const { vertex, fragment } = draw.glsl;
    const program = (this.programs[vertex + fragment] ??= this.buildProgram(vertex, fragment));
    gl.useProgram(program.object);
    this.setUniforms(program, draw);
    setState(gl, draw, pass, target, topology);
    const corners = { triangles: 3, lines: 2, points: 1 }[topology];
    const first = draw.first * corners, count = draw.count * corners || index_count - first;
    gl.bindVertexArray(this.meshes[draw.mesh]);
    gl.drawElements(constant(gl, topology), count, gl.UNSIGNED_INT, 4 * first);
  }

  // Returns the pass's targets.
  runPass(pass) {
    const color = pass.depth_only ? undefined : this.textures[pass.color] ?? this.output;
    const depth = this.textures[pass.depth];
    const flip = color === this.output && this.bottomUp !== (pass.convention === 'opengl');
    this.bottomUp = this.bottomUp !== flip;
    beginPass(this.gl, pass, color, depth, flip);
    for (const draw of pass.draws) this.draw(draw, pass, color ?? depth);
    endPass(this.gl, color, depth);
    return { color, depth };
  }

  // The output comes top row first.
  read(texture) {
    const texels = readTexels(this.gl, texture);
    if (texture !== this.output || !this.bottomUp) return texels;
    const turned = new Uint8Array(texels.length), row = 4 * texture.width;
    for (let at = 0; at < texels.length; at += row) {
      turned.set(texels.subarray(at, at + row), texels.length - row - at);
    }
    return turned;
  }
}

// `files` holds an ArrayBuffer for each name in the frame. Returns the image's RGBA bytes, and the
// texels that each pass left, under names such as "pass-0.depth".
export function render(frame, files) {
  if (frame.version > 2) throw new Unsupported(`the frame has version ${frame.version}`);
  const bare = frame.passes.flatMap(pass => pass.draws).find(draw => !draw.glsl);
  if (bare) throw new Unsupported(`a draw with the shader "${bare.shader}" has no GLSL`);
  const gl = openContext();
  try {
    const renderer = new Renderer(gl, frame, files), targets = {};
    frame.passes.forEach((pass, index) => {
      for (const [kind, texture] of Object.entries(renderer.runPass(pass))) {
        if (texture) targets[`pass-${index}.${kind}`] = renderer.read(texture);
      }
    });
    const pixels = renderer.read(renderer.output), error = gl.getError();
    if (error) throw new Error(`WebGL error 0x${error.toString(16)}`);
    return { pixels, targets };
  } finally {
    gl.getExtension('WEBGL_lose_context').loseContext(); // frees every object
  }
}
