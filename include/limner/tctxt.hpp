#pragma once

#include <limner/component.hpp>
#include <limner/tween.hpp>

#include <functional>
#include <limits>
#include <memory>

namespace limner {

struct TctxtOptions {
    Font font{};
    Color color{};
    double x = 0;
    double y = 0;
    Align align = Align::Left;
    bool stroke = false;
    Baseline baseline = Baseline::Hanging;
    Color background = Color::transparent();
    double paddingX = 0;
    double paddingY = 0;
    double wrapWidth = 0;
    double lineHeight = 0;
    Color outline{};
    double outlineWidth = 0;
    Color shadow = Color::transparent();
    Point shadowOffset{2, 2};
    bool markup = false;
    double reveal = std::numeric_limits<double>::infinity();
};

/// A component that is text, with `text`, `font`, `align` and the rest of Label as plain fields.
///
///     Tctxt score("Score: 0", {.font = "18px Arial", .color = "white", .x = 14, .y = 14});
class Tctxt : public Component, public Label {
public:
    explicit Tctxt(std::string_view words = {}, const TctxtOptions& options = {});

    /// The width of the longest line, without the padding. It must be on a display, which has the fonts.
    double textWidth() const;

    /// Shows the text a character at a time, by raising `reveal` from 0, and then calls `onDone`. Set `reveal` to
    /// infinity to skip to the end. A later call replaces an earlier one. It must be on a display.
    void typewrite(double charactersPerSecond = 30, std::function<void()> onDone = {});

    const Label* label() const override { return this; }

private:
    std::shared_ptr<TimerId> typewriter_; // shared with the timer of the last typewrite()
};

} // namespace limner
