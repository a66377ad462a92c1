// The basic reflection tables. A line here gives a property its XML, checks, --set and reference.
#include "table.h"

const char *const kt_booleans[] = {"false", "true", NULL};

// clang-format off
// Choices are in the order of the C enum that the field holds.
CHOICES(sample_counts, "1", "2", "4", "8");
CHOICES(presets, "default", "legacy");
CHOICES(conventions, "d3d11", "d3d9", "opengl", "vulkan");
CHOICES(projections, "perspective", "orthographic", "pixel");
CHOICES(shapes, "cube", "plane", "quad", "disc", "sphere", "cylinder", "cone", "torus", "capsule", "hex-prism", "pyramid");
CHOICES(shadings, "unlit", "lambert", "cel", "pbr", "model");
CHOICES(tone_mappings, "none", "neutral");
CHOICES(filters, "trilinear", "linear", "nearest");
CHOICES(wraps, "repeat", "clamp", "mirror");
CHOICES(blends, "opaque", "alpha", "add", "fog");
CHOICES(culls, "none", "back", "front");
CHOICES(compares, "always", "less", "less-equal", "equal", "greater-equal", "greater", "not-equal", "never");
CHOICES(topologies, "triangles", "lines", "points");
CHOICES(channel_sets, "rgba", "gba", "rba", "ba", "rga", "ga", "ra", "a", "rgb", "gb", "rb", "b", "rg", "g", "r", "none");
CHOICES(stencil_ops, "keep", "zero", "replace", "increment", "decrement", "invert", "increment-wrap", "decrement-wrap");
CHOICES(patterns, "checker", "bricks", "tiles", "stripes", "dots", "noise", "gradient");

#define STATE kt_scene_state
static const kt_property scene[] = {
    {INT("version", version, 1, "The version of the file format."), RANGE(1, 1)},
    {INT("width", width, 1280, "Of the image, in pixels."), RANGE(1, KT_MAX_SIZE)},
    {INT("height", height, 720, "Of the image, in pixels."), RANGE(1, KT_MAX_SIZE)},
    {COLOR("background", background, "Shows where nothing is drawn.", 0, 0, 0, 1)},
    {ENUM("msaa", msaa, 0, sample_counts, "Samples per pixel.")},
    {BOOL("srgb", srgb, false, "Decode colour textures and encode the image. Colours in the file are then linear.")},
    {ENUM("tone-mapping", tone_mapping, 0, tone_mappings, "`neutral` brings the highlights of `pbr` surfaces into range, by Khronos' PBR Neutral.")},
    {ENUM("preset", legacy, 0, presets, "`legacy` changes the defaults to the Direct3D 9 era's pixel centres, light filter and PCF.")},
    {ENUM("convention", convention, KT_D3D11, conventions, "Whose clip space, pixel centres and row order the frame uses.")},
    {BOOL("reversed-depth", reversed_depth, false, "Store depth as 1 at the near plane and 0 at the far one. Depth tests and biases keep their meaning.")},
    {INT("clear-stencil", clear_stencil, 0, "What the stencil holds at first."), RANGE(0, 255)},
    {TEXT("tags", tags, "Words that `karat test --tag` picks scenes by, with spaces or commas between. Drawing ignores them.")},
};
#undef STATE

#define STATE kt_entity_state
static const kt_property entity[] = {
    {TEXT("name", name, "For `--set` and for messages.")},
    {TEXT("type", type, "Tells a game which of its factories binds the entity. Drawing ignores it.")},
};
#undef STATE

#define STATE kt_transform_state
enum { AIMED = 1, ROTATED = 2 };
static const kt_property transform[] = {
    {VECTOR("position", position, "Where the entity's origin goes.", 0, 0, 0)},
    {VECTOR("look-at", look_at, "The point that -Z turns towards.", 0, 0, 0), .ways = AIMED, .optional = true},
    {VECTOR("up", up, "With `look-at`, the direction that +Y leans towards.", 0, 1, 0), .ways = AIMED, .when = "look-at"},
    {VECTOR("rotation", rotation, "Degrees about X, Y and Z. Z (roll) applies first, then X (pitch), then Y (yaw).", 0, 0, 0), .ways = ROTATED, .when = "!look-at"},
    {FACTORS("scale", scale, "Applies before the rotation. A negative factor mirrors.", 1, 1, 1), ANY},
    {VECTOR("matrix", matrix, "An affine matrix, column by column as in glTF. Applies before the rest.", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1), .optional = true},
};
#undef STATE

#define STATE kt_camera_state
enum { OWN = 1, BORROWED = 2 };
static const kt_property camera[] = {
    {ENUM("projection", projection, KT_PERSPECTIVE, projections, "With `pixel`, x and y are pixels from the top left, z is depth, and the camera's place is ignored."), .ways = OWN, .when = "!model"},
    {FLOAT("fov", fov, 60, "The vertical field of view, in degrees."), RANGE(0.001f, 179.999f), .ways = OWN, .when = "!model projection=perspective"},
    {FLOAT("ortho-height", ortho_height, 10, "The height that an orthographic camera sees."), POSITIVE, .ways = OWN, .when = "!model projection=orthographic"},
    {FLOAT("near", z_near, 0.1f, "The distance of the near plane; above 0 under perspective."), ANY, .ways = OWN, .when = "!model !projection=pixel"},
    {FLOAT("far", z_far, 1000, "The distance of the far plane."), ANY, .ways = OWN, .when = "!model !projection=pixel"},
    {FLOAT("min-aspect", min_aspect, 0, "An image whose width / height is below this sees more in height instead of less in width."), RANGE(0, 1000), .ways = OWN, .when = "!model !projection=pixel"},
    {TEXT("model", model, "An entity whose model file supplies the camera, with its place and lens."), .ways = BORROWED},
    {TEXT("view", view, "Which of that model's cameras: a name, or a number from 0. The first when unset."), .ways = BORROWED, .when = "model"},
    {BOOL("active", active, true, "A scene has exactly one active camera.")},
};
#undef STATE

#define STATE kt_mesh_state
enum { LOADED = 1, SHAPED = 2, LISTED = 4 };
static const kt_property mesh[] = {
    {PATH("src", src, "A model, with its materials and textures."), .ways = LOADED},
    {FLOAT("time", time, 0, "Poses the model at this second of its first animation."), ANY, .ways = LOADED, .optional = true, .when = "src"},
    {TEXT("variant", variant, "The name of one of the model's sets of materials."), .ways = LOADED, .when = "src"},
    {ENUM("shape", shape, KT_CUBE, shapes, "A built-in shape that fits the cube from -0.5 to 0.5."), .ways = SHAPED, .optional = true},
    {INT("segments", segments, 48, "Steps around a round shape."), RANGE(3, 1024), .ways = SHAPED, .when = "shape !shape=cube,plane,quad,hex-prism,pyramid"},
    {FLOAT("thickness", thickness, 0.3f, "The diameter of a capsule, or of a torus's tube (at most 0.5)."), RANGE(0.001f, 1), .ways = SHAPED, .when = "shape=torus,capsule"},
    {ENUM("topology", topology, KT_TRIANGLES, topologies, "What `positions` lists. Lines and points cast no shadow, and are unlit without `normals`."), .ways = LISTED, .when = "positions"},
    {FLOAT("size", size, 1, "The width of lines and points, in pixels."), RANGE(0.0078125f, KT_MAX_POINT_SIZE), .ways = LISTED | LOADED, .when = "!shape"},
    {LIST("positions", positions, 3, "x y z for each corner of each triangle, line or point."), ANY, .ways = LISTED, .optional = true},
    {LIST("normals", normals, 3, "x y z for each corner. Flat when unset."), ANY, .ways = LISTED, .optional = true, .when = "positions"},
    {LIST("uvs", uvs, 2, "u v for each corner, from the texture's top left."), ANY, .ways = LISTED, .optional = true, .when = "positions"},
    {LIST("colors", colors, 4, "r g b a, or r g b, for each corner."), RANGE(0, 1), .ways = LISTED, .optional = true, .when = "positions"},
    {FACTORS("uv-scale", uv_scale, "Repeats the texture over a shape.", 1, 1), ANY, .ways = SHAPED, .when = "shape", .axes = "uv"},
    {BOOL("cast-shadow", cast_shadow, true, "Whether it is drawn into shadow maps.")},
    {BOOL("cull-shadow", cull_shadow, false, "Leaves out of a shadow map the faces that `cull` would hide from its light."), .when = "cast-shadow=true"},
    {BOOL("receive-shadow", receive_shadow, true, "Whether shadows darken it.")},
    {BOOL("moving", moving, false, "A moving mesh has no lightmap, does not size shadow maps, and is left out where fog of war hides it.")},
};
#undef STATE

#define STATE kt_material_state
_Static_assert(sizeof(STATE) <= KT_MAX_STATE_BYTES, "kt_fields has no bit for the last fields");
enum { METAL = 1, GLOSSY = 2 };
#define PHYSICAL "shading=pbr,model"
// NOLINTBEGIN(bugprone-macro-parentheses): `uv` names a member
#define UV(name, uv, condition, set_text, transform_text)                       \
    {INT(name "-uvs", uv.set, 0, set_text), RANGE(0, 3), .when = (condition)},  \
    {VECTOR(name "-transform", uv.rows, transform_text, 1, 0, 0, 0, 1, 0), .when = (condition)}
// NOLINTEND(bugprone-macro-parentheses)
#define MAP(name, kind, text)                                                   \
    {PATH(name "-map", maps[kind].src, text), .when = PHYSICAL},                \
    UV(name, maps[kind].uv, PHYSICAL " " name "-map", "That map's set of UVs.", "That map's transform.")
static const kt_property material[] = {
    {ENUM("shading", shading, KT_LAMBERT, shadings, "How the surface answers light. `model` is `pbr`, `lambert` or `unlit`, as each of a model's materials asks.")},
    {COLOR("color", color, "Multiplies the vertex colour and the texture. 64/255 by default for `fog`.", 1, 1, 1, 1)},
    {PATH("texture", texture, "A PNG, JPEG, TGA or BMP image, or `none`. Replaces a pattern too.")},
    UV("texture", texture_uv, NULL, "Which of the mesh's sets of UVs the texture reads. The result, after the transform, becomes set 0.", "Six numbers, a to f: the texture is read at (au + bv + c, du + ev + f)."),
    {ENUM("filter", filter, KT_TRILINEAR, filters, "Only `trilinear` reads mips.")},
    {ENUM("wrap", wrap, KT_REPEAT, wraps, "What UVs outside 0 to 1 read.")},
    {ENUM("blend", blend, KT_OPAQUE, blends, "How the surface combines with what is behind it.")},
    {FLOAT("alpha-cutoff", alpha_cutoff, 0, "Drops pixels whose alpha is below it, in shadows too."), RANGE(0, 1)},
    {ENUM("cull", cull, KT_CULL_BACK, culls, "The faces to leave out.")},
    {ENUM("depth-test", depth_test, KT_LESS, compares, "Compares the new depth, on the left, with the stored one.")},
    {BOOL("depth-write", depth_write, true, "False by default unless `blend` is `opaque`.")},
    {FLOAT("depth-bias", depth_bias, 0, "Added to the depth, which runs from 0 to 1. Negative is nearer."), RANGE(-1, 1)},
    {FLOAT("depth-slope-bias", depth_slope_bias, 0, "Times the steeper change of depth per pixel, and added too."), RANGE(-65536, 65536)},
    {FLOAT("depth-bias-limit", depth_bias_limit, 0, "The most that both biases move the depth together; 0 for no limit."), RANGE(0, 1)},
    {ENUM("color-write", masked_channels, 0, channel_sets, "The channels that the surface changes.")},
    {ENUM("stencil-test", stencil_test, KT_ALWAYS, compares, "Compares the reference, on the left, with the stored stencil.")},
    {INT("stencil-reference", stencil_reference, 0, "For the test, and for `replace`."), RANGE(0, 255)},
    {INT("stencil-read-mask", stencil_read_mask, 255, "The bits that the test compares."), RANGE(0, 255), .when = "!stencil-test=always"},
    {INT("stencil-write-mask", stencil_write_mask, 255, "The bits that may change."), RANGE(0, 255)},
    {ENUM("stencil-fail", stencil_fail, KT_STENCIL_KEEP, stencil_ops, "What happens to the stencil where its test fails."), .when = "!stencil-test=always"},
    {ENUM("stencil-depth-fail", stencil_depth_fail, KT_STENCIL_KEEP, stencil_ops, "Where only the depth test fails.")},
    {ENUM("stencil-pass", stencil_pass, KT_STENCIL_KEEP, stencil_ops, "Where both tests pass.")},
    {FLOAT("metallic", metallic, 0, "For `pbr`, like all below. 1 by default under a `surface-map`."), RANGE(0, 1), .ways = METAL, .when = PHYSICAL},
    {FLOAT("roughness", roughness, 1, "From a mirror to chalk."), RANGE(0, 1), .ways = METAL, .when = PHYSICAL},
    {FACTORS("specular", specular, "The colour of reflections, in place of `metallic`.", 1, 1, 1), RANGE(0, 1), .ways = GLOSSY, .optional = true, .when = PHYSICAL, .axes = "rgb"},
    {FLOAT("glossiness", glossiness, 1, "1 - roughness, to go with `specular`."), RANGE(0, 1), .ways = GLOSSY, .optional = true, .when = PHYSICAL},
    MAP("surface", KT_MAP_SURFACE, "An image, or `none`. Green multiplies `roughness` and blue `metallic`, or colour `specular` and alpha `glossiness`."),
    MAP("normal", KT_MAP_NORMAL, "Normals in tangent space, with green pointing up the image."),
    {FLOAT("normal-scale", normal_scale, 1, "Multiplies their lean."), ANY, .when = PHYSICAL},
    MAP("occlusion", KT_MAP_OCCLUSION, "Red multiplies ambient and baked light."),
    {FLOAT("occlusion-strength", occlusion_strength, 1, "How much of that applies."), RANGE(0, 1), .when = PHYSICAL},
    {FACTORS("emissive", emissive, "The surface's own light, which lights nothing else. 1 by default under an `emissive-map`.", 0, 0, 0), RANGE(0, FLT_MAX), .when = PHYSICAL, .axes = "rgb"},
    MAP("emissive", KT_MAP_EMISSIVE, "Multiplies `emissive`."),
};
#undef STATE

#define STATE kt_pattern_state
static const kt_property pattern[] = {
    {ENUM("kind", kind, KT_CHECKER, patterns, "Stripes and the gradient change along u.")},
    {COLOR("color-a", color_a, "The first square, the bricks, the tiles or the dots.", 1, 1, 1, 1)},
    {COLOR("color-b", color_b, "The other squares, or what lies between.", 0.5f, 0.5f, 0.5f, 1)},
    {FACTORS("tiling", tiling, "Cells across and down. Even numbers repeat without a seam.", 8, 8), RANGE(1, 1024), .axes = "uv"},
    {FLOAT("gap", gap, 0.1f, "The space between bricks, tiles or dots, as a share of the cell's shorter side."), RANGE(0, 1), .when = "kind=bricks,tiles,dots"},
    {FLOAT("variation", variation, 0, "Darkens each cell's `color-a` at random, by up to this share."), RANGE(0, 1)},
    {INT("seed", seed, 0, "Picks the noise and the variation."), RANGE(0, 1000000)},
    {INT("size", size, 256, "The side of the texture, in texels."), RANGE(1, 4096)},
};
#undef STATE

static const kt_component_type scene_type = TYPE("scene", kt_scene_state, scene, true, "The root element.");
static const kt_component_type entity_type = TYPE("entity", kt_entity_state, entity, false, "Inside `scene`. Holds at most one of each component below.");
static const kt_component_type transform_type = TYPE("transform", kt_transform_state, transform, false, "Places the entity.");
static const kt_component_type camera_type = TYPE("camera", kt_camera_state, camera, false, "Looks along the entity's -Z.");
static const kt_component_type mesh_type = TYPE("mesh", kt_mesh_state, mesh, false, "Geometry from one of `src`, `shape` and `positions`.");
static const kt_component_type material_type = TYPE("material", kt_material_state, material, false, "Overrides only what it writes. The rest comes from the model, else from these defaults.");
static const kt_component_type pattern_type = TYPE("pattern", kt_pattern_state, pattern, false, "A generated texture for the entity's mesh.");
// clang-format on

const kt_component_type *kt_component_type_of(kt_component_kind kind) {
    static const kt_component_type *const types[KT_COMPONENT_KIND_COUNT] = {
        &scene_type,     &kt_light_filter_type,  &kt_lightmaps_type,
        &kt_ssao_type,   &kt_fxaa_type,          &entity_type,
        &transform_type, &camera_type,           &kt_light_type,
        &mesh_type,      &material_type,         &pattern_type,
        &kt_fog_type,    &kt_unnamed_shader_type};
    return types[kind];
}
