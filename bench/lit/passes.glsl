// The passes that follow the scene and the light map in every peer on GL. A peer adds an entry point that calls one.

uniform sampler2D first;
uniform sampler2D second;
uniform sampler2D third;
uniform vec3 blurBy; // a texel's step along the blur, and the gain

// The scene and the light map.
vec3 bright(vec2 at) {
    return max(texture2D(first, at).rgb * texture2D(second, at).rgb - 0.6, 0.0);
}

vec3 pairAt(vec2 at, float texels) {
    return texture2D(first, at - blurBy.xy * texels).rgb + texture2D(first, at + blurBy.xy * texels).rgb;
}

// A deviation of two texels. The filter makes 13 taps of 7.
vec3 blur(vec2 at) {
    vec3 sides = 0.2973 * pairAt(at, 1.4073) + 0.0919 * pairAt(at, 3.2942) + 0.011 * pairAt(at, 5.2018);
    return blurBy.z * (0.1996 * texture2D(first, at).rgb + sides);
}

// The core of the bloom and its halo.
vec3 glow(vec2 at) {
    return texture2D(first, at).rgb + 0.75 * texture2D(second, at).rgb;
}

// The scene, the light map and the glow.
vec3 compose(vec2 at) {
    return texture2D(first, at).rgb * texture2D(second, at).rgb + texture2D(third, at).rgb;
}
