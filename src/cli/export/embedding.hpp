#pragma once

#include "files.hpp"

#include <ostream>

namespace limner::exporting {

/// For an element's text, or an attribute's value in double quotes.
std::string htmlText(std::string_view text);
/// A string literal that a <script> can hold, whatever `text` is.
std::string scriptLiteral(std::string_view text);
std::string htmlComment(std::string_view text);

/// Writes an element that holds a file, for js/page/embedded.ts. Neither its path nor its bytes can be taken for HTML.
void embedBytes(std::ostream& page, const std::string& path, std::string_view bytes);
/// The same for a file on the disk, which is read a part at a time.
void embedFile(std::ostream& page, const std::string& path, const fs::path& file);

} // namespace limner::exporting
