#pragma once

#include "modules.hpp"

#include <set>
#include <vector>

namespace limner::exporting {

/// A JavaScript game's index.html, changed so that a browser asks for none of the project's files. js/export/ gives it
/// them instead. Only the tags that name a file are changed; all else is as the author wrote it.
struct ScriptPage {
    /// Throws an Error, with the line, for what cannot work inside one page.
    ScriptPage(const std::string& html, const std::set<std::string>& files);

    /// The embedded files and js/export/ go between these.
    std::string opening;
    std::string rest;
    std::set<std::string> engineScripts; ///< Which of Limner's it needs.
    Modules modules;                     ///< The page names their bundle instead.
    std::vector<std::string> notes;
};

/// A note for each address on the internet that some CSS loads. `place` says where it is.
std::vector<std::string> notesOnStyles(std::string_view css, const std::string& place);

} // namespace limner::exporting
