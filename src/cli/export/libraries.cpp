#include "libraries.hpp"

#include "environment.hpp"
#include "strings.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace limner::exporting {
namespace {

/// Libraries that every Linux desktop has. A bundled copy would also be used by the machine's graphics and sound
/// drivers, which may need a newer version.
bool isOnEveryDesktop(const std::string& library) {
    // clang-format off
    static constexpr auto patterns = std::to_array<const char*>({
        // The C and C++ runtimes
        "ld-linux*", "libc.*", "libm.*", "libmvec.*", "libdl.*", "libpthread.*", "librt.*", "libresolv.*", "libutil.*",
        "libstdc++.*", "libgcc_s.*",
        // Graphics and sound
        "libGL.*", "libGLX*", "libGLES*", "libGLdispatch.*", "libEGL*", "libOpenGL.*", "libvulkan.*", "libdrm*",
        "libgbm.*", "libX11*", "libXext.*", "libxcb.*", "libxcb-dri*", "libwayland-*", "libxkbcommon.*", "libasound.*",
        "libpulse*", "libpipewire*",
        // Those that read the machine's own fonts, certificates and services
        "libfontconfig.*", "libfreetype.*", "libharfbuzz.*", "libssl.so.3", "libcrypto.so.3", "libdbus-1.*",
        "libsystemd.*", "libudev.*",
        // Dependencies of the above, and of the base system
        "libexpat.*", "libz.*", "libzstd.*", "liblzma.*", "libpng16.*", "libglib-2.0.*", "libgobject-2.0.*",
        "libgmodule-2.0.*"});
    // clang-format on
    return std::ranges::any_of(patterns, [&](const char* each) { return os::matchesGlob(each, library); });
}

/// SDL_image links this for fax TIFF, which Limner does not read. It is under the GPL, so bundling it would oblige the
/// author to publish the game's source.
bool isNeverCalled(const std::string& library) {
    return library.starts_with("libjbig.");
}

std::string outputInCLocale(std::vector<std::string> words, const std::string& package) {
    return outputOf({.arguments = std::move(words), .environment = {{"LC_ALL", "C"}}}, package);
}

/// Where the loader finds each library. Its lines are like "libz.so.1 => /lib/libz.so.1 (0x7f3a0000)".
std::map<std::string, fs::path> resolveLibraries(const fs::path& program) {
    std::map<std::string, fs::path> places;
    const std::string lines = outputInCLocale({"ldd", program}, "libc-bin");
    for (std::string_view rest = lines; !rest.empty();) {
        std::string_view line = trimmed(takeUntil(rest, "\n"));
        const std::string name(takeUntil(line, " "));
        if (line.starts_with("=> /")) places[name] = fs::canonical(line.substr(3, line.rfind(" (") - 3));
    }
    return places;
}

std::vector<double> versionNumbers(std::string_view version) {
    std::vector<double> numbers;
    while (const auto number = parseNumber(takeUntil(version, "."))) numbers.push_back(*number);
    return numbers;
}

/// If `word` is a symbol version such as GLIBC_2.34 and is higher than `newest`, stores its number there.
void keepNewest(std::string& newest, std::string_view prefix, const std::string& word) {
    if (!word.starts_with(prefix)) return;
    const std::string version = word.substr(prefix.size());
    if (versionNumbers(version) > versionNumbers(newest)) newest = version;
}

/// Finds the package that owns each file. dpkg's lines look like "zlib1g:amd64: /lib/libz.so.1.2.13".
std::map<fs::path, std::string> packagesOf(const std::map<std::string, fs::path>& files) {
    std::map<fs::path, std::string> packages;
    if (!os::findProgram("dpkg-query")) return packages;
    // Search by file name, since a package may list /usr/lib as /lib. Files of no package are skipped.
    os::Command command{.arguments = {"dpkg-query", "--search"}, .environment = {{"LC_ALL", "C"}}};
    for (const auto& [name, file] : files) command.arguments.push_back("*/" + file.filename().string());
    const std::string lines = os::runCommand(command).output;
    for (std::string_view rest = lines; !rest.empty();) {
        std::string_view line = takeUntil(rest, "\n");
        const std::string_view package = takeUntil(line, " ");
        if (package.ends_with(':') && line.starts_with('/'))
            packages[fs::weakly_canonical(line)] = package.substr(0, package.size() - 1);
    }
    return packages;
}

/// Debian's notices only point to the longer licences.
void copyCommonLicences(std::string_view notice, const fs::path& folder) {
    std::error_code none;
    for (const fs::path& licence : fs::directory_iterator("/usr/share/common-licenses", none)) {
        const fs::path copy = folder / "common-licenses" / licence.filename();
        if (notice.find(licence.native()) != std::string::npos && !fs::exists(copy)) copyFile(licence, copy);
    }
}

} // namespace

Libraries::Libraries(const fs::path& program) {
    const std::map<std::string, fs::path> places = resolveLibraries(program);
    bool hasLocalRpath = false;
    for (std::vector<fs::path> pending{program}; !pending.empty();) {
        const fs::path file = pending.back();
        pending.pop_back();
        std::istringstream headers(outputInCLocale({"objdump", "--private-headers", file}, "binutils"));
        for (std::string before, word; headers >> word; before = word) {
            // Unlike a RUNPATH, an RPATH also applies to indirect dependencies.
            hasLocalRpath |= file == program && before == "RPATH" && word.find("$ORIGIN/lib") != std::string::npos;
            keepNewest(glibc, "GLIBC_", word);
            keepNewest(glibcxx, "GLIBCXX_", word);
            if (before != "NEEDED") continue;
            if (isOnEveryDesktop(word))
                assumed.insert(word);
            else if (!places.contains(word))
                throw Error(quotedPath(file) + " needs the library " + word + ", which is not installed");
            else if (file != program && isNeverCalled(word) && !bundled.contains(word))
                unused.emplace(word, places.at(word));
            else if (bundled.emplace(word, places.at(word)).second)
                pending.push_back(places.at(word));
        }
    }
    if (!hasLocalRpath && !bundled.empty())
        throw Error("the program would not find its libraries: its RPATH lacks the $ORIGIN/lib that limner_project() "
                    "gives it. See what else CMakeLists.txt or LDFLAGS sets");
}

void writeStubLibrary(const fs::path& library, const fs::path& file) {
    std::istringstream symbols(outputInCLocale({"nm", "--dynamic", "--defined-only", library}, "binutils"));
    std::string code;
    for (std::string address, kind, name; symbols >> address >> kind >> name;)
        if (kind == "T") code += "long " + name + "(void) { return 0; }\n";
    const TemporaryFolder temporary;
    replaceFile(temporary.path() / "empty.c", code);
    outputOf(
        {.arguments = {"cc", "-shared", "-nostdlib", "-s", "empty.c", "-o", "empty.so"}, .folder = temporary.path()},
        "gcc");
    copyFile(temporary.path() / "empty.so", file);
}

std::vector<std::string> copyLicences(const std::map<std::string, fs::path>& files, const fs::path& folder) {
    const std::map<fs::path, std::string> packages = packagesOf(files);
    std::vector<std::string> unlicensed;
    os::Command sources{
        .arguments = {"dpkg-query", "--show", "--showformat=${Package}: ${source:Package} ${source:Version}\n"}};
    std::string index = "These files are other people's work, unchanged. Each is under the licence named here.\n\n";
    for (const auto& [name, file] : files) {
        const std::string package = packages.contains(file) ? packages.at(file) : "";
        const std::string bare = package.substr(0, package.find(':'));
        const fs::path notice = fs::path("/usr/share/doc") / bare / "copyright";
        if (package.empty() || !fs::exists(notice)) {
            unlicensed.push_back(name);
            continue;
        }
        const std::string text = fileBytes(notice);
        replaceFile(folder / (bare + ".txt"), text);
        copyCommonLicences(text, folder);
        index.append(name).append(": ").append(bare).append(".txt\n");
        sources.arguments.push_back(package);
    }
    if (unlicensed.size() < files.size())
        replaceFile(folder / "libraries.txt", index +
                                                  "\nTheir source is in these source packages of the distribution "
                                                  "that the game was built on.\n\n" +
                                                  outputOf(sources, "dpkg"));
    return unlicensed;
}

} // namespace limner::exporting
