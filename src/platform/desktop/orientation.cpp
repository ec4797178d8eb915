#include "desktop/orientation.hpp"

#include <algorithm>

namespace limner {
namespace {

using namespace std::string_view_literals;

/// The part of these bytes that `data` has.
std::string_view bytesWithin(std::string_view data, std::size_t offset, std::size_t size) {
    return data.substr(std::min(offset, data.size()), size);
}

/// An unsigned number, or 0 if it is past the end.
std::size_t numberWithin(std::string_view data, std::size_t offset, std::size_t size, bool bigEndian = true) {
    const std::string_view bytes = bytesWithin(data, offset, size);
    if (bytes.size() < size) return 0;
    std::size_t number = 0;
    for (std::size_t i = 0; i < size; ++i)
        number = number << 8 | static_cast<std::uint8_t>(bytes[bigEndian ? i : size - 1 - i]);
    return number;
}

std::string_view exifOfJpeg(std::string_view file) {
    constexpr std::size_t app1 = 0xffe1;
    constexpr std::size_t startOfScan = 0xffda;
    constexpr std::string_view signature = "Exif\0\0"sv;
    for (std::size_t at = 2; at < file.size(); at += 2 + numberWithin(file, at + 2, 2)) {
        const std::size_t marker = numberWithin(file, at, 2);
        if (marker < 0xff00 || marker == startOfScan) break;
        const std::string_view segment = bytesWithin(file, at + 4, numberWithin(file, at + 2, 2));
        if (marker == app1 && segment.starts_with(signature)) return segment.substr(signature.size());
    }
    return {};
}

std::string_view exifOfPng(std::string_view file) {
    for (std::size_t at = 8; at < file.size(); at += 12 + numberWithin(file, at, 4)) {
        const std::string_view type = bytesWithin(file, at + 4, 4);
        if (type == "IDAT") break;
        if (type == "eXIf") return bytesWithin(file, at + 8, numberWithin(file, at, 4));
    }
    return {};
}

/// From 1, which is upright, to 8. EXIF data is a TIFF header and its directories.
std::size_t orientationIn(std::string_view exif) {
    constexpr std::size_t orientationTag = 0x0112;
    const auto number = [&](std::size_t at, std::size_t size) {
        return numberWithin(exif, at, size, exif.starts_with("MM"));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + 12 * i;
        if (number(entry, 2) == orientationTag) return number(entry + 8, 2);
    }
    return 1;
}

} // namespace

Bitmap upright(Bitmap bitmap, std::string_view head) {
    const std::string_view exif = head.starts_with("\xff\xd8")  ? exifOfJpeg(head)
                                  : head.starts_with("\x89PNG") ? exifOfPng(head)
                                                                : std::string_view();
    const std::size_t orientation = orientationIn(exif);
    if (orientation < 2 || orientation > 8) return bitmap;

    if (orientation > 4) bitmap = transposed(bitmap);
    // What is left, in each four, is: nothing, a mirror, a half turn, and both.
    const std::size_t rest = (orientation - 1) % 4;
    if (rest >= 2) std::ranges::reverse(bitmap.pixels);
    if (rest % 2 == 1)
        for (int y = 0; y < bitmap.height; ++y) std::reverse(bitmap.row(y), bitmap.row(y) + bitmap.width);
    return bitmap;
}

} // namespace limner
