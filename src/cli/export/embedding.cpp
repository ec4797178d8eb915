#include "embedding.hpp"

#include "escapes.hpp"
#include "http/media_types.hpp"

#include <openssl/evp.h>
#include <zlib.h>

#include <fstream>
#include <memory>
#include <new>

namespace limner::exporting {
namespace {

using ChunkSink = std::function<void(std::string_view)>;

const unsigned char* asBytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

/// Encodes a stream of bytes as base64.
class Base64Writer {
public:
    explicit Base64Writer(std::ostream& out) : out_(out) {}

    void add(std::string_view bytes) {
        pending_ += bytes;
        write(pending_.size() / 3 * 3);
    }
    void finish() { write(pending_.size()); }

private:
    void write(std::size_t count) {
        text_.resize(count / 3 * 4 + 5); // with room for padding, and the zero that OpenSSL adds
        const int length =
            EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text_.data()), asBytes(pending_), static_cast<int>(count));
        out_.write(text_.data(), length);
        pending_.erase(0, count);
    }

    std::ostream& out_;
    std::string pending_, text_;
};

/// Compresses a stream of bytes in zlib's format.
class Deflater {
public:
    explicit Deflater(ChunkSink sink) : sink_(std::move(sink)) {
        if (deflateInit(&stream_, Z_BEST_COMPRESSION) != Z_OK) throw std::bad_alloc();
    }
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;
    ~Deflater() { deflateEnd(&stream_); }

    void add(std::string_view bytes, int flush = Z_NO_FLUSH) {
        stream_.next_in = const_cast<Bytef*>(asBytes(bytes));
        stream_.avail_in = bytes.size();
        do {
            stream_.next_out = reinterpret_cast<Bytef*>(part_.data());
            stream_.avail_out = part_.size();
            deflate(&stream_, flush);
            sink_({part_.data(), part_.size() - stream_.avail_out});
        } while (stream_.avail_out == 0);
    }
    void finish() { add({}, Z_FINISH); }

private:
    ChunkSink sink_;
    z_stream stream_{};
    std::string part_ = std::string(64 << 10, '\0');
};

/// Inflating costs the player time, so compression must save at least 1/32 of the size.
bool isWorthDeflating(std::string_view sample) {
    std::size_t size = 0;
    Deflater([&](std::string_view part) { size += part.size(); }).add(sample, Z_FINISH);
    return size < sample.size() - sample.size() / 32;
}

/// Returns all of a small file, or a megabyte of evenly spaced pieces of a large one.
std::string sampleOf(const fs::path& file) {
    constexpr std::size_t pieces = 16;
    constexpr std::size_t length = 64 << 10;
    const std::uint64_t size = os::stampOf(file).size;
    if (size <= pieces * length) return fileBytes(file);
    std::string sample(pieces * length, '\0');
    std::ifstream stream(file, std::ios::binary);
    for (std::size_t i = 0; i < pieces; ++i)
        stream.seekg(static_cast<std::streamoff>(size / pieces * i)).read(&sample[i * length], length);
    return sample;
}

void writeBlock(std::ostream& page, const std::string& path, bool deflates,
                const std::function<void(const ChunkSink&)>& read) {
    page << R"(<script type="application/octet-stream" data-limner-file=")" << percentEncoded(path)
         << R"(" data-type=")" << net::mediaType(path) << (deflates ? "\" data-deflated>" : "\">");
    Base64Writer text(page);
    const ChunkSink encode = [&](std::string_view part) { text.add(part); };
    if (deflates) {
        Deflater deflater(encode);
        read([&](std::string_view part) { deflater.add(part); });
        deflater.finish();
    } else {
        read(encode);
    }
    text.finish();
    page << "</script>";
}

} // namespace

std::string htmlText(std::string_view text) {
    std::string html;
    for (const char c : text) {
        if (std::string_view("&<>\"\r").find(c) == std::string_view::npos)
            html += c;
        else
            html += "&#" + std::to_string(c) + ';';
    }
    return html;
}

std::string scriptLiteral(std::string_view text) {
    std::string literal = "'";
    for (const unsigned char c : text) {
        if (c < ' ' || c == '<' || c == '\'' || c == '\\')
            literal += "\\x" + hexOf(c);
        else
            literal += static_cast<char>(c);
    }
    return literal + '\'';
}

std::string htmlComment(std::string_view text) {
    std::string html = "<!--\n";
    for (const char c : text) {
        if (c == '>' && (html.ends_with("--") || html.ends_with("--!"))) html += ' ';
        html += c;
    }
    return html + "-->\n";
}

void embedBytes(std::ostream& page, const std::string& path, std::string_view bytes) {
    writeBlock(page, path, isWorthDeflating(bytes.substr(0, 1 << 20)), [&](const ChunkSink& sink) {
        for (std::size_t at = 0; at < bytes.size(); at += 1 << 20) sink(bytes.substr(at, 1 << 20));
    });
}

void embedFile(std::ostream& page, const std::string& path, const fs::path& file) {
    writeBlock(page, path, isWorthDeflating(sampleOf(file)), [&](const ChunkSink& sink) { readInChunks(file, sink); });
}

} // namespace limner::exporting
