#include "atlas.hpp"

#include <algorithm>
#include <utility>

#include <limner/report.hpp>

namespace limner {

bool Atlas::resetIfNeeded() {
    constexpr std::size_t leastBudget = std::size_t{4} * pageSide * pageSide;
    if (budget_ == 0) budget_ = std::max(leastBudget, 2 * texels_);
    if (!std::exchange(expired_, false) && texels_ <= budget_) return false;
    pages_.clear();
    shelves_.clear();
    entries_.clear();
    texels_ = budget_ = 0;
    ++generation_;
    return true;
}

const AtlasEntry* Atlas::find(const Key& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : &found->second;
}

const AtlasEntry& Atlas::add(const Key& key, const Bitmap& bitmap, AtlasEntry entry) {
    return entries_[key] = put(bitmap, entry);
}

const AtlasEntry& Atlas::add(const Key& key, const GlyphPicture& glyph) {
    const AtlasEntry& entry =
        add(key, glyph.bitmap, {.rect = {}, .left = glyph.left, .top = glyph.top, .colored = glyph.colored});
    if (glyph.upload && !entry.rect.empty()) pages_[entry.page].unread.push_back({entry.rect, glyph.upload});
    return entry;
}

AtlasEntry Atlas::put(const Bitmap& bitmap, AtlasEntry entry) {
    constexpr std::size_t entryCost = 32; // in texels, so that tiny pictures cannot pile up unnoticed
    if (pages_.size() >= maxPages) {
        report("an image was not drawn: the images in view need more than the limit of 8192 textures");
        expire();
        entry.rect = {};
        return entry;
    }
    entry.rect = bitmap.bounds();
    texels_ += bitmap.pixels.size() + entryCost;
    if (!entry.rect.empty()) {
        place(entry);
        const PixelRect& to = entry.rect;
        AtlasPage& page = pages_[entry.page];
        page.storage.resize(std::max(page.storage.size(), page.offset(0, to.y + to.height + 1)));
        rewrite(entry, bitmap, bitmap.bounds());
    }
    return entry;
}

void Atlas::rewrite(const AtlasEntry& entry, const Bitmap& bitmap, const PixelRect& part) {
    const PixelRect to = subRect(entry.rect, part);
    if (to.empty()) return;
    AtlasPage& page = pages_[entry.page];
    for (int y = 0; y < to.height; ++y)
        std::copy_n(bitmap.row(part.y + y) + part.x, to.width, &page.storage[page.offset(to.x, to.y + y)]);
    page.masks.update(to, page.texel(to.x, to.y), page.stride());
    page.written.add(to);
}

void Atlas::place(AtlasEntry& entry) {
    PixelRect& rect = entry.rect;
    if (entry.alone || std::max(rect.width, rect.height) > pageSide / 2) {
        entry.page = addPage(rect.width, rect.height);
        return;
    }

    auto shelf = std::find_if(shelves_.begin(), shelves_.end(), [&](const Shelf& s) {
        return rect.height <= s.height && s.height <= rect.height * 3 / 2 + 4 && s.used + rect.width <= pageSide;
    });
    if (shelf == shelves_.end()) {
        const int height = (rect.height + 3) / 4 * 4;
        const int top = shelves_.empty() ? pageSide : shelves_.back().top + shelves_.back().height;
        if (top + height > pageSide)
            shelves_.assign(1, {addPage(pageSide, pageSide), 0, height, 0});
        else
            shelves_.push_back({shelves_.back().page, top, height, 0});
        shelf = shelves_.end() - 1;
    }
    entry.page = shelf->page;
    rect.x = shelf->used;
    rect.y = shelf->top;
    shelf->used += rect.width;
}

std::uint16_t Atlas::addPage(int width, int height) {
    pages_.push_back({width, height, {}, {}});
    return static_cast<std::uint16_t>(pages_.size() - 1);
}

} // namespace limner
