#pragma once

#include <limner/tile.hpp>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <string>
#include <vector>

namespace limner {

inline std::string csvOf(const std::vector<TileId>& gids) {
    std::string text;
    for (const TileId gid : gids) text.append(text.empty() ? "" : ",").append(std::to_string(gid));
    return text;
}

/// `compression` is one of Tiled's names, or empty.
inline std::string base64Of(const std::vector<TileId>& gids, const std::string& compression) {
    const std::string raw(reinterpret_cast<const char*>(gids.data()), gids.size() * sizeof(TileId));
    std::string bytes = raw;
    if (!compression.empty()) bytes.resize(raw.size() + 100);
    if (compression == "zstd") {
        bytes.resize(ZSTD_compress(bytes.data(), bytes.size(), raw.data(), raw.size(), 1));
    } else if (!compression.empty()) {
        z_stream stream{};
        deflateInit2(&stream, 6, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        stream.next_in = reinterpret_cast<const Bytef*>(raw.data());
        stream.avail_in = raw.size();
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
        stream.avail_out = bytes.size();
        deflate(&stream, Z_FINISH);
        bytes.resize(stream.total_out);
        deflateEnd(&stream);
    }
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair =
            static_cast<std::uint8_t>(bytes[bit / 8]) << 8 | static_cast<std::uint8_t>(bytes[bit / 8 + 1]);
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

} // namespace limner
