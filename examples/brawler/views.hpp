#pragma once

#include "fighter.hpp"

namespace brawler {

/// The cameras of a match: one that frames all the fighters, or a pane for each.
class Views {
public:
    Views(Display& display, const Group<Fighter>& fighters, const Rect& level, bool splits);

    void update();
    void shake(double ms, double distance);

private:
    struct Pane {
        Camera* camera;
        Ref<Fighter> fighter; ///< With none, it frames them all.
    };

    const Group<Fighter>& fighters_;
    Rect level_;
    std::vector<Pane> panes_;
};

} // namespace brawler
