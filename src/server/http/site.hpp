#pragma once

#include "log.hpp"

#include <limner/net/server.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace limner::net {

/// What a GET or a HEAD asks for. Each part is as it came.
struct Fetch {
    std::string_view path;
    std::string_view query{};
    std::string_view range{};
    std::string_view ifRange{};
    std::string_view ifNoneMatch{};
    std::string_view acceptEncoding{};
};

struct Answer {
    struct Closer {
        void operator()(std::FILE* open) const { std::fclose(open); }
    };

    int status = 200;
    std::string headers{}; ///< Each ends in CRLF.
    std::string text{};    ///< The body, unless there is a file.
    std::unique_ptr<std::FILE, Closer> file{};
    std::uint64_t fileBytes = 0; ///< How many to send, from where it stands.

    /// One line of plain text.
    static Answer saying(int status, std::string_view line, std::string_view headers = {});
};

/// By its extension.
std::string_view mediaType(const std::filesystem::path& file);

/// The files of --serve.
class Site {
public:
    /// With no folder there is one short page. Throws an Error if `options.serve` is not one. The log must outlive it.
    Site(const ServerOptions& options, Log& log);

    /// Any thread may call it. It calls `reply` once, on any thread, before the Site has been destroyed.
    void answer(const Fetch& fetch, const std::function<void(Answer)>& reply) const { reply(find(fetch)); }

private:
    Answer find(const Fetch& fetch) const;

    std::filesystem::path folder_;
};

} // namespace limner::net
