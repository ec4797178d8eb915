#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What saves and replays have in common: a name for the format, its version, a body, and a seal that tells a whole file
// from one that is cut short or damaged.
namespace limner {

struct SealedFormat {
    std::string_view magic;
    std::uint32_t version;
    std::string_view noun;

    std::string head() const;
};

/// FNV-1a, of the bytes so far.
struct Checksum {
    std::uint32_t value = 0x811c9dc5;

    void add(std::string_view bytes);
    /// What follows those bytes to end a file.
    std::string seal() const;
};

struct Unsealed {
    std::string_view body;
    std::string problem; ///< Why there is no body.
    bool newer = false;  ///< The file may be sound, and only its format too new.
};

Unsealed unseal(std::string_view file, const SealedFormat& format);

} // namespace limner
