#include "checked_file.hpp"

#include "strings.hpp"
#include "wire.hpp"

namespace limner {
namespace {

constexpr std::string_view endMark = "DONE";
constexpr std::size_t trailerSize = 4 + endMark.size();

} // namespace

std::string FileFormat::header() const {
    std::string bytes(magic);
    Writer(bytes).varint(version);
    return bytes;
}

void Checksum::add(std::string_view bytes) {
    for (const unsigned char byte : bytes) value = (value ^ byte) * 0x01000193;
}

std::string Checksum::trailer() const {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes += endMark;
}

CheckedFile checkFile(std::string_view file, const FileFormat& format) {
    if (file.empty()) return {{}, "it is empty"};
    if (!format.magic.starts_with(file.substr(0, format.magic.size())))
        return {{}, "it is not a Limner " + std::string(format.noun)};

    Reader reader(file.substr(std::min(file.size(), format.magic.size())));
    std::uint32_t version = 0;
    reader.varint(version);
    if (version > format.version) {
        return {{},
                "it is in format version " + std::to_string(version) +
                    ", from a newer Limner; this one reads version " + std::to_string(format.version),
                true};
    }
    if (reader.left() < trailerSize || !file.ends_with(endMark)) return {{}, "it is truncated: its end is missing"};

    const std::size_t trailerAt = file.size() - trailerSize;
    Checksum checksum;
    checksum.add(file.substr(0, trailerAt));
    if (version == 0 || file.substr(trailerAt) != checksum.trailer())
        return {{}, "it is damaged: its checksum is wrong"};
    return {file.substr(file.size() - reader.left(), reader.left() - trailerSize), {}};
}

} // namespace limner
