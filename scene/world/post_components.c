// The reflection tables of ambient occlusion and FXAA.
#include "post_components.h"

#include "table.h"

// clang-format off
CHOICES(blurs, "bilateral", "box", "none");
CHOICES(images, "auto", "ao", "final");
CHOICES(presets, "12", "29", "39");

#define STATE kt_ssao_state
static const kt_property ssao[] = {
    {BOOL("enabled", enabled, true, "When false, the scene draws as if it had no `ssao`.")},
    {FLOAT("radius", radius, 0.5f, "How far occluders count, in scene units. When unset, `screen-radius` applies."), POSITIVE, .optional = true},
    {FLOAT("screen-radius", screen_radius, 0.08f, "The same as a share of the image's height, which suits any scale."), RANGE(FLT_MIN, 1), .when = "!radius"},
    {FLOAT("bias", bias, 0.1f, "The sine of the angle above a surface below which nothing occludes it."), RANGE(0, 1)},
    {FLOAT("strength", strength, 2, "Multiplies the occlusion."), RANGE(0, 1000)},
    {ENUM("blur", blur, KT_BILATERAL_BLUR, blurs, "`bilateral` stops at silhouettes and creases; `box` does not.")},
    {BOOL("show", show, false, "Draw the occlusion instead of the scene.")},
};
#undef STATE

#define STATE kt_fxaa_state
static const kt_property fxaa[] = {
    {BOOL("enabled", enabled, true, "When false, the scene draws as if it had no `fxaa`.")},
    {ENUM("apply", apply, KT_FXAA_AUTO, images, "What it smooths: the occlusion or the finished frame. `auto` is `ao` with both MSAA and SSAO, else `final`.")},
    {ENUM("preset", quality.preset, KT_FXAA_12, presets, "The steps of the search along an edge. Higher ones find its ends more exactly.")},
    {FLOAT("subpix", quality.subpix, 0.75f, "How much it softens details of about a pixel."), RANGE(0, 1)},
    {FLOAT("threshold", quality.threshold, 0.166f, "The contrast that makes an edge, as a share of the highest luma there."), RANGE(0, 1)},
    {FLOAT("minimum", quality.minimum, 0.0833f, "The least contrast that makes an edge, however dark."), RANGE(0, 1)},
};
#undef STATE

const kt_component_type kt_ssao_type = TYPE("ssao", kt_ssao_state, ssao, true, "Directly inside `scene`: darkens ambient and baked light in creases.");
const kt_component_type kt_fxaa_type = TYPE("fxaa", kt_fxaa_state, fxaa, true, "Directly inside `scene`: smooths jagged edges.");
// clang-format on
