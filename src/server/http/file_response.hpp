#pragma once

#include "http/gzip_cache.hpp"
#include "http/site.hpp"

namespace limner::net {

/// A FileRequestView that owns its strings, and so can be kept.
struct FileRequest {
    explicit FileRequest(const FileRequestView& fetch);

    std::string path, query, range, ifRange, ifNoneMatch;
    bool acceptsGzip;
};

HttpResponse noSuchFile();

/// Replies once, now or later: with the file, its gzip or a range of it, or that the client's copy is still good.
void respondWithFile(const FileRequest& request, const Resource& resource, std::string_view type, GzipCache& cache,
                     const std::function<void(HttpResponse)>& reply);

} // namespace limner::net
