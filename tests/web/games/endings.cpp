#include "scenes.hpp"

#include <fstream>
#include <iostream>
#include <numeric>
#include <stdexcept>

namespace probe {
namespace {

struct Witness {
    ~Witness() { std::cout << "destroyed\n"; }
};

/// Overwrites whatever lies in the next 64 kB of the stack.
[[gnu::noinline]] void scribble() {
    std::array<volatile char, 65536> litter; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (volatile char& each : litter) each = -1;
}

} // namespace

/// Prints sums of its locals in the third tick, and stops in the fourth.
int locals(Display& display) try {
    const Witness witness;
    std::array<int, 1000> onStack{};
    std::iota(onStack.begin(), onStack.end(), 1);
    const std::vector<int> onHeap(onStack.begin(), onStack.end());
    std::vector<std::vector<int>> ballast;
    return display.run([&](double) {
        scribble();
        ballast.emplace_back(4'000'000, -1); // which makes the memory grow
        if (display.frameNo() == 2) {
            std::cout << std::accumulate(onStack.begin(), onStack.end(), 0) << " "
                      << std::accumulate(onHeap.begin(), onHeap.end(), 0) << "\n";
            if (!std::ifstream("late.png")) std::cout << "no files\n";
        }
        if (display.frameNo() == 3) display.stop();
    });
} catch (...) {
    std::cout << "caught\n";
    return 1;
}

int throws(Display& display) {
    return display.run([&](double) {
        if (display.frameNo() == 1) throw std::runtime_error("<b>out of cheese</b>");
    });
}

int hoards(Display& display) {
    std::vector<std::vector<char>> hoard;
    return display.run([&](double) {
        while (display.frameNo() == 1) hoard.emplace_back().reserve(300'000'000);
    });
}

int throwsWhenLoaded(Display& display) {
    SoundManager sounds;
    sounds.preload({{"tone", "tone.wav"}}, [] { throw std::runtime_error("too loud"); });
    return display.run([&](double) { display.setTitle(std::to_string(display.frameNo())); });
}

} // namespace probe
