#pragma once

#include "bitmap.hpp"
#include "change_log.hpp"
#include "hash.hpp"
#include "media.hpp"
#include "texel_masks.hpp"

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace limner {

/// A picture whose pixels a browser withholds. Its place in the page is blank, and only a GL texture can be given it.
struct UnreadPicture {
    PixelRect rect;
    TextureUpload upload;
};

/// A texture. A renderer that keeps a copy uploads what has been `written` since it last looked.
struct AtlasPage {
    /// Spare texels round the rows, so that SIMD code may read past any edge.
    static constexpr int margin = 16;

    int width = 0;
    int height = 0;
    ChangeLog written;
    std::vector<Pixel> storage; ///< As many rows as are in use, and one more.
    TexelMasks masks{width};
    std::vector<UnreadPicture> unread{};

    int stride() const { return width + margin; }
    const Pixel* texel(int x, int y) const { return storage.data() + offset(x, y); }
    std::size_t offset(int x, int y) const { return margin + static_cast<std::size_t>(y) * stride() + x; }
};

/// A picture's position in the atlas and, for a glyph, its offset from the glyph's origin.
struct AtlasEntry {
    std::uint16_t page = 0;
    PixelRect rect;
    int left = 0;
    int top = 0;
    bool colored = false;
    bool alone = false; ///< It has a page of exactly its size to itself.
};

/// A shelf-packed texture atlas, filled as images and glyphs are first drawn. Entries are never evicted singly. When
/// the atlas grows well past the working set it is reset, and refills as things are drawn.
class Atlas {
public:
    /// Within the 2048 that every GL ES 3 device allows, but no power of two: at such a stride all of a sprite's rows
    /// would compete for one set of a processor's cache.
    static constexpr int pageSide = 2000;
    /// A quad holds its page's number in 16 bits. Each image with a side over half a page takes a page to itself.
    static constexpr std::size_t maxPages = 8192;

    struct Key {
        std::uint64_t id;
        std::uint64_t variant;
        friend bool operator==(const Key&, const Key&) = default;
    };

    /// Call between frames. Returns true if the atlas was reset, which invalidates every entry.
    bool resetIfNeeded();
    /// Forces the next resetIfNeeded() to reset.
    void expire() { expired_ = true; }
    const AtlasEntry* find(const Key& key) const;
    const AtlasEntry& add(const Key& key, const Bitmap& bitmap, AtlasEntry entry = {});
    const AtlasEntry& add(const Key& key, const GlyphPicture& glyph);
    /// Like add(), but with no key: the caller keeps the entry.
    AtlasEntry put(const Bitmap& bitmap, AtlasEntry entry = {});
    /// Writes a part of a picture again. The bitmap has the size that it had.
    void rewrite(const AtlasEntry& entry, const Bitmap& bitmap, const PixelRect& part);

    const std::vector<AtlasPage>& pages() const { return pages_; }
    /// Changes with each reset.
    std::uint64_t generation() const { return generation_; }

private:
    struct KeyHash {
        std::size_t operator()(const Key& key) const { return hashWith(key.id * goldenGamma, key.variant); }
    };
    /// A row of pictures of about one height.
    struct Shelf {
        std::uint16_t page;
        int top, height, used;
    };

    void place(AtlasEntry& entry);
    std::uint16_t addPage(int width, int height);

    std::vector<AtlasPage> pages_;
    std::vector<Shelf> shelves_; // of the one shared page that still takes pictures
    std::unordered_map<Key, AtlasEntry, KeyHash> entries_;
    std::uint64_t generation_ = 0;
    std::size_t texels_ = 0;
    std::size_t budget_ = 0; // 0 until a frame has shown how much is in use
    bool expired_ = false;
};

} // namespace limner
