#pragma once

#include "files.hpp"

namespace limner::exporting {

/// For an element's text, or an attribute's value in double quotes.
std::string htmlText(std::string_view text);
/// A string literal that a <script> can hold, whatever `text` is.
std::string scriptLiteral(std::string_view text);
std::string htmlComment(std::string_view text);

/// An element that holds a file, for js/page/embedded.ts. Neither its path nor its bytes can be taken for HTML.
std::string fileBlock(const std::string& path, std::string_view bytes);

} // namespace limner::exporting
