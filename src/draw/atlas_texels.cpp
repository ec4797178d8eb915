#include "atlas_texels.hpp"

#include "live_files.hpp"
#include "strings.hpp"

namespace limner {

const Bitmap& AtlasTexels::bitmapOf(const ImageSource& whole) {
    if (!whole.bitmap.pixels.empty()) return whole.bitmap;
    std::shared_ptr<Bitmap>& file = files_[whole.id];
    if (file) return *file;

    file = std::make_shared<Bitmap>();
    if (filesAreLive()) {
        onFileChange(whole.path, file, [this, &bitmap = *file, path = whole.path, clear = whole.clear] {
            bitmap = read(path, clear);
            atlas_.expire();
            return true;
        });
    }
    try {
        *file = read(whole.path, whole.clear);
    } catch (const Error& error) {
        reportFailedImage(whole.path, error.what());
    }
    return *file;
}

Bitmap AtlasTexels::read(const std::string& path, std::optional<Color> clear) {
    Bitmap bitmap = media_.loadImage(path);
    if (clear) applyColorKey(bitmap, *clear);
    return bitmap;
}

std::optional<PixelRect> AtlasTexels::bounds(const ImageSource& whole) {
    const Bitmap& bitmap = bitmapOf(whole);
    return bitmap.pixels.empty() ? std::nullopt : std::optional(bitmap.bounds());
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
