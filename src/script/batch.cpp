// The Compositor's passes over every quad and every pixel of a batch.
#include "compositor.hpp"
#include "page_images.hpp"

#include <cstring>

namespace limner::script {
namespace {

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;

} // namespace

void Compositor::gather(std::span<const Quad> quads) {
    PageImages& images = pageImages();
    batch_.quads.clear();
    batch_.quads.reserve(quads.size());
    constexpr float far = 1e9;
    float left = far, top = far, right = -far, bottom = -far;
    for (Quad quad : quads) {
        if (isTextured(quad.primitive)) {
            const AtlasEntry* place = images.place(quad.page, batch_.atlas);
            if (!place) break;
            quad.page = place->page;
            quad.source[0] += place->rect.x;
            quad.source[1] += place->rect.y;
        }
        const float across = std::abs(quad.ux) + std::abs(quad.vx);
        const float down = std::abs(quad.uy) + std::abs(quad.vy);
        left = std::min(left, quad.x - across);
        top = std::min(top, quad.y - down);
        right = std::max(right, quad.x + across);
        bottom = std::max(bottom, quad.y + down);
        batch_.quads.push_back(quad);
    }
    covered_ = {left, top, right, bottom};
}

void Compositor::straighten(std::span<Pixel> pixels) {
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        std::array<std::uint64_t, 2> pairs;
        std::memcpy(pairs.data(), &pixels[i], sizeof pairs);
        constexpr std::uint64_t opaque = 0xff000000ff000000;
        if ((pairs[0] | pairs[1]) == 0 || (pairs[0] & pairs[1] & opaque) == opaque) continue;

        Ints four;
        std::memcpy(&four, &pixels[i], sizeof four);
        const Ints alpha = four >> 24 & 255;
        const Floats gain = 255.0F / (__builtin_convertvector(alpha, Floats) + 1e-6F);
        // Adding 2^23 rounds, and leaves the whole number in the low bits. No channel is above its alpha.
        const auto channel = [&](int shift) {
            const Floats scaled = __builtin_convertvector(four >> shift & 255, Floats) * gain + 8388608.0F;
            return (__builtin_bit_cast(Ints, scaled) & 255) << shift;
        };
        four = channel(0) | channel(8) | channel(16) | alpha << 24;
        std::memcpy(&pixels[i], &four, sizeof four);
    }
}

} // namespace limner::script
