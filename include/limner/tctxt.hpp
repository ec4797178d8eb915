#pragma once

#include <limner/component.hpp>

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
};

/// A component that is text, with `text`, `font`, `align` and the rest of Label as plain fields.
///
///     Tctxt score("Score: 0", {.font = "18px Arial", .color = "white", .x = 14, .y = 14});
class Tctxt : public Component, public Label {
public:
    explicit Tctxt(std::string_view words = {}, const TctxtOptions& options = {});

    /// The width of the longest line, without the padding. It must be on a display, which has the fonts.
    double textWidth() const;

    const Label* label() const override { return this; }
};

} // namespace limner
