#pragma once

#include "view.hpp"

#include <deque>
#include <functional>
#include <string_view>

namespace arena {

/// The field that the player types in, and the latest lines. They are at the top, clear of a phone's keyboard.
class Chat {
public:
    struct Line {
        ui::Text* label;
        int age = 0; ///< Ticks.
    };

    /// `say` is given each line that the player finishes.
    Chat(World& world, const std::function<void(std::string_view)>& say);

    /// Starts the typing.
    void open();
    void add(std::string_view text, Color color = "#aebde0");
    void update();

    /// Null unless the player is typing.
    const std::string* draft() const { return field_.editing() ? &field_.text : nullptr; }
    const std::deque<Line>& lines() const { return lines_; }

private:
    World& world_;
    ui::Panel panel_;
    ui::TextField& field_;
    ui::Box& log_;
    std::deque<Line> lines_;
};

} // namespace arena
