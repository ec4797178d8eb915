#include "http/site.hpp"

#include "escapes.hpp"
#include "http/catalog.hpp"
#include "http/engine_scripts.hpp"
#include "http/file_response.hpp"
#include "http/media_types.hpp"
#include "native/url.hpp"
#include "page.hpp"

#include <algorithm>

namespace limner::net {

namespace fs = std::filesystem;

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

/// No tool can set a file's ctime back, so that is what tells its versions apart.
Resource resourceAt(const fs::path& file, const os::FileStamp& stamp) {
    return {file, stamp,
            std::to_string(stamp.statusChanged) + '-' + std::to_string(stamp.inode) + '-' + std::to_string(stamp.size)};
}

HttpResponse redirectToFolder(const fs::path& folder, const std::string& query) {
    // Built anew, since a path that starts with two slashes would name another host.
    std::string location = "/";
    for (const fs::path& name : folder)
        if (!name.empty()) location += percentEncoded(name.native()) + '/';
    if (!query.empty()) location += '?' + query;
    return HttpResponse::withText(302, "This is a folder.", "Location: " + location + "\r\n");
}

} // namespace

class Site::Files {
public:
    using Reply = std::function<void(HttpResponse)>;

    Files(const ServerOptions& options, Log& log)
        : folder_(fs::absolute(options.serve)), log_(log), catalog_(folder_, log) {
        for (const std::string& key : {options.key, options.jwtKey})
            if (!key.empty()) keys_.push_back(fs::absolute(key));
        for (const auto& [file, stamp] : catalog_.latest()->given)
            if (isKey(stamp))
                log.write(
                    Log::Level::Warning, "file_kept_back",
                    {{"message", inQuotes(file.native()) + " is this server's key, and is not given to players. " +
                                     "Move it out of the folder, or an export will hold it"}});
    }

    /// `path` is the request's path, decoded. With `mayWait`, a request that the last scan cannot answer waits for the
    /// next.
    void respond(const FileRequest& request, const fs::path& path, const Reply& reply, bool mayWait) {
        std::error_code ignored;
        fs::path name = path;
        fs::path real = resolved(folder_, name);
        const bool isFolder = fs::is_directory(real, ignored);
        if (isFolder) real = resolved(folder_, name /= "index.html");
        if (!fs::is_regular_file(real, ignored)) return respondWithEngine(request, name, reply);

        const os::FileStamp stamp = os::stampOf(real);
        const auto snapshot = catalog_.latest();
        const auto given = snapshot->given.find(name);
        const bool isGiven = given != snapshot->given.end();
        if (mayWait && (!isGiven || given->second != stamp || serverTime() > snapshot->expires))
            return catalog_.afterNextScan([=, this] { respond(request, path, reply, false); });

        if (isKey(stamp)) return reply(noSuchFile());
        if (!isGiven) {
            if (!isEngineFile(name))
                log_.write(Log::Level::Warning, "file_refused",
                           {{"message", inQuotes(name.native()) + " was asked for, and is not given to players. If " +
                                            "the game needs it, move it into assets/"}});
            return respondWithEngine(request, name, reply);
        }
        if (isFolder && !request.path.ends_with('/')) return reply(redirectToFolder(path, request.query));

        Resource resource = resourceAt(real, stamp);
        if (const auto page = snapshot->pages.find(name); page != snapshot->pages.end()) {
            resource = resourceAt(real, page->second.stamp);
            resource.variant = page->second.id;
            resource.bytes = page->second.html;
        }
        respondWithFile(request, resource, mediaType(name), gzip_, reply);
    }

private:
    /// Matches a key file under any name, and also after the key has been replaced.
    bool isKey(const os::FileStamp& file) const {
        return std::ranges::any_of(keys_, [&](const fs::path& path) {
            const os::FileStamp key = os::stampOf(path);
            return key != os::FileStamp() && key.device == file.device && key.inode == file.inode;
        });
    }

    /// For a name that the folder does not give.
    void respondWithEngine(const FileRequest& request, const fs::path& name, const Reply& reply) {
        if (!isEngineFile(name)) return reply(noSuchFile());
        std::error_code missing;
        const fs::path file = fs::canonical(engine_ / (isClassicEngine(name) ? "limner.js" : name.filename()), missing);
        if (!engine_.empty() && !missing)
            return respondWithFile(request, resourceAt(file, os::stampOf(file)), mediaType(file), gzip_, reply);
        log_.write("Limner's installed scripts are not on this machine. Put a copy of " + name.filename().native() +
                   " beside the page");
        reply(noSuchFile());
    }

    fs::path folder_;
    Log& log_;
    fs::path engine_ = findEngineFolder();
    std::vector<fs::path> keys_;
    GzipCache gzip_;
    Catalog catalog_; // last, since its waiting callbacks use all the other members
};

HttpResponse HttpResponse::withText(int status, std::string_view line, std::string_view headers) {
    return {status, std::string(headers) + "Content-Type: text/plain; charset=utf-8\r\n", std::string(line) + '\n'};
}

Site::Site(const ServerOptions& options, Log& log) {
    if (options.serve.empty()) return;
    std::error_code failure;
    if (!fs::is_directory(options.serve, failure))
        throw Error("cannot serve " + inQuotes(options.serve) + ": " +
                    (failure ? failure.message() : "it is not a folder"));
    files_ = std::make_unique<Files>(options, log);
}

Site::~Site() = default;

void Site::respond(const FileRequestView& fetch, const std::function<void(HttpResponse)>& reply) const {
    if (!files_)
        return reply(fetch.path == "/"
                         ? HttpResponse::withText(200, "A Limner server is running here. Games connect by WebSocket.")
                         : HttpResponse::withText(404, "This server has no files. --serve DIR gives it some."));
    const auto decoded = percentDecoded(fetch.path);
    if (!decoded || !fetch.path.starts_with('/') || decoded->find('\0') != std::string::npos)
        return reply(HttpResponse::withText(400, "The path is malformed."));
    const fs::path path = fs::path(*decoded).relative_path();
    if (hasDotName(path)) return reply(HttpResponse::withText(403, "No name that starts with a dot is served."));
    files_->respond(FileRequest(fetch), path, reply, true);
}

} // namespace limner::net
