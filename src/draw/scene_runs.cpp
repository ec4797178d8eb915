// How a ScenePainter paints a large scene for a renderer that takes instances. It orders runs of components, and not
// each of them, so a scene whose layers come in long runs costs no more than one that is in order.

#include "scene_painter.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {

void ScenePainter::listRunsByLayer(const InstanceSet& set) {
    const std::size_t gameCommands = recording_->gameCommands;
    const std::vector<std::int16_t>& layersByY = world_->internals().layersByY;
    order_.clear();
    runs_.clear();
    for (std::size_t i = 0; i < gameCommands; ++i)
        if (const CanvasState& state = recording_->commands[i].state; filter_.has(state.layer, state.fixed))
            order_.add(i, state.layer);
    for (InstanceSet::Run run : set.runs()) {
        if (!filter_.has(run.layer, false)) continue;
        const bool oneByOne = std::find(layersByY.begin(), layersByY.end(), run.layer) != layersByY.end();
        for (const std::uint32_t end = run.end; run.first < end; run.first = run.end) {
            run.end = oneByOne ? run.first + 1 : end;
            order_.add(gameCommands + runs_.size(), run.layer);
            runs_.push_back(run);
        }
    }
    sortByLayer([&](std::size_t run) { return set.thingAt(runs_[run].first); });
}

void ScenePainter::paintByRuns() {
    const InstanceSet& set = instances_.setOf(slots_);
    listRunsByLayer(set);

    const auto finishLayer = [&] {
        instances_.paint(set, layerRuns_, [this](std::size_t slot) { paintSlot(slot); });
        layerRuns_.clear();
    };
    // A layer's commands come before its components.
    const std::size_t gameCommands = recording_->gameCommands;
    layerRuns_.clear();
    for (const auto& [index, layer] : order_.items()) {
        if (layer_ != layer) {
            finishLayer();
            paintPlanesUpTo(layer);
            enterLayer(layer);
        }
        if (index < gameCommands)
            play(recording_->commands[index], worldToPixels_);
        else
            layerRuns_.push_back(runs_[index - gameCommands]);
    }
    finishLayer();
}

} // namespace limner
