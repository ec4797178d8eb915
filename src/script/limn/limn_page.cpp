#include "bound/limn.hpp"

#include "canvas2d/page_painter.hpp"
#include "display_parts.hpp"
#include "text_box.hpp"

namespace limner::script {

LimnPage::LimnPage(Display& display)
    : display_(display), lent_(std::make_unique<Scene>(display)),
      painter_(std::make_unique<PagePainter>(display.parts().presenter.media(), drawOwn)) {
    display.internals().media = &painter_->fonts();
}

LimnPage::~LimnPage() {
    display_.internals().media = &display_.parts().presenter.media();
}

void LimnPage::setTickRate(int rate) {
    display_.internals().tickRate = rate;
}

void LimnPage::deliverInput() {
    display_.internals().input.deliver();
}

void LimnPage::pressNow(Point screen) {
    Mouse& mouse = display_.mouse;
    const Point at = display_.camera.toWorld(mouse.screen = screen);
    mouse.x = at.x;
    mouse.y = at.y;
    mouse.down = true;
}

std::vector<SceneEntry> LimnPage::entries(bool statics) const {
    std::vector<SceneEntry> all;
    const auto list = [&all](int id, const Scene& scene) {
        for (Component* c : scene.slots())
            if (c) all.push_back({*c, id});
    };
    if (statics)
        for (const auto& [id, each] : display_.internals().statics) list(id, each.scene);
    else
        for (const auto& [id, each] : display_.internals().scenes) list(id, each);
    return all;
}

void LimnPage::lend(Component& component) {
    if (!component.world()) lent_->add(component);
}

void LimnPage::takeBack(Component& component) {
    lent_->remove(component);
    lent_->sweep();
}

bool LimnPage::crash(Component& a, Component& b, bool circles) {
    revive(a);
    revive(b);
    const bool hasText = a.type == Type::Text || b.type == Type::Text; // which has no size outside a world
    if (hasText) lend(a), lend(b);
    const bool crashes = circles ? a.crashWithCircle(b) : a.crashWith(b);
    if (hasText) takeBack(a), takeBack(b);
    return crashes;
}

double LimnPage::textWidth(const Component& component) const {
    const Label* label = component.label();
    return label ? measureText(&painter_->fonts(), label->text, *label).width : 0;
}

Transform LimnPage::pinCamera() {
    return pinned_ = display_.camera.transform();
}

void LimnPage::paint(FramePart part, bool betweenTicks, double scale, bool seen, bool pixelArt, PageRenderer renderer) {
    const auto scaled = [=](int side) { return seen ? static_cast<int>(std::lround(side * scale)) : 0; };
    painter_->paint(display_,
                    {scaled(display_.width()), scaled(display_.height()), scale,
                     betweenTicks ? display_.parts().loop.progress() : 1, pixelArt, static_cast<View::Part>(part),
                     part == FramePart::All ? std::nullopt : std::optional(pinned_)},
                    renderer);
}

bool LimnPage::hasOwnDrawing() const {
    const Component* backdrop = display_.fake.bgComm.get();
    return display_.canvas.recording().customDraws.size() >
           (backdrop && !ComponentAccess::hasDrawer(*backdrop) ? 1U : 0U);
}

void LimnPage::draw(const Component& component) {
    painter_->drawAtOnce(component);
}

void LimnPage::drawFrame(const Sprite& sprite, int index, Point at) {
    SpriteSheet sheet = sprite.sheet();
    sheet.extendTo(std::min(index, SpriteSheet::maxFrames - 1) + 1);
    draw(Component(sprite.width, sprite.height, sheet.frame(index).image, at.x, at.y));
}

void LimnPage::paintOverlay(int width, int height, double scale) {
    Loop& loop = display_.parts().loop;
    const double progress = painter_->lastProgress();
    painter_->paintAlone(display_, loop.drawOverlay(display_, scale, progress), width, height);
}

double LimnPage::endFrame() {
    const Compositor::Tally tally = painter_->takeTally();
    const std::array<std::string_view, 4> names{"canvas", "gl", "cpu", "canvas"};
    display_.parts().loop.endFrame(tally.quads, tally.drawCalls, names[static_cast<std::size_t>(tally.batchedBy)]);
    return display_.fps();
}

void LimnPage::forgetImages() {
    pageImages().forgetPlaces();
    painter_->images().forgetEntries();
}

} // namespace limner::script
