#include "pass_writer.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>

namespace limner {
namespace {

bool keeps(const Pass& pass) {
    return std::holds_alternative<load::Keep>(pass.load);
}

bool onlyClears(const Pass& pass) {
    return pass.firstQuad == pass.endQuad && std::holds_alternative<load::Clear>(pass.load);
}

/// Has `next` do the work of an earlier pass that only clears, if it can.
bool takeOverClear(const Pass& clearing, Pass& next) {
    if (!onlyClears(clearing) || clearing.target != next.target || clearing.clip != next.clip) return false;
    if (keeps(next)) next.load = clearing.load;
    return true;
}

bool continues(const Pass& first, const Pass& next) {
    return keeps(next) && static_cast<const Destination&>(first) == next && first.shading == next.shading &&
           first.endQuad == next.firstQuad;
}

} // namespace

void PassWriter::begin(int width, int height) {
    list_.width = width;
    list_.height = height;
    list_.passes.clear();
    isOpen_ = false;
    list_.quads.clear();
    list_.pixels.clear();
    list_.shadings.clear();
    std::fill(loans_.begin(), loans_.end(), Loan());
    lifts_ = 0;
    texelsInUse_ = 0;
    open(frameTarget);
}

void PassWriter::open(const Destination& to, const Load& load) {
    const std::size_t quad = list_.quads.size();
    if (std::exchange(isOpen_, true)) list_.passes.back().endQuad = quad;
    list_.passes.push_back({to, load, quad, quad});
}

void PassWriter::open(RenderTarget target, const Load& load) {
    const PixelRect all = list_.sizeOf(target).bounds();
    open({target, all, all}, load);
}

void PassWriter::finish() {
    std::vector<Pass>& passes = list_.passes;
    if (std::exchange(isOpen_, false)) passes.back().endQuad = list_.quads.size();
    std::size_t kept = 0;
    for (Pass pass : passes) {
        if (pass.clip.empty() || (keeps(pass) && pass.firstQuad == pass.endQuad)) continue;
        if (kept > 0 && takeOverClear(passes[kept - 1], pass)) --kept;
        if (kept > 0 && continues(passes[kept - 1], pass))
            passes[kept - 1].endQuad = pass.endQuad;
        else
            passes[kept++] = pass;
    }
    passes.resize(kept);
    deferFirstClear();
    for (std::size_t i = 0; i < loans_.size(); ++i)
        if (!loans_[i].used) list_.targets[i] = {};
}

// Under an effect, the frame is cleared and then not drawn on until the end. Nothing reads it in between.
void PassWriter::deferFirstClear() {
    std::vector<Pass>& passes = list_.passes;
    if (passes.empty() || passes.front().target != frameTarget) return;
    const auto next = std::find_if(passes.begin() + 1, passes.end(), [](auto& p) { return p.target == frameTarget; });
    if (next != passes.end() && takeOverClear(passes.front(), *next)) passes.erase(passes.begin());
}

void PassWriter::rewind(const Mark& to) {
    list_.passes.resize(to.pass + 1);
    list_.quads.resize(to.quad);
}

std::size_t PassWriter::split(const Mark& at) {
    list_.passes.back().endQuad = list_.quads.size();
    Pass second = list_.passes[at.pass];
    second.load = {};
    second.firstQuad = list_.passes[at.pass].endQuad = at.quad;
    list_.passes.insert(list_.passes.begin() + static_cast<std::ptrdiff_t>(at.pass) + 1, second);
    return at.pass + 1;
}

std::optional<RenderTarget> PassWriter::lift(const Mark& since, const PixelRect& bounds) {
    if (++lifts_ > maxLifts) {
        report("some effects were left out: a frame has at most 256 cameras, layers and components with effects");
        return std::nullopt;
    }
    if (texelsInUse_ > maxTargetFrames * std::max<std::int64_t>(areaOf({0, 0, list_.width, list_.height}), 1 << 18)) {
        report("some effects were left out: a frame's effects may use pictures of 32 times the window's area in all");
        return std::nullopt;
    }
    const Destination from = current();
    const PixelRect area = shifted(bounds, from.view.x, from.view.y);
    const RenderTarget target = acquire({area.width, area.height}, since.releases);
    const auto firstIndex = static_cast<std::ptrdiff_t>(split(since)); // which may move the passes
    const auto first = list_.passes.begin() + firstIndex;
    for (auto pass = first; pass != list_.passes.end(); ++pass) {
        if (pass->target != from.target) continue;
        pass->target = target;
        pass->view = shifted(pass->view, -area.x, -area.y);
        pass->clip = shifted(intersectionOf(pass->clip, area), -area.x, -area.y);
    }
    const PixelRect all = list_.sizeOf(target).bounds();
    list_.passes.insert(first, {{target, all, all}, load::Clear(), since.quad, since.quad});
    return target;
}

void PassWriter::shade(const Mark& since, const Shading& shading) {
    if (list_.shadings.empty() || list_.shadings.back().shader != shading.shader) list_.shadings.push_back(shading);
    for (std::size_t i = split(since); i < list_.passes.size(); ++i)
        list_.passes[i].shading = static_cast<int>(list_.shadings.size()) - 1;
    open(current());
}

RenderTarget PassWriter::acquire(DrawList::Size size, std::uint64_t releases) {
    // A steady game asks for the same sizes in each frame, so the renderers keep their storage.
    const auto firstWhere = [&](auto suits) {
        std::size_t i = 0;
        while (i < loans_.size() && !suits(loans_[i], list_.targets[i])) ++i;
        return i;
    };
    std::size_t index = firstWhere(
        [&](const Loan& loan, DrawList::Size has) { return !loan.out && loan.release <= releases && has == size; });
    if (index == loans_.size()) index = firstWhere([](const Loan& loan, DrawList::Size) { return !loan.used; });
    if (index == loans_.size()) {
        loans_.emplace_back();
        list_.targets.emplace_back();
    }
    if (!loans_[index].used) texelsInUse_ += areaOf(size.bounds());
    loans_[index] = {.used = true, .out = true};
    list_.targets[index] = size;
    return static_cast<RenderTarget>(firstTarget + index);
}

void PassWriter::release(RenderTarget target) {
    loans_[target - firstTarget] = {.used = true, .release = ++releases_};
}

RenderTarget PassWriter::upload(const Bitmap& bitmap) {
    const Destination here = current();
    const RenderTarget target = acquire({bitmap.width, bitmap.height});
    open(target, load::Upload{list_.pixels.size()});
    list_.pixels.insert(list_.pixels.end(), bitmap.pixels.begin(), bitmap.pixels.end());
    open(here);
    return target;
}

} // namespace limner
