#pragma once

#include "contents.hpp"

namespace limner::exporting {

/// Throws an Error if the assets are past the limit of what one page may hold. It reads none of them.
void checkPageSize(const Order& order);

/// Writes index.html, and a zip of it, in an empty folder. It builds a C++ project first.
Contents exportForWeb(const Order& order, const fs::path& folder);
/// Writes the index.html of a JavaScript project, and a launcher that opens it in the player's browser.
Contents exportWithLauncher(const Order& order, const fs::path& folder);

} // namespace limner::exporting
