#pragma once

#include <limner/canvas.hpp>
#include <limner/scenes.hpp>

namespace limner {

/// Covers the screen, waits there for the scene to change, and uncovers it.
class TransitionPlayer {
public:
    /// Starts to cover, from wherever it is, unless it is doing so already. `ticks` is for both halves.
    void cover(const TransitionOptions& options, double ticks, bool atOnce);
    void uncover() { isCovering_ = false; }
    /// Counts a tick.
    void advance();

    bool isCovering() const { return isCovering_; }
    bool isShowing() const { return isCovering_ || covered_ > 0; }
    bool allowsChange() const { return !isCovering_ || covered_ == 1; }
    void draw(Canvas& canvas, double width, double height) const;

private:
    TransitionOptions options_;
    double step_ = 1;
    double covered_ = 0; // from 0 to 1
    bool isCovering_ = false;
};

} // namespace limner
