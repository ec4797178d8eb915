#pragma once

#include "map_reading.hpp"
#include "node.hpp"

#include <map>

namespace limner {

/// Reads Tiled's custom properties, with the defaults that a project's classes give them.
class PropertyReader {
public:
    explicit PropertyReader(MapBudget& budget) : budget_(budget) {}

    /// Takes the classes from a project file's tree.
    void useProject(Node project, const std::string& file);
    /// A class's members. There are none if the project has no such class.
    const Properties& defaultsOf(std::string_view className) { return classNamed(className).properties; }
    /// Adds a node's properties to `to`, replacing any of the same name. File paths are resolved against `file`.
    void add(const Node& owner, const std::string& file, Properties& to);

private:
    struct Members {
        Properties properties;
        /// Those that are colours or files. JSON does not state the type of a class's member where it is overridden.
        std::map<std::string, std::string> types;
    };
    struct Class {
        Node listed;
        std::optional<Members> members; // once they have been read
    };

    const Members& classNamed(std::string_view name);
    void addList(const Node& list, const std::string& prefix, const std::string& file, Members& to);
    void addDefaults(const Members& defaults, const std::string& prefix, Members& to);

    MapBudget& budget_;
    std::string projectFile_;
    std::map<std::string, Class, std::less<>> classes_;
    int depth_ = 0; // of the lists being read
};

/// Adds `above` to `to`, replacing any of the same name.
void overlay(Properties& to, const Properties& above);

} // namespace limner
