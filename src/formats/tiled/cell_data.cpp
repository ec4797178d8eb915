#include "tiled/cell_data.hpp"

#include "decompress.hpp"
#include "strings.hpp"

#include <array>
#include <charconv>
#include <cstring>

namespace limner {
namespace {

/// Counts tile ids and passes them on in batches, so that a decoded layer is never held whole.
class Sink {
public:
    Sink(std::size_t count, const std::function<void(std::span<const TileId>)>& visit) : count_(count), visit_(visit) {}

    /// In bytes.
    std::size_t size() const { return count_ * sizeof(TileId); }

    /// The free part of the buffer. Call wrote() after filling some of it.
    std::span<char> room() { return std::span(reinterpret_cast<char*>(run_.data()), sizeof run_).subspan(bytes_); }
    void wrote(std::size_t bytes) {
        bytes_ += bytes;
        if (passed_ * sizeof(TileId) + bytes_ > size())
            throw Error("holds more than the " + std::to_string(count_) + " tiles of its stated size");
        if (bytes_ == sizeof run_) pass();
    }
    void write(std::string_view bytes) {
        while (!bytes.empty()) {
            const std::size_t part = bytes.copy(room().data(), room().size());
            bytes.remove_prefix(part);
            wrote(part);
        }
    }
    void add(std::string_view digits) {
        TileId id = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
        if (error != std::errc() || end != digits.data() + digits.size())
            throw Error("holds " + inQuotes(digits) + "; expected a tile's id");
        std::memcpy(room().data(), &id, sizeof id);
        wrote(sizeof id);
    }
    void finish() {
        pass();
        if (passed_ < count_)
            throw Error("holds " + std::to_string(passed_) + " tiles, but its stated size is " +
                        std::to_string(count_));
    }

private:
    void pass() {
        const std::size_t ids = std::exchange(bytes_, 0) / sizeof(TileId);
        passed_ += ids;
        visit_(std::span(run_).first(ids));
    }

    std::size_t count_;
    const std::function<void(std::span<const TileId>)>& visit_;
    std::array<TileId, 2048> run_{}; // little-endian, as the files and all our targets are
    std::size_t bytes_ = 0;
    std::size_t passed_ = 0;
};

std::string fromBase64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    for (const char c : text) {
        const std::size_t value = digits.find(c);
        if (value == std::string_view::npos) {
            if (c == '=' || trimmed({&c, 1}).empty()) continue;
            throw Error("holds " + inQuotes({&c, 1}) + ", which is not base64");
        }
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        held += 6;
        if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    return bytes;
}

} // namespace

void readCells(const Node& data, const Node& block, std::size_t count,
               const std::function<void(std::span<const TileId>)>& visit) {
    Sink sink(count, visit);
    const auto write = [&sink](std::string_view bytes) { sink.write(bytes); };
    const std::string_view encoding = data.string("encoding", "");
    const std::string_view compression = data.string("compression", "");
    if (encoding.empty()) {
        for (const Node& tile : block.children) sink.add(tile.string("gid", "0"));
    } else if (encoding == "csv") {
        for (std::string_view text = trimmed(block.text); !text.empty();) sink.add(trimmed(takeUntil(text, ",")));
    } else if (encoding != "base64") {
        throw Error("has the encoding " + inQuotes(encoding) + "; expected csv or base64");
    } else if (compression.empty()) {
        sink.write(fromBase64(block.text));
    } else if (compression == "zlib" || compression == "gzip") {
        decompressZlib(fromBase64(block.text), sink.size(), write);
    } else if (compression == "zstd") {
        decompressZstd(fromBase64(block.text), sink.size(), write);
    } else {
        throw Error("has the compression " + inQuotes(compression) + "; expected zlib, gzip or zstd");
    }
    sink.finish();
}

} // namespace limner
