// The engine's type declarations inside a project, which its tsconfig.json or jsconfig.json names. They are a copy, so
// that the project type-checks on any machine. Their folder is hidden, and so never published.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace limner {

/// The installed declarations, by their paths in a project.
std::map<std::filesystem::path, std::string> editorTypes();

/// Brings a project's copy up to date, if it has one. A failure is reported, not thrown.
void refreshEditorTypes(const std::filesystem::path& project);

} // namespace limner
