#include <limner/tctxt.hpp>

#include "component_access.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

namespace limner {

Tctxt::Tctxt(std::string_view words, const TctxtOptions& options)
    : Component(0, 0, options.color, options.x, options.y, Type::Text), Label{{.font = options.font,
                                                                               .align = options.align,
                                                                               .baseline = options.baseline,
                                                                               .stroke = options.stroke,
                                                                               .background = options.background,
                                                                               .paddingX = options.paddingX,
                                                                               .paddingY = options.paddingY},
                                                                              std::string(words)} {}

double Tctxt::textWidth() const {
    const World* owner = worldFor(*this, "textWidth()");
    return owner ? measureText(owner->internals().media, text, *this).width : 0;
}

} // namespace limner
