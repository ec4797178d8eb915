#pragma once

#include "log.hpp"

#include <limner/net/server.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace limner::net {

/// A GET or HEAD request. Each part is as the client sent it.
struct FileRequestView {
    std::string_view path;
    std::string_view query{};
    std::string_view range{};
    std::string_view ifRange{};
    std::string_view ifNoneMatch{};
    std::string_view acceptEncoding{};
};

struct HttpResponse {
    struct Closer {
        std::shared_ptr<const std::string> bytes; ///< What the file reads, if it is in memory.

        void operator()(std::FILE* open) const { std::fclose(open); }
    };

    int status = 200;
    std::string headers{}; ///< Each ends in CRLF.
    std::string text{};    ///< The body, unless there is a file.
    std::unique_ptr<std::FILE, Closer> file{};
    std::uint64_t fileBytes = 0; ///< How many bytes to send, from the file's current position.

    /// One line of plain text.
    static HttpResponse withText(int status, std::string_view line, std::string_view headers = {});
};

/// The files of --serve: those that players are given, and the engine's scripts. A caller's thread only looks files up
/// and opens them. Threads of its own scan the folder and compress.
class Site {
public:
    /// With no folder, it serves one short page. Throws an Error if `options.serve` is not a folder. The log must
    /// outlive it.
    Site(const ServerOptions& options, Log& log);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;
    ~Site();

    /// Any thread may call it. It calls `reply` once, on any thread, before the Site has been destroyed.
    void respond(const FileRequestView& fetch, const std::function<void(HttpResponse)>& reply) const;

private:
    class Files;

    std::unique_ptr<Files> files_;
};

} // namespace limner::net
