#include "environment.hpp"
#include "project_id.hpp"
#include "storage/database.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner {

/// limner_project() defines it in a project's own server.
[[gnu::weak]] const char* projectId();

namespace net {
namespace {

namespace fs = std::filesystem;

/// Keeps apart the data of two projects that name their games alike.
std::string nameOfServer(const ServerOptions& options) {
    std::string id =
        options.rooms.empty() ? "" : readProjectId(fs::weakly_canonical(fs::absolute(options.rooms) / ".."));
    if (id.empty() && projectId) id = projectId();
    return id.empty() ? os::programName() : id;
}

void refuseIfServed(const fs::path& path, const ServerOptions& options, const char* flag) {
    if (path.empty() || options.serve.empty()) return;
    const fs::path within =
        fs::weakly_canonical(path).lexically_relative(fs::weakly_canonical(fs::absolute(options.serve)));
    // No name that starts with a dot is served, and ".." is one too.
    if (within != "." &&
        std::any_of(within.begin(), within.end(), [](const fs::path& name) { return name.native()[0] == '.'; }))
        return;
    throw Error(inQuotes(path.native()) +
                " would be among the files that --serve gives out. Name a place outside that folder with " + flag);
}

} // namespace

StoragePlaces StoragePlaces::of(const ServerOptions& options) {
    StoragePlaces places;
    places.isNamed = !options.database.empty();
    if (const fs::path data = os::userDataFolder(); !data.empty()) {
        places.file = data / "limner-server" / nameOfServer(options) / "data.sqlite";
        places.recordings = places.file.parent_path() / "recordings";
    }
    if (options.database.starts_with("postgres://") || options.database.starts_with("postgresql://")) {
        checkPostgresUrl(places.postgres = options.database);
        places.file.clear();
    } else if (options.database.find("://") != std::string::npos) {
        throw Error("--database is neither a file nor a postgresql:// URL");
    } else if (places.isNamed) {
        places.file = fs::absolute(options.database);
    }
    if (!options.recordings.empty()) places.recordings = fs::absolute(options.recordings);
    refuseIfServed(places.file, options, "--database");
    refuseIfServed(places.recordings, options, "--recordings");
    return places;
}

} // namespace net
} // namespace limner
