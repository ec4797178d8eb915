#include <limner/sprite_sheet.hpp>

#include "image_source.hpp"
#include "saturated.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <bit>
#include <mutex>
#include <tuple>

namespace limner {
namespace {

using Frames = std::vector<SpriteSheet::Frame>;

using SharedFrames = std::shared_ptr<const Frames>;

const SpriteSheet::Frame& noFrame() {
    static const SpriteSheet::Frame none;
    return none;
}

/// Whether a frame may be cut from an image. Drawing and freeing recurse through the images that a frame was cut from,
/// so a long chain of them would overflow the stack.
bool canCutFrom(const Image& image) {
    constexpr int maxDepth = 64;
    int depth = 0;
    for (const ImageSource* source = image.source(); source; source = source->whole.source()) ++depth;
    if (depth > maxDepth) report("cannot make a frame: its image is a part of a part more than 64 times over");
    return depth <= maxDepth;
}

/// Returns the `known` frames, extended if need be to at least `count`, rounded up to a power of two.
SharedFrames extended(const SharedFrames& known, const Image& whole, const SheetGrid& grid, int count) {
    if (known && std::ssize(*known) >= count) return known;
    auto frames = std::make_shared<Frames>(known ? *known : Frames());
    while (frames->size() < std::bit_ceil(static_cast<unsigned>(count)))
        frames->push_back({partOf(whole, ImageSource::GridFrame{grid, static_cast<int>(frames->size())}),
                           100,
                           {1.0 * grid.frameWidth, 1.0 * grid.frameHeight}});
    return frames;
}

/// The frames of a file's grid are cached, so that another sprite of the same sheet allocates nothing.
SharedFrames gridFrames(const SharedFrames& known, const Image& whole, const SheetGrid& grid, int count) {
    if (!whole || whole.source()->path.empty()) return extended(known, whole, grid, count);
    static std::mutex mutex;
    static std::map<std::tuple<std::uint64_t, int, int, int, int>, SharedFrames> kept;
    const std::scoped_lock lock(mutex);
    auto& frames = kept[{whole.source()->id, grid.frameWidth, grid.frameHeight, grid.margin, grid.spacing}];
    return frames = extended(frames, whole, grid, count);
}

} // namespace

SpriteSheet::SpriteSheet(const Image& image, const SheetGrid& grid, int frameCount) {
    const auto [width, height, margin, spacing] = grid;
    if (std::min(width, height) < 1 || std::min(margin, spacing) < 0 ||
        std::max({width, height, margin, spacing}) > Image::maxSide) {
        report("a sheet's frames are " + std::to_string(width) + "x" + std::to_string(height) + " with a margin of " +
               std::to_string(margin) + " and a spacing of " + std::to_string(spacing) +
               "; expected sides from 1, and gaps from 0, to 16384");
        return;
    }
    if (!canCutFrom(image)) return;
    frameSize_ = {1.0 * width, 1.0 * height};
    whole_ = image;
    grid_ = grid;
    extendTo(frameCount);
}

SpriteSheet::SpriteSheet(std::vector<Frame> frames, Point frameSize)
    : frameSize_(frameSize), count_(static_cast<int>(frames.size())) {
    std::map<std::string, int, std::less<>> names;
    for (int i = 0; i < count_; ++i) {
        if (frames[i].size == Point{}) frames[i].size = frameSize;
        if (!frames[i].name.empty()) names.emplace(frames[i].name, i);
    }
    for (int i = 0; i < count_; ++i)
        if (!frames[i].name.empty()) names.emplace(withoutExtension(frames[i].name), i);
    if (!names.empty()) names_ = std::make_shared<const decltype(names)>(std::move(names));
    frames_ = std::make_shared<Frames>(std::move(frames));
}

SpriteSheet SpriteSheet::withHitBox(const PixelRect& part) const {
    Point largest = frameSize_;
    for (int i = 0; i < count_; ++i)
        largest = {std::max(largest.x, frame(i).size.x), std::max(largest.y, frame(i).size.y)};
    const auto side = [](double length) { return std::clamp(saturated<int>(length), 0, Image::maxSide); };
    const PixelRect kept = subRect({0, 0, side(largest.x), side(largest.y)}, part);
    if (kept.empty() || kept != part) {
        if (count_ > 0) report("a hit box was ignored: it is empty, or reaches outside the sheet's frames");
        return *this;
    }
    Frames frames;
    for (int i = 0; i < count_; ++i) {
        if (!canCutFrom(frame(i).image)) return *this;
        frames.push_back(
            {partOf(frame(i).image, ImageSource::HitBox::of(part, largest)), frame(i).ms, {}, frame(i).name});
    }
    SpriteSheet result(std::move(frames), {1.0 * part.width, 1.0 * part.height});
    result.clips_ = clips_;
    if (!slices_) return result;
    result.slices_ = std::make_shared<Slices>(*slices_);
    for (auto& [name, keys] : *result.slices_) {
        for (auto& [first, key] : keys) {
            if (!key) continue;
            key->box.x -= part.x;
            key->box.y -= part.y;
            key->pivot = key->pivot - Point{1.0 * part.x, 1.0 * part.y};
        }
    }
    return result;
}

void SpriteSheet::extendTo(int frameCount) {
    if (grid_.frameWidth == 0 || frameCount <= count_) return;
    if (frameCount > maxFrames) report("a sheet has " + std::to_string(frameCount) + " frames; the limit is 65536");
    count_ = std::min(frameCount, maxFrames);
    frames_ = gridFrames(frames_, whole_, grid_, count_);
}

int SpriteSheet::count() const {
    return count_;
}

const SpriteSheet::Frame& SpriteSheet::frame(int index) const {
    if (index >= 0 && index < count_) return (*frames_)[index];
    if (count_ > 0)
        report("a sprite has no frame " + std::to_string(index) + "; expected 0 to " + std::to_string(count_ - 1));
    return noFrame();
}

const SpriteSheet::Frame& SpriteSheet::frame(std::string_view name) const {
    const int index = frameNamed(name);
    return index < 0 ? noFrame() : frame(index);
}

int SpriteSheet::frameNamed(std::string_view name) const {
    std::string hint = "its frames have no names";
    if (names_) {
        const auto next = names_->lower_bound(name);
        if (next != names_->end() && next->first == name) return next->second;
        hint = "the nearest is " + inQuotes((next == names_->end() ? std::prev(next) : next)->first);
    }
    report("a sheet has no frame named " + inQuotes(name) + "; " + hint);
    return -1;
}

void SpriteSheet::addAnimation(std::string_view name, Animation clip) {
    if (clip.first > clip.last) {
        std::swap(clip.first, clip.last);
        clip.direction = static_cast<Direction>(static_cast<int>(clip.direction) ^ 1); // the opposite direction
    }
    if (clip.last < maxFrames) extendTo(clip.last + 1);
    if (clip.first < 0 || clip.last >= count_)
        return report("the clip " + inQuotes(name) + " was not added: its frames are " + std::to_string(clip.first) +
                      " to " + std::to_string(clip.last) + ", and its sheet's are 0 to " +
                      std::to_string(grid_.frameWidth > 0 ? maxFrames - 1 : count_ - 1));
    if (clips_.use_count() != 1) clips_ = std::make_shared<Animations>(animations());
    (*clips_)[std::string(name)] = clip;
}

const SpriteSheet::Animations& SpriteSheet::animations() const {
    static const Animations none;
    return clips_ ? *clips_ : none;
}

void SpriteSheet::setSlice(std::string_view name, int fromFrame, const std::optional<SheetSlice>& slice) {
    if (slices_.use_count() != 1) slices_ = std::make_shared<Slices>(slices_ ? *slices_ : Slices());
    (*slices_)[std::string(name)][fromFrame] = slice;
}

std::optional<SheetSlice> SpriteSheet::slice(std::string_view name, int index) const {
    if (!slices_) return std::nullopt;
    const auto keys = slices_->find(name);
    if (keys == slices_->end()) return std::nullopt;
    const auto later = keys->second.upper_bound(index);
    return later == keys->second.begin() ? std::nullopt : std::prev(later)->second;
}

} // namespace limner
