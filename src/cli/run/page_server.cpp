#include "page_server.hpp"

#include "play.hpp"
#include "project/modules.hpp"
#include "project/toolchain.hpp"
#include "script/room_files.hpp"
#include "watcher.hpp"

#include <algorithm>

namespace limner {

namespace fs = std::filesystem;

PageServer::PageServer(const Project& project, fs::path site, int port) : project_(project), site_(std::move(site)) {
    start(port);
}

void PageServer::start(int port) {
    server_.reset();
    const std::vector<std::string> plain{installedPrefix() / "bin/limner-server", "--serve", site_, "--threads", "1"};
    const fs::path rooms = project_.folder / "server";
    roomsHaveFailed_ = false;
    if (!net::findRoomFiles(rooms).empty()) try {
            roomFiles_ = project_.serverFiles().given;
            std::vector<std::string> arguments = plain;
            arguments.insert(arguments.end(), {"--rooms", rooms});
            server_.emplace(arguments, fs::path(), port);
            return;
        } catch (const Error& error) {
            roomsHaveFailed_ = true;
            printStatus(error.what() + std::string(", so it starts without its rooms until they are mended"));
        }
    server_.emplace(plain, fs::path(), port);
}

std::optional<fs::path> PageServer::restartFor(const std::vector<fs::path>& changed) {
    const auto file = std::ranges::find_if(changed, [this](const fs::path& each) {
        const bool isRead = roomsHaveFailed_ || *each.begin() == "server" || roomFiles_.contains(each);
        return isRead && (affectsBundle(each) || isMapData(each));
    });
    if (file == changed.end()) return std::nullopt;
    if (roomFiles_.empty() && net::findRoomFiles(project_.folder / "server").empty()) return std::nullopt;
    printStatus(file->string() + " changed: restarting the rooms");
    start(server_.value().port());
    return *file;
}

} // namespace limner
