#pragma once

#include "draw_list.hpp"

#include <optional>

namespace limner {

/// Divides a DrawList's quads into passes as they are appended, and lends out the targets that passes draw in.
class PassWriter {
public:
    /// The most pictures that lift() makes in a frame.
    static constexpr int maxLifts = 256;
    /// It makes no more once the targets together are so many times as large as the frame.
    static constexpr int maxTargetFrames = 32;

    /// A place in the list. What follows it can still be sent elsewhere.
    struct Mark {
        std::size_t pass = 0;
        std::size_t quad = 0;
        std::uint64_t releases = 0;
    };

    explicit PassWriter(DrawList& list) : list_(list) {}

    /// Empties the list, and opens a pass over all of a frame of that size.
    void begin(int width, int height);
    /// Starts a pass, which takes the quads that are appended from now on.
    void open(const Destination& to, const Load& load = {});
    /// The same for all of a target.
    void open(RenderTarget target, const Load& load = {});
    Destination current() const { return static_cast<const Destination&>(list_.passes.back()); }
    /// Ends the last pass, and drops and joins passes wherever that leaves the picture the same.
    void finish();

    Mark mark() const { return {list_.passes.size() - 1, list_.quads.size(), releases_}; }
    void rewind(const Mark& to);
    /// Sends all that was drawn since a mark to a new, transparent target instead, which holds `bounds` of the current
    /// view. Past a limit it gives nothing, with a report.
    std::optional<RenderTarget> lift(const Mark& since, const PixelRect& bounds);
    /// Draws the quads since a mark with a shader.
    void shade(const Mark& since, const Shading& shading);

    /// A target with undefined contents, until it is released.
    RenderTarget acquire(DrawList::Size size) { return acquire(size, releases_); }
    void release(RenderTarget target);
    /// An acquired target that holds a copy of the bitmap. The current pass goes on.
    RenderTarget upload(const Bitmap& bitmap);

private:
    /// The state of a target in this frame.
    struct Loan {
        bool used = false;
        bool out = false;
        std::uint64_t release = 0; // the count of releases after its latest
    };

    /// Only a target that was free before the first `releases` ended will do.
    RenderTarget acquire(DrawList::Size size, std::uint64_t releases);
    /// Cuts the pass at a mark in two, and gives the second one's index.
    std::size_t split(const Mark& at);
    void deferFirstClear();

    DrawList& list_;
    std::vector<Loan> loans_;
    std::uint64_t releases_ = 0;
    int lifts_ = 0;
    std::int64_t texelsInUse_ = 0;
    bool isOpen_ = false; // whether the last pass still takes quads
};

} // namespace limner
