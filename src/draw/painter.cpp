#include "painter.hpp"

#include <limner/report.hpp>

namespace limner {

// The base only keeps the address of texels_, which is made after it. Taking that address comes before the object has
// its type, which the sanitizer's check of types would refuse.
__attribute__((no_sanitize("vptr"))) Painter::Painter(Media& media) : Painter(media, media, texels_) {
    hasPasses_ = true;
}

Painter::Painter(Media& media, Typesetter& fonts, TexelSource& texels)
    : ScenePainter(fonts, texels), media_(media), texels_(media, list().atlas),
      text_(media, list().atlas, writer(), images()) {}

void Painter::resetAtlasIfNeeded() {
    if (!list().atlas.resetIfNeeded()) return;
    images().forgetEntries();
    texels_.forgetEntries();
    text_.forgetEntries();
}

void Painter::unloadImage(std::string_view path) {
    if (!texels_.unload(path)) return;
    images().forgetEntries();
    list().atlas.expire();
}

const DrawList& Painter::paint(const World& world, const View& view) {
    resetAtlasIfNeeded();
    texels_.refresh();
    begin(world, view);
    paintCameras();
    paintFront();
    passes().finish();
    return list();
}

void Painter::paintOver(const Canvas& canvas) {
    passes().open(frameTarget);
    useRecording(canvas.recording());
    for (const Command& command : recording().commands) play(command, worldToPixels());
    passes().finish();
}

const DrawList* Painter::paintOnto(const Canvas& canvas, int width, int height, bool pixelArt) {
    resetAtlasIfNeeded();
    bool hasText = false;
    for (const Command& command : canvas.recording().commands) {
        const auto* picture = std::get_if<command::Picture>(&command.what);
        const auto* look = std::get_if<command::Appearance>(&command.what);
        hasText |= std::holds_alternative<command::Text>(command.what) || (look && look->fields.type == Type::Text);
        if (!picture && !look) continue;
        const Image& image = picture ? picture->image : look->fields.image;
        if (images().isLoading(image)) return nullptr;
        if (image) texels_.refresh(image.source()->root());
    }
    begin({.width = width, .height = height, .pixelArt = pixelArt});
    text_.lacksPictures = false;
    paintOver(canvas);
    if (hasText && (media_.isLoadingFonts() || text_.lacksPictures))
        return nullptr; // painting has started to load them
    for (Pass& pass : list().passes) pass.clip = boundsOf(list().quadsOf(pass), pass.clip);
    return &list();
}

bool Painter::supports(const char* feature) const {
    if (!hasPasses_)
        report(std::string(feature) + " cannot be drawn on the 2D canvas of Limn's Display. Use Limner.Display");
    return hasPasses_;
}

void Painter::paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                        double alpha, Blend blend) {
    text_.paint(text, style, toPixels, color, alpha, blend, view().pixelArt);
}

bool Painter::paintCustom(const Component& /*c*/, std::size_t slot, const Transform& toPixels) {
    const auto commands = recording().commandsOf(slot);
    if (commands)
        for (const Command& command : *commands) play(command, toPixels);
    return commands.has_value();
}

void Painter::paintBackdrop(const Component& backdrop) {
    paintCustom(backdrop, Recording::backdropSlot, worldToPixels());
}

} // namespace limner
