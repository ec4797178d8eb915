#pragma once

#include <limner/color.hpp>
#include <limner/font.hpp>
#include <limner/image.hpp>

#include <functional>

namespace limner {
class World;
}

namespace limner::ui {

/// How a world's widgets look and sound. Widgets' sizes are in units, of which a 16:9 canvas has 960 by 540.
struct Theme {
    /// The canvas's pixels to each unit. 0 suits the canvas's size, and is a third larger on a phone.
    double scale = 0;
    Font font{20, "sans-serif"};
    Font titleFont = "bold 32px sans-serif";
    Color text{236, 240, 248};
    Color accent{255, 196, 74};   ///< For whatever has the focus, or is filled.
    Color panel{22, 26, 40, 246}; ///< Behind a framed panel.
    Color control{48, 56, 82};    ///< Behind a button or the like.
    Color shade{4, 6, 14, 150};   ///< Over the game, behind a menu that pauses it.
    double radius = 10;           ///< Of corners.
    double controlHeight = 44;
    double gap = 8;                   ///< Between widgets.
    double padding = 20;              ///< Inside a framed panel.
    Image panelImage{};               ///< Drawn in place of a panel's box. A nine-slice image suits any size.
    Image controlImage{};             ///< The same for a button or the like.
    std::function<void()> onMove{};   ///< Called when the focus or a value moves, to play a sound.
    std::function<void()> onAccept{}; ///< Called when a widget is pressed.
};

/// The theme of a world's widgets, to change in place.
Theme& theme(World& world);

} // namespace limner::ui
