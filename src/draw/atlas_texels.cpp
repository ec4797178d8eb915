#include "atlas_texels.hpp"

#include "words.hpp"

namespace limner {

const Bitmap& AtlasTexels::bitmapOf(const ImageSource& whole) {
    if (!whole.bitmap.pixels.empty()) return whole.bitmap;
    const auto [file, isNew] = files_.try_emplace(whole.id);
    try {
        if (isNew) file->second = media_.loadImage(whole.path);
        if (isNew && whole.clear) makeClear(file->second, *whole.clear);
    } catch (const Error& error) {
        reportFailedImage(whole.path, error.what());
    }
    return file->second;
}

std::optional<PixelRect> AtlasTexels::bounds(const ImageSource& whole) {
    const Bitmap& bitmap = bitmapOf(whole);
    return bitmap.pixels.empty() ? std::nullopt : std::optional(bitmap.bounds());
}

AtlasEntry AtlasTexels::texels(const ImageSource& whole, const PixelRect& part, const Form& form) {
    if (form.plain()) {
        const Atlas::Key key{whole.id << 9, 0};
        const AtlasEntry* known = atlas_.find(key);
        AtlasEntry entry = known ? *known : atlas_.add(key, bitmapOf(whole));
        entry.rect = within(entry.rect, part);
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
