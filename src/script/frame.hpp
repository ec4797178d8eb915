#pragma once

#include "compositor.hpp"
#include "scene_painter.hpp"

namespace limner::script {

/// Paints a script's world on its canvas. Text and replaced `update(ctx)` methods are Canvas 2D's, so they break the
/// quads into runs.
class PagePainter final : public ScenePainter {
public:
    PagePainter();

    void paint(const View& view, Compositor::Way way);
    /// Draws one component at once, in the context's own coordinates.
    void sketchOne(const Component& c);
    Compositor& compositor() { return compositor_; }
    /// Of the last painting.
    using ScenePainter::worldToPixels;

private:
    /// What is drawn between two runs: a component's own drawing, or else text.
    struct Interlude {
        std::size_t quadsBefore;
        Transform toPixels;
        Ref<const Component> drawer{};
        Label label{};
        Color color{};
        double alpha = 1;
    };

    void paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha,
                   Blend blend) override;
    bool paintCustom(const Component& c, std::size_t place, const Transform& toPixels) override;
    void paintBackdrop(const Component& backdrop) override;
    void paintBox(const Transform& shape, Pixel ink) override;
    void restartScene() override { interludes_.clear(); }

    Compositor compositor_;
    std::vector<Interlude> interludes_;
    bool atOnce_ = false;
};

PagePainter& painter();

} // namespace limner::script
