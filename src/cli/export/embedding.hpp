#pragma once

#include "files.hpp"

#include <ostream>

namespace limner::exporting {

/// Escapes text for an element's content, or for an attribute value in double quotes.
std::string htmlText(std::string_view text);
/// Returns a JavaScript string literal that is safe inside a <script> element.
std::string scriptLiteral(std::string_view text);
std::string htmlComment(std::string_view text);

/// Writes an element that holds a file, for js/page/embedded.ts. The path and the bytes are both encoded.
void embedBytes(std::ostream& page, const std::string& path, std::string_view bytes);
/// The same for a file on disk, which is read in chunks.
void embedFile(std::ostream& page, const std::string& path, const fs::path& file);

} // namespace limner::exporting
