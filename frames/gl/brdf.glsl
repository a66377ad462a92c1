// The twin of raster/shaders/brdf.h.
#define LEAST_ROUGHNESS 0.03125

struct Finish {
    vec3 diffuse, specular;
    float roughness;
};

Finish metallic_finish(vec3 color, float metallic, float roughness) {
    return Finish(color * (0.96 * (1.0 - metallic)), mix(vec3(0.04), color, metallic),
                  clamp(roughness, LEAST_ROUGHNESS, 1.0));
}

Finish glossy_finish(vec3 color, vec3 specular, float glossiness) {
    float rest = 1.0 - max(max(specular.r, specular.g), specular.b);
    return Finish(color * rest * (1.0 - specular), specular,
                  clamp(1.0 - glossiness, LEAST_ROUGHNESS, 1.0));
}

float grazing_share(float cosine) {
    float slant = 1.0 - cosine, squared = slant * slant;
    return squared * squared * slant;
}

vec3 specular_at(Finish f, float grazing) {
    return f.specular * (1.0 - grazing) + grazing;
}

float smith_root(float alpha2, float cosine) {
    return sqrt(alpha2 + (1.0 - alpha2) * (cosine * cosine));
}

vec3 brdf(Finish f, vec3 normal, vec3 to_eye, vec3 to_light) {
    float alpha = f.roughness * f.roughness, alpha2 = alpha * alpha;
    vec3 halfway = to_light + to_eye, across = cross(normal, halfway);
    float facing = dot(normal, to_eye), lit = dot(normal, to_light), along = lit + facing;
    float squared = dot(halfway, halfway);
    float spread = dot(across, across) + alpha2 * (along * along);
    float shadowing = abs(facing) * smith_root(alpha2, lit) + lit * smith_root(alpha2, facing);
    float ratio = 0.5 * alpha2 * (squared * squared) / (spread * spread * shadowing);
    float grazing = grazing_share(0.5 * sqrt(squared));
    return f.diffuse * (1.0 - grazing) +
           specular_at(f, grazing) * (along > 0.0 ? min(ratio, 1e18) : 0.0);
}
