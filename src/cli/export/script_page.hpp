#pragma once

#include "files.hpp"
#include "project/modules.hpp"

#include <set>
#include <vector>

namespace limner::exporting {

/// The path of the modules' bundle inside the page. It cannot clash, since no asset's name starts with a dot.
inline constexpr const char* moduleBundle = ".modules.js";

/// A JavaScript game's index.html, rewritten so that js/export/ supplies the project's files and the browser fetches
/// none. Only tags that name a file are changed.
struct ScriptPage {
    /// Throws an Error, with the line, for what cannot work inside one page.
    ScriptPage(const std::string& html, const std::set<std::string>& files);

    /// The embedded files and js/export/ go between these.
    std::string opening;
    std::string rest;
    bool loadsEngine = false; ///< Whether it has a <script> for limner.js.
    Modules modules;          ///< The rewritten page loads their bundle instead.
    std::vector<std::string> warnings;
};

/// Returns a warning for each internet URL that the CSS loads. `place` is its location, for the message.
std::vector<std::string> styleWarnings(std::string_view css, const std::string& place);

} // namespace limner::exporting
