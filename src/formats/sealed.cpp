#include "sealed.hpp"

#include "wire.hpp"
#include "words.hpp"

namespace limner {
namespace {

constexpr std::string_view endMark = "DONE";
constexpr std::size_t sealSize = 4 + endMark.size();

} // namespace

std::string SealedFormat::head() const {
    std::string bytes(magic);
    Writer(bytes).whole(version);
    return bytes;
}

void Checksum::add(std::string_view bytes) {
    for (const unsigned char byte : bytes) value = (value ^ byte) * 0x01000193;
}

std::string Checksum::seal() const {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes += endMark;
}

Unsealed unseal(std::string_view file, const SealedFormat& format) {
    if (file.empty()) return {{}, "it is empty"};
    if (!format.magic.starts_with(file.substr(0, format.magic.size())))
        return {{}, "it is not a Limner " + std::string(format.noun)};

    Reader reader(file.substr(std::min(file.size(), format.magic.size())));
    std::uint32_t version = 0;
    reader.whole(version);
    if (version > format.version) {
        return {{},
                "it is in format version " + integerText(version) + ", from a newer Limner; this one reads version " +
                    integerText(format.version),
                true};
    }
    if (reader.left() < sealSize || !file.ends_with(endMark)) return {{}, "it is truncated: its end is missing"};

    const std::size_t sealAt = file.size() - sealSize;
    Checksum checksum;
    checksum.add(file.substr(0, sealAt));
    if (version == 0 || file.substr(sealAt) != checksum.seal()) return {{}, "it is damaged: its checksum is wrong"};
    return {file.substr(file.size() - reader.left(), reader.left() - sealSize), {}};
}

} // namespace limner
