#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace limner {

using WriteBytes = std::function<void(std::string_view)>;

/// Each passes the decompressed bytes to `write` in parts, and may stop after more than `most` bytes. On failure it
/// throws an Error that starts "holds compressed data that is". decompressZlib() also reads gzip.
void decompressZlib(std::string_view bytes, std::size_t most, const WriteBytes& write);
void decompressZstd(std::string_view bytes, std::size_t most, const WriteBytes& write);

} // namespace limner
