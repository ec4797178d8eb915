#include "http/media_types.hpp"

#include "strings.hpp"

#include <array>

namespace limner::net {

std::string_view mediaType(const std::filesystem::path& file) {
    constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
        {".html", "text/html; charset=utf-8"},
        {".htm", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".csv", "text/csv; charset=utf-8"},
        {".md", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".ldtk", "application/json"},
        {".ldtkl", "application/json"},
        {".tiled-project", "application/json"},
        {".tmj", "application/json"},
        {".tj", "application/json"},
        {".tsj", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".xml", "application/xml"},
        {".tmx", "application/xml"},
        {".tx", "application/xml"},
        {".tsx", "application/xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".gif", "image/gif"},
        {".webp", "image/webp"},
        {".avif", "image/avif"},
        {".bmp", "image/bmp"},
        {".svg", "image/svg+xml"},
        {".ico", "image/vnd.microsoft.icon"},
        {".wav", "audio/wav"},
        {".ogg", "audio/ogg"},
        {".opus", "audio/ogg"},
        {".mp3", "audio/mpeg"},
        {".m4a", "audio/mp4"},
        {".flac", "audio/flac"},
        {".mp4", "video/mp4"},
        {".webm", "video/webm"},
        {".ttf", "font/ttf"},
        {".otf", "font/otf"},
        {".woff", "font/woff"},
        {".woff2", "font/woff2"},
    });
    const std::string extension = file.extension().string();
    for (const auto& [known, type] : types)
        if (equalsIgnoreCase(known, extension)) return type;
    return "application/octet-stream";
}

bool isCompressible(std::string_view type) {
    return type.starts_with("text/") || type.ends_with("json") || type.ends_with("xml") || type == "application/wasm" ||
           type == "audio/wav" || type == "image/bmp" || type == "font/ttf" || type == "font/otf";
}

} // namespace limner::net
