#include "decompress.hpp"

#include "strings.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

namespace limner {

void decompressZlib(std::string_view bytes, std::size_t /*most*/, const WriteBytes& write) {
    std::array<char, 8192> room{};
    z_stream stream{};
    constexpr int zlibOrGzip = 32;
    inflateInit2(&stream, MAX_WBITS + zlibOrGzip);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(room.data());
        stream.avail_out = static_cast<uInt>(room.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw Error(std::string("holds compressed data that is ") + (stream.msg ? "damaged: " : "cut short") +
                        (stream.msg ? stream.msg : ""));
        write({room.data(), room.size() - stream.avail_out});
    }
}

void decompressZstd(std::string_view bytes, std::size_t /*most*/, const WriteBytes& write) {
    std::array<char, 8192> room{};
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (std::size_t due = 1; due != 0;) {
        ZSTD_outBuffer out{room.data(), room.size(), 0};
        due = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(due))
            throw Error(std::string("holds compressed data that is damaged: ") + ZSTD_getErrorName(due));
        if (due != 0 && in.pos == in.size && out.pos < out.size) throw Error("holds compressed data that is cut short");
        write({room.data(), out.pos});
    }
}

} // namespace limner
