#include "http/site.hpp"

#include "escapes.hpp"
#include "http/url.hpp"
#include "words.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>

namespace limner::net {

namespace fs = std::filesystem;

std::string_view mediaType(const fs::path& file) {
    constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
        {".html", "text/html; charset=utf-8"},
        {".htm", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".md", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".tmj", "application/json"},
        {".tsj", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".xml", "application/xml"},
        {".tmx", "application/xml"},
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
        if (sameWord(known, extension)) return type;
    return "application/octet-stream";
}

namespace {

/// ".." is such a name too.
bool hasDotName(const fs::path& relative) {
    return std::any_of(relative.begin(), relative.end(), [](const fs::path& name) { return name.native()[0] == '.'; });
}

/// Where `relative` really is, after its links. Empty if that is nowhere, outside the folder, or hidden.
fs::path resolved(const fs::path& folder, const fs::path& relative) {
    std::error_code failure;
    const fs::path root = fs::canonical(folder, failure); // afresh, since a build may replace the folder
    if (failure) return {};
    const fs::path real = fs::canonical(root / relative, failure);
    return failure || (real != root && hasDotName(real.lexically_relative(root))) ? fs::path() : real;
}

Answer notFound() {
    return Answer::saying(404, "There is no such file in the served folder.");
}

std::optional<std::uint64_t> wholeNumber(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

struct ByteSpan {
    std::uint64_t begin, end;
};

/// The one span that a Range header asks for. A server may ignore any other kind, and send the whole file.
std::optional<ByteSpan> spanOf(std::string_view range, std::uint64_t size) {
    if (takeUntil(range, "=") != "bytes" || range.find('-') == std::string_view::npos) return std::nullopt;
    const std::string_view before = takeUntil(range, "-");
    const auto first = wholeNumber(before);
    const auto last = wholeNumber(range);
    if (before.empty() && last) return ByteSpan{size - std::min(*last, size), size};
    if (first && range.empty()) return ByteSpan{*first, size};
    if (first && last && *first <= *last) return ByteSpan{*first, *last < size ? *last + 1 : size};
    return std::nullopt;
}

Answer fileAnswer(const fs::path& real, std::string_view type, const Fetch& fetch) {
    // Neither flag matters unless the file has become a pipe or a link since it was looked at.
    const int descriptor = ::open(real.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0) {
        const int cause = errno;
        if (cause == ENOENT) return notFound();
        return Answer::saying(cause == EACCES ? 403 : 503, std::generic_category().message(cause) + ".");
    }
    Answer answer;
    answer.file.reset(::fdopen(descriptor, "rb"));
    if (!answer.file) ::close(descriptor);
    struct stat about{};
    if (!answer.file || ::fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode)) return notFound();

    // A browser may keep the file, but must ask each time whether it has changed. No tool can set the ctime back.
    const std::uint64_t size = about.st_size;
    const std::string tag = '"' + std::to_string(about.st_ctim.tv_sec) + '.' + std::to_string(about.st_ctim.tv_nsec) +
                            '-' + std::to_string(about.st_ino) + '-' + std::to_string(size) + '"';
    answer.headers = "ETag: " + tag + "\r\n";
    if (fetch.ifNoneMatch.find(tag) != std::string_view::npos) return {304, answer.headers};
    answer.headers += "Content-Type: " + std::string(type) + "\r\nAccept-Ranges: bytes\r\n";
    answer.fileBytes = size;

    // An <audio> cannot seek without these.
    const auto span = fetch.ifRange.empty() || fetch.ifRange == tag ? spanOf(fetch.range, size) : std::nullopt;
    if (!span) return answer;
    const std::string ofAll = '/' + std::to_string(size) + "\r\n";
    if (span->begin >= size || ::fseeko(answer.file.get(), static_cast<off_t>(span->begin), SEEK_SET) != 0)
        return Answer::saying(416, "The range is past the end of the file.", "Content-Range: bytes *" + ofAll);
    answer.status = 206;
    answer.headers +=
        "Content-Range: bytes " + std::to_string(span->begin) + '-' + std::to_string(span->end - 1) + ofAll;
    answer.fileBytes = span->end - span->begin;
    return answer;
}

} // namespace

Answer Answer::saying(int status, std::string_view line, std::string_view headers) {
    return {status, std::string(headers) + "Content-Type: text/plain; charset=utf-8\r\n", std::string(line) + '\n'};
}

Site::Site(const ServerOptions& options, Log& /*log*/) {
    const std::string& folder = options.serve;
    if (folder.empty()) return;
    std::error_code failure;
    if (!fs::is_directory(folder, failure))
        throw Error("cannot serve " + inQuotes(folder) + ": " + (failure ? failure.message() : "it is not a folder"));
    folder_ = fs::absolute(folder);
}

Answer Site::find(const Fetch& fetch) const {
    if (folder_.empty()) {
        return fetch.path == "/" ? Answer::saying(200, "A Limner server is running here. Games connect by WebSocket.")
                                 : Answer::saying(404, "This server has no files. --serve DIR gives it some.");
    }
    const auto decoded = percentDecoded(fetch.path);
    if (!decoded || !fetch.path.starts_with('/') || decoded->find('\0') != std::string::npos)
        return Answer::saying(400, "The path is malformed.");
    fs::path relative = fs::path(*decoded).relative_path();
    if (hasDotName(relative)) return Answer::saying(403, "No name that starts with a dot is served.");

    std::error_code ignored;
    fs::path real = resolved(folder_, relative);
    if (fs::is_directory(real, ignored) && !fetch.path.ends_with('/')) {
        // Built anew, since a path that starts with two slashes would name another host.
        std::string location = "/";
        for (const fs::path& name : relative)
            if (!name.empty()) location += percentEncoded(name.native()) + '/';
        if (!fetch.query.empty()) location.append("?").append(fetch.query);
        return Answer::saying(302, "This is a folder.", "Location: " + location + "\r\n");
    }
    if (fs::is_directory(real, ignored)) real = resolved(folder_, relative /= "index.html");
    return fs::is_regular_file(real, ignored) ? fileAnswer(real, mediaType(relative), fetch) : notFound();
}

} // namespace limner::net
