#include "atlas_texels.hpp"

#include "live_files.hpp"
#include "strings.hpp"

namespace limner {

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

std::optional<PixelRect> AtlasTexels::bounds(const ImageSource& whole) {
    const Bitmap& bitmap = bitmapOf(whole);
    return bitmap.pixels.empty() && fileOf(whole).failed ? std::nullopt : std::optional(bitmap.bounds());
}

AtlasEntry AtlasTexels::texels(const ImageSource& whole, const PixelRect& part, const Variant& form) {
    if (form.plain()) {
        const Atlas::Key key{whole.id << 9, 0};
        const AtlasEntry* known = atlas_.find(key);
        AtlasEntry entry = known ? *known : atlas_.add(key, bitmapOf(whole));
        entry.rect = subRect(entry.rect, part);
        return entry;
    }

    // Each part is shrunk by itself, unlike a sheet's mipmap, so that its neighbours cannot bleed into it.
    std::uint64_t where = 0;
    for (const int number : {part.x, part.y, part.width, part.height}) where = where << 16 | number;
    const Atlas::Key key{whole.id << 9 | (form.turned ? 1 << 8 : 0) | form.halvingsAcross << 4 | form.halvingsDown,
                         where};
    if (const AtlasEntry* known = atlas_.find(key)) return *known;
    const auto halved = [](int size, int times) { return ((size - 1) >> times) + 1; };
    const Bitmap made = resampled(bitmapOf(whole), part, halved(part.width, form.halvingsAcross),
                                  halved(part.height, form.halvingsDown));
    return form.turned ? atlas_.add(key, transposed(made)) : atlas_.add(key, made);
}

} // namespace limner
