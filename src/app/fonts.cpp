#include "bitmap_font.hpp"
#include "display_parts.hpp"
#include "font_families.hpp"
#include "game_files.hpp"
#include "loading.hpp"

#include <limner/report.hpp>

namespace limner {

Font addBitmapFont(Display& display, std::string_view name, BitmapFont read) {
    const Font font(read.size, name);
    display.parts().presenter.media().assets->bitmapFonts[font.families()] =
        std::make_shared<BitmapFont>(std::move(read));
    return font;
}

Font fontOfFile(std::string_view path) {
    const bool needsQuotes = path.find(',') != std::string_view::npos;
    return {Font().size, needsQuotes ? '"' + std::string(path) + '"' : std::string(path)};
}

Font Display::loadFont(std::string_view path) try {
    Presenter& presenter = parts_->presenter;
    if (isFontFile(path)) {
        const Font font = fontOfFile(path);
        presenter.media().shape(" ", font); // which opens the file, and reports a failure
        return font;
    }
    const auto& known = presenter.media().assets->bitmapFonts;
    if (const auto found = known.find(path); found != known.end()) return {found->second->size, path};
    return addBitmapFont(*this, path,
                         readBitmapFont(fullPath(std::string(path)), filesOf(presenter.painter().images())));
} catch (const Error& error) {
    report("cannot load the font " + inQuotes(path) + ": " + error.what() + ". Using another");
    return {};
}

} // namespace limner
