#include "files.hpp"

#include "words.hpp"

#include <cstdio>

namespace limner::exporting {

void copyFile(const fs::path& from, const fs::path& to) {
    using enum fs::perms;
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to);
    fs::permissions(to, owner_read | owner_write | group_read | others_read);
}

std::string outputOf(const Launch& command, const std::string& package) {
    const std::string& tool = command.words.front();
    if (!findProgram(tool))
        throw Error("this export needs " + tool + ", which is not on PATH. On Debian or Ubuntu: sudo apt install " +
                    package);
    Finished finished = runToEnd(command);
    if (finished.ending.status == 0) return std::move(finished.output);
    std::fputs(finished.output.c_str(), stderr);
    throw Error(tool + ' ' + finished.ending.words() + ", for the reason above");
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
