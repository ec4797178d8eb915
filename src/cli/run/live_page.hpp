#pragma once

#include "project/modules.hpp"

namespace limner {

/// The name under which the bundle of a TypeScript project is served.
inline constexpr const char* liveBundle = "limner-modules.js";

/// A project's page, rewritten for `limner run`: it loads the installed engine, as an export does. Every line keeps
/// its number.
struct LivePage {
    /// `given` are the published files. Reports a script that cannot work.
    LivePage(std::string source, const std::filesystem::path& file, const Listing& given);

    std::string html;
    /// Has entries only for the index.html of a TypeScript project, which loads liveBundle in their place.
    Modules modules;
};

} // namespace limner
