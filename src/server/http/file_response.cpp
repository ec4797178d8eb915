#include "http/file_response.hpp"

#include "http/media_types.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>

namespace limner::net {
namespace {

/// As RFC 9110, 12.5.3 has it: a coding's own weight outranks that of "*", and 0 refuses.
bool allowsGzip(std::string_view codings) {
    bool allowsAny = false;
    while (!codings.empty()) {
        std::string_view weight = takeUntil(codings, ",");
        const std::string_view coding = trimmed(takeUntil(weight, ";"));
        takeUntil(weight, "=");
        const bool isAllowed = parseNumber(trimmed(weight)).value_or(1) > 0;
        if (equalsIgnoreCase(coding, "gzip") || equalsIgnoreCase(coding, "x-gzip")) return isAllowed;
        if (coding == "*") allowsAny = isAllowed;
    }
    return allowsAny;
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

HttpResponse failedToOpen(int cause) {
    if (cause == ENOENT) return noSuchFile();
    return HttpResponse::withText(cause == EACCES ? 403 : 503, std::generic_category().message(cause) + ".");
}

/// However many clients read the bytes, there is one copy of them.
HttpResponse responseFromMemory(const GzipCache::Bytes& bytes) {
    std::FILE* file = ::fmemopen(const_cast<char*>(bytes->data()), bytes->size(), "rb");
    if (!file) return failedToOpen(errno);
    return {.file = {file, {bytes}}, .fileBytes = bytes->size()};
}

HttpResponse responseFromDisk(const Resource& resource) {
    os::File file(resource.file, os::File::Mode::ReadNoLink); // it may have become a link since it was looked at
    if (!file.isOpen()) return failedToOpen(file.openError().value());
    HttpResponse response{.fileBytes = file.stamp().size};
    response.file.reset(file.releaseAsStream());
    return response.file ? std::move(response) : failedToOpen(ENOMEM);
}

std::string entityTag(const Resource& resource, bool isGzip) {
    return '"' + resource.version + resource.variant + (isGzip ? "-gzip\"" : "\"");
}

/// With `headers`, and cut to a range if one is asked for. An <audio> cannot seek without that.
HttpResponse plainResponse(const Resource& resource, const std::string& headers, std::string_view range) {
    HttpResponse response = resource.bytes ? responseFromMemory(resource.bytes) : responseFromDisk(resource);
    if (!response.file) return response;
    response.headers = "ETag: " + entityTag(resource, false) + "\r\n" + headers + "Accept-Ranges: bytes\r\n";

    const std::uint64_t size = response.fileBytes;
    const auto span = spanOf(range, size);
    if (!span) return response;
    const std::string ofAll = '/' + std::to_string(size) + "\r\n";
    if (span->begin >= size || ::fseeko(response.file.get(), static_cast<off_t>(span->begin), SEEK_SET) != 0)
        return HttpResponse::withText(416, "The range is past the end of the file.", "Content-Range: bytes *" + ofAll);
    response.status = 206;
    response.headers +=
        "Content-Range: bytes " + std::to_string(span->begin) + '-' + std::to_string(span->end - 1) + ofAll;
    response.fileBytes = span->end - span->begin;
    return response;
}

} // namespace

FileRequest::FileRequest(const FileRequestView& fetch)
    : path(fetch.path), query(fetch.query), range(fetch.range), ifRange(fetch.ifRange), ifNoneMatch(fetch.ifNoneMatch),
      acceptsGzip(allowsGzip(fetch.acceptEncoding)) {}

HttpResponse noSuchFile() {
    return HttpResponse::withText(404, "There is no such file among those that this server gives to players.");
}

void respondWithFile(const FileRequest& request, const Resource& resource, std::string_view type, GzipCache& cache,
                     const std::function<void(HttpResponse)>& reply) {
    constexpr std::uint64_t smallestPacked = 256;
    const bool varies = isCompressible(type) && resource.stamp.size >= smallestPacked;
    const std::string vary = varies ? "Vary: Accept-Encoding\r\n" : "";

    // A browser may keep the file, but must ask each time whether it has changed.
    const auto isKnown = [&](bool isGzip) {
        return request.ifNoneMatch.find(entityTag(resource, isGzip)) != std::string::npos;
    };
    if (const bool hasGzip = request.acceptsGzip && isKnown(true); hasGzip || isKnown(false))
        return reply({304, "ETag: " + entityTag(resource, hasGzip) + "\r\n" + vary});

    // A range is always of the plain file.
    const std::string headers = "Content-Type: " + std::string(type) + "\r\n" + vary;
    const bool isRanged =
        !request.range.empty() && (request.ifRange.empty() || request.ifRange == entityTag(resource, false));
    if (isRanged || !varies || !request.acceptsGzip)
        return reply(plainResponse(resource, headers, isRanged ? request.range : ""));

    cache.find(resource, [resource, headers, reply](const GzipCache::Bytes& packed) {
        if (!packed) return reply(plainResponse(resource, headers, ""));
        HttpResponse response = responseFromMemory(packed);
        if (response.file)
            response.headers = "ETag: " + entityTag(resource, true) + "\r\n" + headers + "Content-Encoding: gzip\r\n";
        reply(std::move(response));
    });
}

} // namespace limner::net
