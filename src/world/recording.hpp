#pragma once

#include <limner/canvas.hpp>
#include <limner/component.hpp>

#include <algorithm>
#include <cstddef>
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
    Slice letters;
    Point at;
    TextStyle style;
};
struct Picture {
    Image image;
    std::optional<PixelRect> from;
    Point at;
    std::optional<Point> size;
};
/// A component as it looked.
struct Look {
    ComponentFields fields;
    double turn; ///< How far its last tick turned it.
    Slice letters;
    TextStyle style;
};

} // namespace command

struct Command {
    CanvasState state;
    Color color;
    std::variant<command::Box, command::Circle, command::Line, command::Polygon, command::Text, command::Picture,
                 command::Look>
        what;
};

/// What one tick drew, for each frame until the next to play back. Its arrays are reused.
struct Recording {
    /// The commands of a component that draws itself.
    struct Own {
        std::size_t place; ///< In the scene that was stepped, or else one of those below.
        Slice commands;
    };
    static constexpr std::size_t backdropPlace = std::size_t{1} << 31; ///< The static layer's bgComm.
    static constexpr std::size_t firstStaticPlace = backdropPlace + 1;

    std::vector<Command> commands;
    std::vector<Point> points;
    std::string letters;
    std::vector<Own> own;  ///< By place.
    std::size_t loose = 0; ///< The commands before this one are the game's, not a component's.
    std::vector<CanvasState> saved;

    std::span<const Point> pointsOf(Slice slice) const { return std::span(points).subspan(slice.first, slice.count); }
    std::string_view lettersOf(Slice slice) const { return std::string_view(letters).substr(slice.first, slice.count); }

    /// Nothing if the component in that place did not draw itself.
    std::optional<std::span<const Command>> commandsOf(std::size_t place) const {
        const auto found = std::partition_point(own.begin(), own.end(), [&](const Own& o) { return o.place < place; });
        if (found == own.end() || found->place != place) return std::nullopt;
        return std::span(commands).subspan(found->commands.first, found->commands.count);
    }

    void clear() {
        commands.clear();
        points.clear();
        letters.clear();
        own.clear();
        loose = 0;
    }
};

} // namespace limner
