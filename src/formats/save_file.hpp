#pragma once

#include "checked_file.hpp"
#include "wire.hpp"

#include <map>

// docs/saves.md has the format.
namespace limner {

using SaveValues = std::map<std::string, std::string, std::less<>>;

std::string writeSave(const SaveValues& values);
/// Leaves `values` empty if there is a problem.
CheckedFile readSave(std::string_view file, SaveValues& values);

/// The values alone, as a replay holds them too.
void transfer(Writer& out, const SaveValues& values);
void transfer(Reader& in, SaveValues& values);

} // namespace limner
