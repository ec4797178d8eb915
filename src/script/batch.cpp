// The Compositor's passes over every quad and every pixel of a batch.
#include "compositor.hpp"
#include "page_images.hpp"

#include <cstring>

namespace limner::script {
namespace {

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;

/// How many pixels at the front are opaque, in whole blocks. Under a backdrop that is nearly all of them.
std::size_t opaqueFront(std::span<const Pixel> pixels) {
    constexpr std::size_t block = 32;
    std::size_t count = 0;
    for (; count + block <= pixels.size(); count += block) {
        Ints common = ~Ints{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < block; i += 4) {
            Ints four;
            std::memcpy(&four, &pixels[count + i], sizeof four);
            common &= four;
        }
        if (static_cast<Pixel>(common[0] & common[1] & common[2] & common[3]) >> 24 != 255) break;
    }
    return count;
}

} // namespace

void Compositor::gather(std::span<const Quad> quads) {
    PageImages& images = pageImages();
    int page = -1;
    AtlasEntry place;
    // A run ends at the first image that cannot be in the atlas.
    std::size_t count = 0;
    for (; count < quads.size(); ++count)
        if (const Quad& quad = quads[count]; isTextured(quad.primitive) &&
                                             std::exchange(page, quad.page) != quad.page &&
                                             !images.place(page, batch_.atlas))
            break;
    batch_.quads.assign(quads.data(), quads.data() + count);

    page = -1;
    Floats least{1e9, 1e9, 1e9, 1e9}; // of left, top, and minus right and bottom
    for (Quad& quad : batch_.quads) {
        if (isTextured(quad.primitive)) {
            if (std::exchange(page, quad.page) != quad.page) place = *images.place(page, batch_.atlas);
            quad.page = place.page;
            quad.source[0] += place.rect.x;
            quad.source[1] += place.rect.y;
        }
        const float across = std::abs(quad.ux) + std::abs(quad.vx);
        const float down = std::abs(quad.uy) + std::abs(quad.vy);
        const Floats edges = Floats{quad.x, quad.y, -quad.x, -quad.y} - Floats{across, down, across, down};
        least = edges < least ? edges : least;
    }
    covered_ = {least[0], least[1], -least[2], -least[3]};
}

void Compositor::straighten(std::span<Pixel> pixels) {
    for (std::size_t i = opaqueFront(pixels); i < pixels.size(); i += 4) {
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
