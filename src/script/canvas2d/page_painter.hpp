#pragma once

#include "compositor.hpp"
#include "page_images.hpp"
#include "page_text.hpp"
#include "painter.hpp"

namespace limner::script {

/// Paints a world on a 2D canvas that the game draws on too. Text and replaced `update(ctx)` methods are Canvas 2D's,
/// so they break the quads into runs.
class PagePainter final : public Painter {
public:
    using DrawOwn = decltype(LimnPage::drawOwn);

    /// `drawOwn` must outlive it.
    PagePainter(Media& media, const DrawOwn& drawOwn)
        : Painter(media, fonts_, pageImages()), fonts_(media), sketcher_(media, images()), drawOwn_(drawOwn) {}

    Typesetter& fonts() { return fonts_; }

    void paint(const World& world, const View& view, PageRenderer renderer);
    /// Paints a canvas's calls and nothing of the world, at another size, under the camera of the last painting.
    void paintAlone(const World& world, const Canvas& canvas, int width, int height);
    /// Draws one component at once, in the context's own coordinates.
    void drawAtOnce(const Component& c);

    double lastProgress() const { return lastView_.progress; }
    /// What has been drawn since the last call; or, if nothing was painted, what was drawn before that.
    Compositor::Tally takeTally();

private:
    /// What is drawn between two runs: a component's own drawing, or else text.
    struct RunBreak {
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
    void restartScene() override { breaks_.clear(); }

    void show(const World& world, PageRenderer renderer);

    PageTypesetter fonts_;
    TextSketcher sketcher_;
    const DrawOwn& drawOwn_;
    Compositor compositor_;
    std::vector<RunBreak> breaks_;
    View lastView_;
    Compositor::Tally lastTally_;
    bool hasPainted_ = false;
    bool atOnce_ = false;
};

} // namespace limner::script
