#pragma once

#include "draw_list.hpp"
#include "texel_source.hpp"

#include <map>

namespace limner::script {

/// The images that the browser holds. Each is a page of its own, upright and turned, so that a quad names the picture
/// for Canvas 2D to draw. Pixels are read only for a batch, and a page may not be allowed to read them at all.
class PageImages final : public TexelSource {
public:
    std::optional<PixelRect> bounds(const ImageSource& whole) override;
    AtlasEntry texels(const ImageSource& whole, const PixelRect& part, const Variant& form) override;

    static bool isTurned(int page) { return page % 2 == 1; }
    /// The number by which js/limn/canvas2d.ts knows it.
    static int pictureOf(int page) { return page / 2; }
    /// Whether Canvas 2D cannot draw it: it was made of pixels, or has a colour that stands for none.
    bool isCoreOnly(int page) const { return pages_[page].isCoreOnly; }
    /// Where a page is in the atlas. Null if it cannot be there.
    const AtlasEntry* place(int page, Atlas& atlas) {
        Page& known = pages_[page];
        if (!known.read) [[unlikely]]
            read(page, atlas);
        if (known.isCoreOnly) refresh(page, atlas);
        return known.entry.rect.empty() ? nullptr : &known.entry;
    }
    /// Call when the atlas has started again.
    void forgetPlaces();

private:
    struct Page {
        std::weak_ptr<const ImageSource> whole; // once that has ended, the page is used again
        bool isCoreOnly = false;
        bool read = false;
        AtlasEntry entry{};
        std::uint64_t changesSeen = 0;
    };

    int pageOf(const ImageSource& whole);
    void read(int page, Atlas& atlas);
    /// Copies the pixels again if they have been set since.
    void refresh(int page, Atlas& atlas);

    std::vector<Page> pages_;
    std::map<std::uint64_t, int> firstPages_; // by the source's id
};

PageImages& pageImages();

} // namespace limner::script
