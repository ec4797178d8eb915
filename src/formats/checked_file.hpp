#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The container that saves and replays share: a magic string, a version, the body, and a trailer with a checksum that
// detects a truncated or damaged file.
namespace limner {

struct FileFormat {
    std::string_view magic;
    std::uint32_t version;
    std::string_view noun;

    std::string header() const;
};

/// FNV-1a, of the bytes so far.
struct Checksum {
    std::uint32_t value = 0x811c9dc5;

    void add(std::string_view bytes);
    /// The trailer that ends a file of those bytes.
    std::string trailer() const;
};

struct CheckedFile {
    std::string_view body;
    std::string problem; ///< Why there is no body.
    bool newer = false;  ///< The file may be valid, but its format version is too new.
};

CheckedFile checkFile(std::string_view file, const FileFormat& format);

} // namespace limner
