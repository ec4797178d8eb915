#include "client/predicted_crates.hpp"

#include "client/fading.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner::net {
namespace {

void putCrate(Component& crate, Point at) {
    DrawnPose{at, crate.angle}.put(crate);
    if (World* world = crate.world()) world->internals().bodies.syncBody(crate);
}

} // namespace

void PredictedCrates::begin(const Timeline& timeline) {
    std::erase_if(crates_, [](const Crate& crate) {
        return !crate.component || (crate.lastPush == 0 && crate.error == Point{});
    });
    for (Crate& crate : crates_) {
        if (crate.lastPush > timeline.shownInputs())
            putCrate(*crate.component, crate.predicted);
        else if (std::exchange(crate.lastPush, 0) != 0)
            crate.error = crate.error + (crate.predicted - DrawnPose::of(*crate.component).at);
        crate.predicted = DrawnPose::of(*crate.component).at;
    }
}

void PredictedCrates::reset(const Timeline& timeline) {
    for (const Crate& crate : crates_) {
        if (!crate.component || crate.lastPush == 0) continue;
        if (const auto latest = timeline.latestPlace(shared(*crate.component).id)) putCrate(*crate.component, *latest);
    }
}

void PredictedCrates::notePushed(const std::vector<Ref<>>& crates, std::uint64_t input) {
    for (const Ref<>& pushed : crates) {
        const auto known = std::find_if(crates_.begin(), crates_.end(),
                                        [&](const Crate& each) { return each.component.get() == pushed.get(); });
        Crate& crate = known != crates_.end() ? *known : crates_.emplace_back(Crate{pushed});
        crate.lastPush = std::max(crate.lastPush, input);
    }
}

void PredictedCrates::end(double seconds) {
    for (Crate& crate : crates_) {
        if (!crate.component) continue;
        crate.predicted = DrawnPose::of(*crate.component).at;
        crate.error = faded(crate.error, seconds);
        putCrate(*crate.component, crate.predicted + crate.error);
    }
}

} // namespace limner::net
