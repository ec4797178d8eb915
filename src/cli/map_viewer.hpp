#pragma once

#include <limner/display.hpp>
#include <limner/tctxt.hpp>

namespace limner {

/// Lets the mouse and the keys pan and zoom over a map.
class MapViewer {
public:
    MapViewer(Display& display, const TileMap& map);
    void update();

private:
    void showAll();
    void zoomAbout(Point screen, double zoom);

    Display& display_;
    const TileMap& map_;
    Tctxt status_;
    Point lastPointer_;
};

} // namespace limner
