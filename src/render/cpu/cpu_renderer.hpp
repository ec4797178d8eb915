#pragma once

#include "cpu/band.hpp"
#include "draw_list.hpp"
#include "worker_pool.hpp"

#include <cstdint>
#include <vector>

namespace limner {

/// Draws a DrawList without a GPU. Each pass is cut into bands, which threads take in turn, so the picture does not
/// depend on how many there are. A pass starts when the one before has ended.
class CpuRenderer {
public:
    /// With 0 threads, the number depends on the processor.
    explicit CpuRenderer(int threads = 0);

    void render(const DrawList& list, const Surface& frame);

private:
    /// The quads that touch a band, in order, and room for more.
    struct Bin {
        std::vector<std::uint32_t> indices;
        std::uint32_t* end = nullptr;

        void makeRoom(std::size_t more);
    };

    void renderPass(const Pass& pass, const Surface& frame);
    void sortIntoBands(const Pass& pass, std::span<Bin> bins) const;
    void renderBand(int band, int worker);

    WorkerPool workers_;
    std::vector<std::vector<Pixel>> buffers_; // one for each worker
    std::vector<Occlusion> occlusions_;       // likewise
    std::vector<AtlasPage> targets_;

    // The state of the pass being drawn.
    PassJob job_;
    int bandShift_ = 0; // a band is 2 to this power rows high
    std::vector<Bin> bands_;
};

} // namespace limner
