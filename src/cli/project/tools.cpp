#include "tools.hpp"

#include "child_process.hpp"
#include "environment.hpp"

#include <array>

namespace limner {

namespace fs = std::filesystem;

namespace {

class MissingDependencies {
public:
    void add(const std::string& name, const std::string& package) {
        names_ += (names_.empty() ? "" : ", ") + name;
        packages_ += ' ' + package;
    }

    /// The first of `programs` that is on PATH.
    fs::path find(std::initializer_list<const char*> programs, const std::string& name, const std::string& package) {
        for (const char* program : programs)
            if (auto found = os::findProgram(program)) return *found;
        add(name, package);
        return {};
    }

    void throwIfAny(const std::string& purpose) const {
        if (names_.empty()) return;
        throw Error("building " + purpose + " needs what is not installed: " + names_ +
                    ". On Debian or Ubuntu, run: sudo apt install" + packages_);
    }

private:
    std::string names_, packages_;
};

} // namespace

Tools findTools(const fs::path& prefix, Target target) {
    const bool web = target == Target::Web;
    if (!exists(prefix / "lib/cmake/limner" / (web ? "limner-web.cmake" : "limner-desktop.cmake")))
        throw Error("the Limner in " + inQuotes(prefix.native()) + " has no libraries for " +
                    (web ? "the browser" : "the desktop") + ". `scripts/install` and the packages have both");

    MissingDependencies missing;
    Tools tools;
    const std::string chosen = os::environmentValue("CXX");
    if (web) {
        tools.compiler = missing.find({"emcmake"}, "Emscripten (emcmake)", "emscripten");
    } else if (std::string_view arguments = trimmed(chosen); !arguments.empty()) {
        auto found = os::findProgram(chosen);
        if (!found) found = os::findProgram(std::string(takeUntil(arguments, " "))); // CMake lets flags follow it
        if (!found) missing.add("the C++ compiler " + inQuotes(chosen) + " that CXX names", "g++");
        tools.compiler = found.value_or("");
    } else {
        tools.compiler = missing.find({"c++", "g++", "clang++"}, "a C++ compiler (g++ or clang++)", "g++");
    }
    tools.cmake = missing.find({"cmake"}, "CMake", "cmake");
    tools.ninja = missing.find({"ninja", "ninja-build"}, "Ninja", "ninja-build");
    if (!web) missing.find({"pkg-config"}, "pkg-config", "pkg-config");
    missing.throwIfAny(web ? "a C++ game for the web" : "a C++ game");
    return tools;
}

void requireLibraries() {
    // The pkg-config names that limner-config.cmake needs, and their Debian packages.
    constexpr auto libraries = std::to_array<std::pair<const char*, const char*>>({
        {"sdl2", "libsdl2-dev"},
        {"SDL2_image", "libsdl2-image-dev"},
        {"sndfile", "libsndfile1-dev"},
        {"libmpg123", "libmpg123-dev"},
        {"freetype2", "libfreetype-dev"},
        {"harfbuzz", "libharfbuzz-dev"},
        {"fontconfig", "libfontconfig-dev"},
        {"fribidi", "libfribidi-dev"},
        {"libhwy", "libhwy-dev"},
        {"expat", "libexpat1-dev"},
        {"zlib", "zlib1g-dev"},
        {"libzstd", "libzstd-dev"},
        {"openssl", "libssl-dev"},
        {"hiredis", "libhiredis-dev"},
        {"gumbo", "libgumbo-dev"},
        {"libgit2", "libgit2-dev"},
        {"sqlite3", "libsqlite3-dev"},
        {"libpq", "libpq-dev"},
        {"libuv", "libuv1-dev"},
    });
    MissingDependencies missing;
    for (const auto& [name, package] : libraries)
        if (os::runCommand({{"pkg-config", "--exists", name}}).status.code != 0) missing.add(name, package);
    missing.throwIfAny("a C++ game");
}

} // namespace limner
