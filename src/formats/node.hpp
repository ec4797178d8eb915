#pragma once

#include <limner/properties.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace limner {

/// An XML element, or a JSON object or array, so that one reader serves both. In JSON a plain member is an attribute,
/// any other is a child of that name, and an array's plain items are its text, with commas between them.
struct Node {
    struct Attribute {
        std::string name;
        std::string value;
        Properties::Kind kind = Properties::Kind::Text; ///< The value's JSON type. In XML it is always Text.
    };

    std::string name;
    int line = 0; ///< 0 in JSON.
    bool isList = false;
    std::vector<Attribute> attributes;
    std::string text;
    std::vector<Node> children;

    /// The first child of that name, or null.
    const Node* child(std::string_view childName) const;
    const std::string* find(std::string_view attribute) const;
    bool has(std::string_view attribute) const { return find(attribute) != nullptr; }

    // Each throws if the attribute is invalid, or is missing and has no fallback.
    std::string_view string(std::string_view attribute, std::optional<std::string_view> fallback = {}) const;
    double number(std::string_view attribute, std::optional<double> fallback = {}) const;
    int integer(std::string_view attribute, int least, int most, std::optional<int> fallback = {}) const;
    bool flag(std::string_view attribute, bool fallback = false) const;
    /// The index of the attribute's value in `choices`. A missing attribute gives 0.
    int choice(std::string_view attribute, std::initializer_list<std::string_view> choices) const;

    /// Describes the node for a message, such as: line 3: the layer "Sky"
    std::string description() const;
    /// Throws an Error of description() followed by `what`.
    [[noreturn]] void fail(const std::string& what) const;
    [[noreturn]] void failAttribute(std::string_view attribute, const std::string& expected) const;
};

/// Takes a parser's events. It limits the size of what it builds, and the depth so that readers may recurse.
class ParseEvents {
public:
    ParseEvents() = default;
    ParseEvents(const ParseEvents&) = delete;
    ParseEvents& operator=(const ParseEvents&) = delete;
    virtual ~ParseEvents() = default;

    // The key is empty for the root and for an item of a list.
    virtual void openJson(std::string key, bool isList) = 0;
    virtual void addJsonValue(std::string key, std::string value, Properties::Kind kind) = 0;
    virtual void addJsonNull(std::string key) = 0;
    virtual void close() = 0;
    /// Only XML has text between its elements.
    virtual void addText(std::string_view /*text*/) {}

protected:
    // Each throws an Error once past its limit.
    void count();
    static void checkDepth(std::size_t open);

private:
    std::size_t count_ = 0; // of elements and attributes
};

/// Builds a tree of Nodes.
class TreeBuilder final : public ParseEvents {
public:
    Node& open(std::string_view name);
    void addAttribute(std::string name, std::string value);
    void openJson(std::string key, bool isList) override { open(key).isList = isList; }
    /// An attribute of an object, or an item of a list.
    void addJsonValue(std::string key, std::string value, Properties::Kind kind) override;
    void addJsonNull(std::string /*key*/) override {}
    void close() override { open_.pop_back(); }
    void addText(std::string_view text) override { current()->text += text; }
    /// Null outside the root.
    Node* current() const { return open_.empty() ? nullptr : open_.back(); }
    Node finish() { return std::move(root_); }

private:
    Node root_;
    std::vector<Node*> open_;
};

/// Each throws an Error that gives the place and the cause.
Node parseXml(std::string_view bytes);
Node parseJson(std::string_view bytes);
void parseJson(std::string_view bytes, ParseEvents& events);

/// The path of a file that another file names.
std::string pathBeside(const std::string& file, std::string_view named);

} // namespace limner
