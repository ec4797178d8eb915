#pragma once

#include "desktop/face.hpp"

#include <fontconfig/fontconfig.h>

#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace limner {

/// Finds and opens faces: first those that a Font names, and then the system's fallbacks, through fontconfig.
class FontLibrary {
public:
    using FaceId = std::uint16_t;
    using FontSet = Owned<FcFontSet, FcFontSetDestroy>;

    /// The faces to try for one Font, best first.
    struct Stack {
        Font font;
        std::vector<FaceId> named; ///< Empty only on a system with no fonts.
        FontSet fallbacks;
        std::map<std::pair<char32_t, bool>, FaceId> chosen; ///< What faceFor() has found among the fallbacks.
    };

    FontLibrary();

    /// Reports a font that is missing or damaged, and goes on without it.
    Stack& stackFor(const Font& font);
    /// The first face that has the character, preferring a colour face for an emoji. If none has it, the first face.
    FaceId faceFor(Stack& stack, char32_t character, bool emoji);
    const Face& face(FaceId id) const { return faces_[id]; }

private:
    /// All the system's fonts, the best match first.
    FontSet rankedFor(const std::string& family, const Font& font) const;
    std::optional<FaceId> openFile(const std::string& path, const Font& font);
    /// Opens the font that `limner export` bundles for systems without fonts.
    std::optional<FaceId> openBundledFont(const Font& font);
    std::optional<FaceId> openFamily(const std::string& family, const Font& font);
    std::optional<FaceId> openFirst(const FontSet& ranked, const Font& font,
                                    const std::function<bool(const FcPattern*)>& accepts);
    FaceId open(const FaceName& name);

    Owned<FcConfig, FcConfigDestroy> config_;
    Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
    std::vector<Face> faces_;
    std::map<std::tuple<const char*, bool, bool>, Stack> stacks_; // a Font's family list is interned
};

} // namespace limner
