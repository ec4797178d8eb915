#include "files.hpp"

#include "environment.hpp"
#include "strings.hpp"

#include <cstdio>

namespace limner::exporting {

void copyFile(const fs::path& from, const fs::path& to) {
    using enum fs::perms;
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to);
    fs::permissions(to, owner_read | owner_write | group_read | others_read);
}

std::string outputOf(const os::Command& command, const std::string& package) {
    const std::string& tool = command.arguments.front();
    if (!os::findProgram(tool))
        throw Error("this export needs " + tool + ", which is not on PATH. On Debian or Ubuntu: sudo apt install " +
                    package);
    os::CommandResult result = os::runCommand(command);
    if (result.status.code == 0) return std::move(result.output);
    std::fputs(result.output.c_str(), stderr);
    throw Error(tool + ' ' + result.status.describe() + ", for the reason above");
}

std::string quotedPath(const fs::path& path) {
    return '"' + path.string() + '"';
}

std::string sizeText(std::uintmax_t bytes) {
    if (bytes < 1000) return std::to_string(bytes) + " B";
    if (bytes < 999'500) return std::to_string((bytes + 500) / 1000) + " kB";
    const std::uintmax_t tenths = (bytes + 50'000) / 100'000;
    return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + " MB";
}

} // namespace limner::exporting
