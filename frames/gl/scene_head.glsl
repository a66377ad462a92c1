// What precedes a scene's shader that is written in GLSL alone. One text serves every draw, so it
// takes each attribute and texture to be there.
#define ATTRIBUTE_BITS 31
#define TEXTURE_BITS 15
#define DEPTH_TEXTURE_BITS 0
#define RECORD_BLOCK 1
#include "stage.glsl"

uniform mat4 kt_transform;
uniform int kt_light_count;
#ifdef KT_ON_GPU
uniform isamplerBuffer records;
#define LIGHT_WORD(light, word) texelFetch(records, light * ((LIGHT_WORDS + 3) / 4) + word / 4)[word % 4]
#else
uniform int kt_light_words[2];
#define LIGHT_WORD(light, word) kt_light_words[light * LIGHT_WORDS + word]
#endif

#define light_count kt_light_count
#define FOR_EACH_RECORD(body) for (int r = 0; r < light_count; r++) { Record record = light_at(r); body; }
