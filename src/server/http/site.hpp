#pragma once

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
    /// With no folder there is one short page. Throws an Error if `folder` is not one.
    explicit Site(const std::string& folder);

    Answer answer(const Fetch& fetch) const;

private:
    std::filesystem::path folder_;
};

} // namespace limner::net
