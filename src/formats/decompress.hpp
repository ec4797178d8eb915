#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace limner {

using WriteBytes = std::function<void(std::string_view)>;

/// Each hands on what it unpacks, in parts, and may stop once that is over `most` bytes. It throws an Error that
/// starts "holds compressed data that is". The first takes gzip as well.
void decompressZlib(std::string_view bytes, std::size_t most, const WriteBytes& write);
void decompressZstd(std::string_view bytes, std::size_t most, const WriteBytes& write);

} // namespace limner
