// Packs limner.js's WebAssembly to two thirds of what gzip makes of it, and is the small module that unpacks it in the
// page. It is an arithmetic coder. Each bit's chance is mixed from what followed the same contexts before, by weights
// that both directions learn alike as they go, so nothing but the code is stored. js/limn/unpack.ts calls it.
#include "instructions.hpp"
#include "web/host.hpp"

#include <algorithm>
#include <cstdlib>

namespace limner::pack {
namespace {

constexpr int contextCount = Instructions::contextCount;
constexpr int inputCount = contextCount + 1; // and the last time that the same five bytes came
constexpr std::uint32_t mostBytes = 1 << 20;

using Floats [[gnu::vector_size(inputCount / 3 * sizeof(float))]] = float;
struct Inputs {
    Floats part[3]; // NOLINT(modernize-avoid-c-arrays): a template would drop the vector's attribute
};

/// What came after a context lately: how many ones and zeros, each up to 10, and which was last.
using History = std::uint8_t;
constexpr int mostCounted = 10;
constexpr History historyOf(int ones, int zeros, int last) {
    return static_cast<History>((zeros * (mostCounted + 1) + ones) * 2 + last);
}

/// A context's histories for each of the 15 ways into half a byte, after a check of the hash.
using Slot = std::array<History, 16>;

struct Files {
    std::array<std::uint8_t, mostBytes> plain, packed;
} files;

// All of it starts as zeros, which take no room in the module.
Instructions instructions;
std::array<Slot, 1 << 19> slots;
std::array<std::array<History, 2>, 256> after;
std::array<std::array<float, 256>, 3 * inputCount> opinions; // the log of the odds, by sort of byte, input and history
std::array<Inputs, 512> byOpcode, byBits, bySituation;       // the three are added to give the weights
constexpr int stepsPerOne = 64;
std::array<std::uint16_t, 20 * stepsPerOne> chances; // in 65536ths, by the log of the odds from -10 to 10
std::array<std::uint32_t, 1 << 18> lastSeen;
std::uint32_t matchAt, matchLength;
std::uint32_t low, high, code, packedSize;

void prepare() {
    high = ~low;
    for (int i = 0; i < 4; ++i) code = code << 8 | files.packed[i];
    float odds = 4.54e-5F; // e to the -10
    for (std::uint16_t& chance : chances) {
        chance = static_cast<std::uint16_t>(65536 * odds / (1 + odds));
        odds *= 1.015748F; // e to the step
    }
    for (int history = 0; history <= historyOf(mostCounted, mostCounted, 1); ++history) {
        const int ones = history / 2 % (mostCounted + 1);
        const int zeros = history / 2 / (mostCounted + 1);
        const auto more = [](int count) { return count < mostCounted ? count + 1 : count; };
        const auto faded = [](int count) { return count > 2 ? (count + 4) / 3 : count; };
        after[history] = {historyOf(faded(ones), more(zeros), 0), historyOf(more(ones), faded(zeros), 1)};
        for (auto& input : opinions) input[history] = 3.2F * (ones - zeros) / (ones + zeros + 1.0F);
    }
}

std::uint32_t chanceOf(float logOdds) {
    return chances[std::clamp<int>(static_cast<int>(logOdds * stepsPerOne) + chances.size() / 2, 0,
                                   chances.size() - 1)];
}

/// Writes the bit or, given none, reads one.
int codeBit(int bit, std::uint32_t chance) {
    const bool packing = bit >= 0;
    const auto middle = static_cast<std::uint32_t>(low + (std::uint64_t{high - low} * chance >> 16));
    if (!packing) bit = code <= middle;
    (bit ? high : low) = bit ? middle : middle + 1;
    for (; (low ^ high) >> 24 == 0; low <<= 8, high = high << 8 | 255) {
        if (packing) files.packed[packedSize] = low >> 24;
        code = code << 8 | files.packed[4 + packedSize++];
    }
    return bit;
}

using Contexts = std::array<std::uint32_t, contextCount>;

std::array<History*, contextCount> slotsFor(Contexts hashes, std::uint32_t bits) {
    // All are read before any is judged, so that they miss the cache together.
    std::array<History, contextCount> checks;
    for (int i = 0; i < contextCount; ++i) {
        hashes[i] = hashed(hashes[i], bits << 4 | i);
        checks[i] = slots[hashes[i] >> 13][0];
    }
    std::array<History*, contextCount> found;
    for (int i = 0; i < contextCount; ++i) {
        const auto check = static_cast<History>(hashes[i]);
        Slot& slot = slots[hashes[i] >> 13 ^ (checks[i] != check && checks[i] != 0 ? 1 : 0)];
        if (slot[0] != check) slot = {check};
        found[i] = slot.data();
    }
    return found;
}

void codeByte(std::uint32_t at, bool packing) {
    const auto contexts = instructions.contexts();
    std::array<History*, contextCount> found;
    auto* const views = &opinions[instructions.sort() * inputCount];
    std::uint32_t bits = 1; // those so far, after a leading 1
    std::uint32_t way = 0;  // the same, of this half
    for (int place = 7; place >= 0; --place) {
        if (place % 4 == 3) {
            way = 1;
            found = slotsFor(contexts, bits);
        }
        const std::uint32_t expected = (files.plain[matchAt] | 256) >> place;
        const int trust =
            expected >> 1 != bits ? 0 : static_cast<int>(std::min<std::uint32_t>(matchLength, mostCounted));
        std::array<float*, inputCount> heard;
        heard.back() = &views[contextCount][expected & 1 ? historyOf(trust, 0, 1) : historyOf(0, trust, 0)];
        Inputs inputs;
#pragma GCC unroll 12
        for (int i = 0; i < inputCount; ++i) {
            if (i < contextCount) heard[i] = &views[i][found[i][way]];
            inputs.part[i / 4][i % 4] = *heard[i];
        }

        Inputs& first = byOpcode[instructions.operandOf()];
        Inputs& second = byBits[bits];
        Inputs& third = bySituation[instructions.situation()];
        Floats sum{};
        for (int i = 0; i < 3; ++i) sum += (first.part[i] + second.part[i] + third.part[i] + 0.15F) * inputs.part[i];
        const std::uint32_t chance = chanceOf(sum[0] + sum[1] + sum[2] + sum[3]);
        const int bit = codeBit(packing ? files.plain[at] >> place & 1 : -1, chance);

        // Most bits are as good as certain, and teach nothing.
        if (const int miss = (bit << 16) - static_cast<int>(chance); std::abs(miss) > 100) {
            const float error = static_cast<float>(miss) / 65536;
            for (int i = 0; i < 3; ++i) {
                const Floats change = inputs.part[i] * (error * 0.0025F);
                first.part[i] += change;
                second.part[i] += change;
                third.part[i] += change;
            }
            for (float* opinion : heard) *opinion += error * 0.025F;
        }
        for (History* slot : found) slot[way] = after[slot[way]][bit];
        bits = bits * 2 + bit;
        way = way * 2 + bit;
    }

    const std::uint32_t fifthLast = instructions.recent() >> 24;
    instructions.take(files.plain[at] = static_cast<std::uint8_t>(bits));
    matchLength = matchLength > 0 && files.plain[matchAt++] == files.plain[at] ? matchLength + 1 : 0;
    std::uint32_t& seen = lastSeen[hashed(instructions.recent(), fifthLast) >> 14];
    if (matchLength == 0 && seen > 0) matchAt = seen, matchLength = 1;
    seen = at + 1;
}

} // namespace

/// The plain bytes are here, and the packed ones a mebibyte on.
LIMNER_EXPORT(files) void* addressOfFiles() {
    return &files;
}

/// Call it for each plain byte in turn: a browser speeds up only a function that it calls again.
/// It gives how many packed bytes are settled.
LIMNER_EXPORT(code) std::uint32_t codeNext(std::uint32_t at, bool packing) {
    if (at == 0) prepare();
    codeByte(at, packing);
    return packedSize;
}

} // namespace limner::pack
