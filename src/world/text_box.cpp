#include "text_box.hpp"

#include "characters.hpp"
#include "text_layout.hpp"
#include "world_state.hpp"

namespace limner {
namespace {

TextBox measureWith(Typesetter& media, std::string_view text, const TextStyle& style, bool countsCharacters) {
    // It is taken and given back, since a report's handler may measure text too.
    std::shared_ptr<TextLayout> layout = std::move(media.spareLayout);
    if (!layout) layout = std::make_shared<TextLayout>();
    TextBox measured = layout->layOut(media, text, style);
    if (countsCharacters) measured.characters = static_cast<int>(countCharacters(layout->text()));
    media.spareLayout = std::move(layout);
    return measured;
}

} // namespace

TextBox measureText(Typesetter* media, std::string_view text, const TextStyle& style) {
    if (media) return measureWith(*media, text, style, true);
    StyledText styled;
    if (style.markup) styled.setMarkup(text, nullptr);
    return {.box = {}, .characters = static_cast<int>(countCharacters(style.markup ? styled.text() : text))};
}

Rect textBounds(Typesetter* media, std::string_view text, const TextStyle& style) {
    return media ? measureWith(*media, text, style, false).box : Rect{};
}

Rect World::measureText(std::string_view text, const TextStyle& style) const {
    return textBounds(state_->media, text, style);
}

void World::addIcon(std::string_view name, const Image& image) {
    if (state_->media) state_->media->assets->icons[std::string(name)] = image;
}

} // namespace limner
