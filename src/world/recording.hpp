#pragma once

#include "style.hpp"

#include <limner/canvas.hpp>
#include <limner/component.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace limner {

/// A run of elements in one of a Recording's arrays.
struct Slice {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The canvas's calls. A shape with a line width is stroked, and one without is filled.
namespace command {

struct Box {
    Rect rect;
    std::optional<double> lineWidth;
};
struct Circle {
    Point center;
    double radius;
    std::optional<double> lineWidth;
};
struct Line {
    Point from, to;
    double lineWidth;
};
struct Polygon {
    Slice points;
    std::optional<double> lineWidth;
};
struct Text {
    Slice chars;
    Point at;
    TextStyle style;
};
struct Picture {
    Image image;
    std::optional<PixelRect> from;
    Point at;
    std::optional<Point> size;
};
/// A snapshot of a component, for Canvas::draw().
struct Appearance {
    ComponentFields fields;
    double turn; ///< How far the last tick rotated it.
    Slice chars;
    TextStyle style;
    Highlight highlight{};
};

} // namespace command

struct Command {
    CanvasState state;
    Color color;
    std::variant<command::Box, command::Circle, command::Line, command::Polygon, command::Text, command::Picture,
                 command::Appearance>
        what;
};

/// The drawing commands of one tick. Each frame until the next tick plays them back. The arrays are reused.
struct Recording {
    /// The commands of a component that draws itself.
    struct CustomDraw {
        std::size_t slot; ///< The slot in the stepped scene, or one of the two constants below.
        Slice commands;
    };
    static constexpr std::size_t backdropSlot = std::size_t{1} << 31; ///< The static layer's bgComm.
    static constexpr std::size_t firstStaticSlot = backdropSlot + 1;

    std::vector<Command> commands;
    std::vector<Point> points;
    std::string chars;
    std::vector<CustomDraw> customDraws; ///< Sorted by slot.
    std::size_t gameCommands = 0; ///< How many commands at the start came from the game's update, not from components.
    std::vector<CanvasState> saved;
    std::function<void()> onRecord; ///< Called after each command, by a canvas that draws at once.

    std::span<const Point> pointsOf(Slice slice) const { return std::span(points).subspan(slice.first, slice.count); }
    std::string_view textOf(Slice slice) const { return std::string_view(chars).substr(slice.first, slice.count); }

    /// Returns nothing if the component in that slot has no custom drawing.
    std::optional<std::span<const Command>> commandsOf(std::size_t slot) const {
        const auto found = std::partition_point(customDraws.begin(), customDraws.end(),
                                                [&](const CustomDraw& o) { return o.slot < slot; });
        if (found == customDraws.end() || found->slot != slot) return std::nullopt;
        return std::span(commands).subspan(found->commands.first, found->commands.count);
    }

    void clear() {
        commands.clear();
        points.clear();
        chars.clear();
        customDraws.clear();
        gameCommands = 0;
    }
};

} // namespace limner
