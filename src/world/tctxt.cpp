#include <limner/tctxt.hpp>

#include "component_access.hpp"
#include "strings.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

namespace limner {
namespace {

constexpr double allCharacters = std::numeric_limits<double>::infinity();

TextStyle textStyleOf(const TctxtOptions& options) {
    return {.font = options.font,
            .align = options.align,
            .baseline = options.baseline,
            .stroke = options.stroke,
            .background = options.background,
            .paddingX = options.paddingX,
            .paddingY = options.paddingY,
            .wrapWidth = options.wrapWidth,
            .lineHeight = options.lineHeight,
            .outline = options.outline,
            .outlineWidth = options.outlineWidth,
            .shadow = options.shadow,
            .shadowOffset = options.shadowOffset,
            .markup = options.markup,
            .reveal = options.reveal};
}

} // namespace

Tctxt::Tctxt(std::string_view words, const TctxtOptions& options)
    : Component(0, 0, options.color, options.x, options.y, Type::Text),
      Label{textStyleOf(options), std::string(words)} {}

double Tctxt::textWidth() const {
    const World* owner = worldFor(*this, "textWidth()");
    return owner ? measureText(owner->internals().media, text, *this).width : 0;
}

void Tctxt::typewrite(double charactersPerSecond, std::function<void()> onDone) {
    World* owner = worldFor(*this, "typewrite()");
    if (!owner) return;
    if (!(charactersPerSecond > 0)) {
        report("typewrite() was given " + numberText(charactersPerSecond) +
               " characters a second; expected more than 0. Showing all at once");
        charactersPerSecond = allCharacters;
    }

    reveal = 0;
    typewriter_ = std::make_shared<TimerId>();
    const auto type = [owner, charactersPerSecond, timer = typewriter_, onDone = std::move(onDone)](Tctxt& self) {
        if (self.typewriter_ != timer) return owner->cancel(*timer); // a later call has taken over
        self.reveal += charactersPerSecond * owner->deltaTime() * (1 + tickEpsilon);
        if (self.reveal < measureText(owner->internals().media, self.text, self).characters) return;
        self.reveal = allCharacters;
        owner->cancel(*timer);
        if (onDone) onDone();
    };
    *typewriter_ = owner->every(*this, 1000 * owner->deltaTime(), type);
}

} // namespace limner
