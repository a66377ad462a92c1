// Mistakes that people make in WebGL ports, as edits to examples/webgl. They were listed without
// knowledge of the judge. Each has:
//   a name, and the scenes or folders of the suite to try first
//   the causes that would be true of it, besides those that only say where the error lies
//   pairs of a text that occurs once in the example, and its replacement
const mistake = (name, first, causes, ...edits) =>
  ({ name, first: first.split(' '), causes: causes.split(' '), edits });
const OPENED = 'gl.disable(gl.DITHER);';

export const mistakes = [
  // The context, and reading back
  mistake('premultiplied-read-back', '07-blending', '',
    'return { pixels, targets };', `pixels.forEach((value, at) => {
       if (at % 4 < 3) pixels[at] = Math.round(value * pixels[at | 3] / 255);
     });
     return { pixels, targets };`),
  mistake('premultiplied-uploads', '07-blending', '',
    OPENED, `${OPENED} gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);`),
  mistake('flipped-uploads', '06-textures', '',
    OPENED, `${OPENED} gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);`),
  mistake('alpha-to-coverage', '15-msaa/4-translucent', '',
    'setBlend(gl, draw.blend);',
    'setBlend(gl, draw.blend); gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);'),

  // State that outlives its draw
  mistake('depth-mask-left-off', '40-frames/clears 16-shadow-filters/mixed', 'blank no-depth-test',
    'gl.depthMask(true);', ''),
  mistake('color-mask-left-off', '40-frames/clears', '',
    'gl.colorMask(true, true, true, true);', ''),
  mistake('scissor-left-on', '11-shadows', 'no-shadows', 'gl.disable(gl.SCISSOR_TEST);', ''),
  mistake('blending-left-on', '33-fog 34-combined', '',
    'enableIf(gl, gl.BLEND, blend.enabled);', 'if (blend.enabled) gl.enable(gl.BLEND);',
    'gl.disable(gl.BLEND);', ''),
  mistake('offset-left-on', '32-stencil-and-masks/8-bias-ends', '',
    'enableIf(gl, gl.POLYGON_OFFSET_FILL, offsets);',
    'if (offsets) gl.enable(gl.POLYGON_OFFSET_FILL);',
    'gl.disable(gl.POLYGON_OFFSET_FILL);', ''),
  mistake('stale-uniforms', '03-depth', '',
    'if (name in values) {', `if (name in values) {
       if (!name.startsWith('u_placement') && program[name]) continue;
       program[name] = true;`),

  // Targets
  mistake('viewport-of-the-output', '11-shadows', 'no-shadows',
    'setState(gl, draw, pass, target, topology);',
    `setState(gl, draw, pass, target, topology);
     gl.viewport(0, 0, this.output.width, this.output.height);`),
  mistake('scissor-from-the-other-edge', '40-frames/scissor 16-shadow-filters/mixed', 'no-shadows',
    'gl.scissor(x, y,', 'gl.scissor(x, height - bottom,'),
  mistake('depth-cleared-to-one', '30-conventions 11-shadows', 'blank',
    'pass.clear_depth,', '1,'),
  mistake('kept-samples-not-loaded', '40-frames/kept-samples', 'blank',
    'if (color && pass.keep_color)', 'if (color && pass.keep_color && pass.samples < 2)'),
  mistake('stale-mips-of-a-target', '40-frames/mips-of-a-target', 'no-mips',
    'if (target.levelCount > 1) gl.generateMipmap(gl.TEXTURE_2D);', ''),
  mistake('16-bit-depth', '30-conventions', 'low-precision',
    'depth32f: [gl.DEPTH32F_STENCIL8],',
    'depth32f: [gl.shallow ? gl.DEPTH_COMPONENT16 : gl.DEPTH32F_STENCIL8],',
    'gl.DEPTH_STENCIL_ATTACHMENT',
    '(gl.shallow ? gl.DEPTH_ATTACHMENT : gl.DEPTH_STENCIL_ATTACHMENT)',
    'const gl = openContext();',
    `const gl = openContext();
     gl.shallow = !frame.passes.some(pass => pass.draws.some(draw => draw.stencil.enabled));`),
  mistake('half-float-targets', '16-shadow-filters', 'low-precision',
    'r32f: [gl.R32F,', 'r32f: [gl.R16F,', 'rg32f: [gl.RG32F,', 'rg32f: [gl.RG16F,'),

  // Meshes and uniforms
  mistake('offset-in-indices', '40-frames/index-range', '', '4 * first);', 'first & ~3);'),
  mistake('16-bit-indices', '13-shapes/sphere-dense', '',
    'files[mesh.indices],', 'new Uint32Array(files[mesh.indices]).map(index => index & 0xffff),'),
  mistake('position-without-w', '40-frames/position-w', 'affine',
    '(location, components,',
    "(location, name === 'position' ? Math.min(components, 3) : components,"),
  mistake('first-element-only', '10-cel', '',
    'else gl[SETTERS[type]](location, numbers);',
    'else gl[SETTERS[type]](location, type === gl.FLOAT ? numbers.slice(0, 1) : numbers);'),
  mistake('normal-matrix-transposed', '12-transforms 09-lights', '',
    '(location, false, numbers)', "(location, name === 'u_normal_matrix', numbers)"),
  mistake('point-size-not-set', '31-lines-and-points', '',
    "add('u_', draw.glsl.uniforms);",
    "add('u_', draw.glsl.uniforms); values.u_placement_point_size = 1;"),

  // Samplers
  mistake('wrap-t-from-u', '40-frames/wrap-by-axis', 'wrap', 'wraps[wrap_v]', 'wraps[wrap_u]'),
  mistake('repeat-for-mirror', '06-textures/5-mirror', 'wrap', 'mirror: gl.MIRRORED_REPEAT',
    'mirror: gl.REPEAT'),
  mistake('repeat-for-clamp', '06-textures', 'wrap', 'clamp: gl.CLAMP_TO_EDGE', 'clamp: gl.REPEAT'),
  mistake('default-mag-filter', '06-textures', '',
    'set(gl.TEXTURE_MAG_FILTER,', 'void (gl.TEXTURE_MAG_FILTER,'),
  mistake('default-min-filter', '06-textures', 'nearest',
    'set(gl.TEXTURE_MIN_FILTER, filters[filter]);', ''),
  mistake('anisotropy', '06-textures', 'lod-bias',
    'if (compares) {', `if (filter === 'trilinear') {
       set(need(gl, 'EXT_texture_filter_anisotropic').TEXTURE_MAX_ANISOTROPY_EXT, 16);
     }
     if (compares) {`),
  mistake('every-sampler-on-unit-0', '17-lightmaps 18-ssao', 'no-lightmap no-texture',
    // Not those that read depth, since WebGL would refuse the draw.
    'gl.uniform1i(location, unit++);', `
      gl.uniform1i(location, name.startsWith('slot') && !name.endsWith('1') ? 0 : unit);
      unit++;`),
  mistake('black-for-an-empty-slot', '40-frames/empty-slot', '', 'bytes: [255, 255, 255, 255]',
    'bytes: [0, 0, 0, 255]'),
  mistake('default-comparison', '11-shadows', '', 'set(gl.TEXTURE_COMPARE_FUNC, gl.GREATER);', ''),

  // Culling, depth and stencil
  mistake('always-culls-back', '02-culling', 'winding',
    "gl.cullFace(draw.cull === 'front' ? gl.FRONT : gl.BACK);", ''),
  mistake('less-for-less-equal', '03-depth/4-less-equal', '',
    "less_equal: 'LEQUAL', greater_equal: 'GEQUAL'",
    "less_equal: 'LESS', greater_equal: 'GREATER'"),
  mistake('test-off-for-always', '03-depth/8-always-writes', '',
    'gl.enable(gl.DEPTH_TEST); //', "enableIf(gl, gl.DEPTH_TEST, depth.test !== 'always'); //"),
  mistake('offset-arguments-swapped', '32-stencil-and-masks 11-shadows', 'shadow-bias-small',
    'polygonOffsetClampEXT(slope_bias, 0,', 'polygonOffsetClampEXT(0, slope_bias,',
    'polygonOffset(slope_bias, 0)', 'polygonOffset(0, slope_bias)'),
  mistake('stencil-failures-swapped', '32-stencil-and-masks/5-failures', '',
    '(side, fail, depthFail, pass)', '(side, depthFail, fail, pass)'),
  mistake('one-sided-stencil', '40-frames/two-sided-stencil', '',
    '[gl.BACK, stencil.back]', '[gl.BACK, stencil.front]'),
  mistake('no-stencil-mask', '32-stencil-and-masks/6-bits', '',
    'gl.stencilMask(0xff ^ stencil.protect_bits);', ''),
  mistake('stencil-does-not-wrap', '32-stencil-and-masks/7-wrapping', '',
    "'INCR_WRAP'", "'INCR'", "'DECR_WRAP'", "'DECR'"),

  // Blending
  mistake('one-function-for-alpha-too', '07-blending', '',
    'alpha.source, alpha.destination]', 'color.source, color.destination]'),
  mistake('always-adds', '33-fog', '',
    'gl.blendEquationSeparate(constant(gl, color.op), constant(gl, alpha.op));', ''),
  mistake('no-blend-colour', '40-frames/blend-factors', '', 'gl.blendColor(...blend.constant);',
    ''),
];
