#pragma once

#include "formats.hpp"

namespace limner::script {

/// The files that the page has fetched so far: see js/limn/tiled_files.ts.
Files fetchedFiles();
/// Reads a map into the page's world, and describes it to the script. It may throw.
TileMap* openMap(const std::string& path);

} // namespace limner::script
