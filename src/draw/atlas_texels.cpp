#include "atlas_texels.hpp"

#include "live_files.hpp"
#include "strings.hpp"

#include <utility>

namespace limner {
namespace {

/// Each part is shrunk by itself, unlike a sheet's mipmap, so that its neighbours cannot bleed into it.
Bitmap variantOf(const Bitmap& whole, const PixelRect& part, const TexelSource::Variant& form) {
    const auto halved = [](int size, int times) { return ((size - 1) >> times) + 1; };
    Bitmap made =
        resampled(whole, part, halved(part.width, form.halvingsAcross), halved(part.height, form.halvingsDown));
    if (form.silhouette) made = silhouetteOf(std::move(made));
    if (form.outline > 0) made = outlineOf(made, form.outline);
    return form.turned ? transposed(made) : made;
}

} // namespace

AtlasTexels::File& AtlasTexels::fileOf(const ImageSource& whole) {
    if (const auto known = files_.find(whole.id); known != files_.end()) return *known->second;

    std::erase_if(files_, [](const auto& entry) { return entry.second->source.expired(); });
    const auto file = files_[whole.id] = std::make_shared<File>();
    file->source = whole.weak_from_this();
    if (filesAreLive()) {
        onFileChange(whole.path, file, [this, &changed = *file, path = whole.path, clear = whole.clear] {
            changed.bitmap = read(path, clear);
            changed.failed = false;
            atlas_.expire();
            return true;
        });
    }
    return *file;
}

const Bitmap& AtlasTexels::bitmapOf(const ImageSource& whole) {
    if (!whole.bitmap.pixels.empty()) return whole.bitmap;

    File& file = fileOf(whole);
    try {
        if (file.bitmap.pixels.empty() && !file.failed) file.bitmap = read(whole.path, whole.clear);
    } catch (const Error& error) {
        file.failed = true;
        reportFailedImage(whole.path, error.what());
    }
    return file.bitmap;
}

Bitmap AtlasTexels::read(const std::string& path, std::optional<Color> clear) {
    Bitmap bitmap = media_.loadImage(path);
    if (clear) applyColorKey(bitmap, *clear);
    return bitmap;
}

bool AtlasTexels::unload(std::string_view path) {
    return std::erase_if(files_, [&](const auto& entry) {
               const auto source = entry.second->source.lock();
               return source && source->path == path;
           }) > 0;
}

std::optional<PixelRect> AtlasTexels::bounds(const ImageSource& whole) {
    const Bitmap& bitmap = bitmapOf(whole);
    return bitmap.pixels.empty() && fileOf(whole).failed ? std::nullopt : std::optional(bitmap.bounds());
}

AtlasEntry AtlasTexels::texels(const ImageSource& whole, const PixelRect& part, const Variant& form) {
    if (!form.plain()) return entryFor(whole, part, form);
    AtlasEntry entry = entryFor(whole, {}, form);
    entry.rect = subRect(entry.rect, part);
    return entry;
}

const AtlasEntry& AtlasTexels::entryFor(const ImageSource& whole, const PixelRect& part, const Variant& form) {
    std::uint64_t where = 0;
    for (const int number : {part.x, part.y, part.width, part.height}) where = where << 16 | number;
    const Atlas::Key key{whole.id << 16 | form.bits(), where};
    if (const AtlasEntry* known = atlas_.find(key)) return *known;

    const Bitmap& bitmap = bitmapOf(whole);
    const AtlasEntry& entry = form.plain()
                                  ? atlas_.add(key, bitmap)
                                  : atlas_.add(key, variantOf(bitmap, part, form), {.rect = {}, .alone = form.alone});
    if (&bitmap == &whole.bitmap) {
        Copies& copies =
            copies_.try_emplace(whole.id, Copies{whole.weak_from_this(), whole.changes.count()}).first->second;
        copies.all.push_back({part, form, entry});
    }
    return entry;
}

void AtlasTexels::refresh(const ImageSource& whole, Copies& copies) {
    for (const auto& copy : copies.all) {
        bool isStale = false;
        whole.changes.forEachSince(copies.changesSeen, [&](const PixelRect& changed) {
            if (copy.form.plain()) atlas_.rewrite(copy.entry, whole.bitmap, changed);
            isStale = isStale || !intersectionOf(copy.part, changed).empty();
        });
        if (!isStale) continue;
        const Bitmap made = variantOf(whole.bitmap, copy.part, copy.form);
        atlas_.rewrite(copy.entry, made, made.bounds());
    }
    copies.changesSeen = whole.changes.count();
}

void AtlasTexels::refresh(const ImageSource& whole) {
    if (const auto known = copies_.find(whole.id); known != copies_.end()) refresh(whole, known->second);
}

void AtlasTexels::refresh() {
    if (const std::uint64_t changes = imageChanges(); std::exchange(changesSeen_, changes) == changes) return;
    for (auto& [id, copies] : copies_)
        if (const auto whole = copies.source.lock()) refresh(*whole, copies);
}

} // namespace limner
