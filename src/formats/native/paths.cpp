#include "node.hpp"

#include <algorithm>
#include <filesystem>

namespace limner {

std::string pathBeside(const std::string& file, std::string_view named) {
    std::string portable(named);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    return (std::filesystem::path(file).parent_path() / portable).lexically_normal().generic_string();
}

} // namespace limner
