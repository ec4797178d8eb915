// The Compositor's passes over every quad and every pixel of a batch.
#include "compositor.hpp"
#include "cpu/hoisted.hpp"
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
    batch_.quads.clear();
    int page = -1;
    const AtlasEntry* place = nullptr;
    for (const Quad& given : quads) {
        const bool textured = isTextured(given.primitive);
        if (textured && std::exchange(page, given.page) != given.page) place = images.place(page, batch_.atlas);
        if (textured && !place) break;
        Quad& quad = batch_.quads.emplace_back(given);
        if (!textured) continue;
        quad.page = place->page;
        quad.source[0] = given.source[0] + place->rect.x;
        quad.source[1] = given.source[1] + place->rect.y;
    }
}

void Compositor::straighten(std::span<Pixel> pixels) {
    const auto all = [](std::uint32_t bits) { return Floats{} + __builtin_bit_cast(float, bits); };
    const Ints byte = Ints{} + static_cast<int>(hoisted<255>());
    const Floats full = all(hoisted<bitsOf(255)>());
    const Floats least = all(hoisted<bitsOf(1e-6F)>());
    const Floats wholeBits = all(hoisted<bitsOf(1 << 23)>());
    for (std::size_t i = opaqueFront(pixels); i < pixels.size(); i += 4) {
        std::array<std::uint64_t, 2> pairs;
        std::memcpy(pairs.data(), &pixels[i], sizeof pairs);
        constexpr std::uint64_t opaque = 0xff000000ff000000;
        if ((pairs[0] | pairs[1]) == 0 || (pairs[0] & pairs[1] & opaque) == opaque) continue;

        Ints four;
        std::memcpy(&four, &pixels[i], sizeof four);
        const Ints alpha = four >> 24 & byte;
        const Floats gain = full / (__builtin_convertvector(alpha, Floats) + least);
        // Adding 2^23 rounds, and leaves the whole number in the low bits. No channel is above its alpha.
        const auto channel = [&](int shift) {
            const Floats scaled = __builtin_convertvector(four >> shift & byte, Floats) * gain + wholeBits;
            return (__builtin_bit_cast(Ints, scaled) & byte) << shift;
        };
        four = channel(0) | channel(8) | channel(16) | alpha << 24;
        std::memcpy(&pixels[i], &four, sizeof four);
    }
}

} // namespace limner::script
