#include "desktop/font_library.hpp"

#include "files.hpp"
#include "font_families.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <array>

namespace limner {
namespace {

/// Family names that denote a class of font, for which any match from the system is acceptable.
bool isGeneric(std::string_view family) {
    return isOneOf(family,
                   std::array{"sans-serif", "serif", "monospace", "cursive", "fantasy", "system-ui", "Arial",
                              "Helvetica", "Verdana", "Georgia", "Times", "Times New Roman", "Courier", "Courier New"});
}

const FcChar8* fcText(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.c_str());
}

bool hasFamily(const FcPattern* font, const std::string& family) {
    FcChar8* name = nullptr;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; ++i)
        if (FcStrCmpIgnoreCase(name, fcText(family)) == 0) return true;
    return false;
}

} // namespace

FontLibrary::FontLibrary() : config_(FcInitLoadConfigAndFonts()) {
    FT_Library library = nullptr;
    FT_Init_FreeType(&library); // if it fails, so does every face, and that is reported
    library_.reset(library);
}

FontLibrary::FontSet FontLibrary::rankedFor(const std::string& family, const Font& font) const {
    const Owned<FcPattern, FcPatternDestroy> pattern(FcPatternCreate());
    FcPatternAddString(pattern.get(), FC_FAMILY, fcText(family));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT, font.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern.get(), FC_SLANT, font.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddBool(pattern.get(), FC_SCALABLE, FcTrue);
    FcConfigSubstitute(config_.get(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    return FontSet(FcFontSort(config_.get(), pattern.get(), FcFalse, nullptr, &result));
}

FontLibrary::Stack& FontLibrary::stackFor(const Font& font) {
    const auto [found, isNew] = stacks_.try_emplace({font.families().data(), font.bold, font.italic});
    Stack& stack = found->second;
    if (!isNew) return stack;

    stack.font = font;
    bool namesFile = false;
    for (std::string_view list = font.families(); !list.empty();) {
        const std::string family(takeFamily(list));
        namesFile = namesFile || isFontFile(family);
        if (const auto id = isFontFile(family) ? openFile(family, font) : openFamily(family, font))
            stack.named.push_back(*id);
    }
    if (!stack.named.empty()) return stack;

    if (const auto id = openFamily("sans-serif", font)) stack.named.push_back(*id);
    if (const auto id = stack.named.empty() ? openBundledFont(font) : std::nullopt) stack.named.push_back(*id);
    if (stack.named.empty())
        report("no font is installed, so text is not drawn. Install one, or name a font file");
    else if (!namesFile && !isGeneric(font.families()))
        report("the font " + inQuotes(font.families()) + " is not installed. Using sans-serif");
    return stack;
}

FontLibrary::FaceId FontLibrary::faceFor(Stack& stack, char32_t character, bool emoji) {
    const auto named =
        std::find_if(stack.named.begin(), stack.named.end(), [&](FaceId id) { return faces_[id].has(character); });
    if (named != stack.named.end() && !emoji) return *named;

    const auto [chosen, isNew] =
        stack.chosen.try_emplace({character, emoji}, named != stack.named.end() ? *named : stack.named.front());
    if (!isNew) return chosen->second;
    if (!stack.fallbacks) stack.fallbacks = rankedFor("sans-serif", stack.font);

    const auto firstWith = [&](bool inColor) {
        return openFirst(stack.fallbacks, stack.font, [&](const FcPattern* candidate) {
            FcCharSet* characters = nullptr;
            FcBool colored = FcFalse;
            FcPatternGetBool(candidate, FC_COLOR, 0, &colored);
            FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters);
            return (colored || !inColor) && FcCharSetHasChar(characters, character);
        });
    };
    std::optional<FaceId> id = emoji ? firstWith(true) : std::nullopt;
    if (!id && named == stack.named.end()) id = firstWith(false);
    return chosen->second = id.value_or(chosen->second);
}

std::optional<FontLibrary::FaceId> FontLibrary::openFile(const std::string& path, const Font& font) try {
    return open({locateFile(path), 0, font.bold, font.italic});
} catch (const Error& error) {
    report("cannot load the font " + inQuotes(path) + ": " + error.what() + ". Using another");
    return std::nullopt;
}

std::optional<FontLibrary::FaceId> FontLibrary::openBundledFont(const Font& font) try {
    return open({locateFile("lib/spare.ttf"), 0, font.bold, font.italic});
} catch (const Error&) {
    return std::nullopt;
}

std::optional<FontLibrary::FaceId> FontLibrary::openFamily(const std::string& family, const Font& font) {
    const bool any = isGeneric(family);
    return openFirst(rankedFor(family, font), font,
                     [&](const FcPattern* each) { return any || hasFamily(each, family); });
}

std::optional<FontLibrary::FaceId> FontLibrary::openFirst(const FontSet& ranked, const Font& font,
                                                          const std::function<bool(const FcPattern*)>& accepts) {
    for (int i = 0; ranked && i < ranked->nfont; ++i) {
        const FcPattern* candidate = ranked->fonts[i];
        FcChar8* path = nullptr;
        int index = 0;
        if (!accepts(candidate) || FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch) continue;
        FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
        try {
            return open({reinterpret_cast<const char*>(path), index, font.bold, font.italic});
        } catch (const Error&) {
            continue; // a Type 1 or bitmap font, most likely, which the game did not ask for
        }
    }
    return std::nullopt;
}

FontLibrary::FaceId FontLibrary::open(const FaceName& name) {
    auto found = std::find_if(faces_.begin(), faces_.end(), [&](const Face& face) { return face.name() == name; });
    if (found == faces_.end()) found = faces_.emplace(found, library_.get(), name);
    return static_cast<FaceId>(found - faces_.begin());
}

} // namespace limner
