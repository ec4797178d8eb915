#include "embedding.hpp"

#include "escapes.hpp"
#include "http/site.hpp"

#include <openssl/evp.h>
#include <zlib.h>

#include <new>

namespace limner::exporting {
namespace {

const unsigned char* asBytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, asBytes(bytes), bytes.size(), 9) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

std::string base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0'); // with room for the zero that OpenSSL adds
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), asBytes(bytes), static_cast<int>(bytes.size()));
    text.pop_back();
    return text;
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

std::string fileBlock(const std::string& path, std::string_view bytes) {
    const std::string packed = deflated(bytes);
    const bool isWorthIt = packed.size() < bytes.size() - bytes.size() / 32; // inflating takes the player's time
    return R"(<script type="application/octet-stream" data-limner-file=")" + percentEncoded(path) + R"(" data-type=")" +
           std::string(net::mediaType(path)) + (isWorthIt ? "\" data-deflated>" : "\">") +
           base64(isWorthIt ? std::string_view(packed) : bytes) + "</script>";
}

} // namespace limner::exporting
