#include "node.hpp"

#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace limner {

const Node* Node::child(std::string_view childName) const {
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Node& c) { return c.name == childName; });
    return found == children.end() ? nullptr : &*found;
}

const std::string* Node::find(std::string_view attribute) const {
    const auto found =
        std::find_if(attributes.begin(), attributes.end(), [&](const auto& a) { return a.name == attribute; });
    return found == attributes.end() ? nullptr : &found->value;
}

std::string_view Node::string(std::string_view attribute, std::optional<std::string_view> fallback) const {
    if (const std::string* value = find(attribute)) return *value;
    if (!fallback) fail("has no " + inQuotes(attribute));
    return *fallback;
}

double Node::number(std::string_view attribute, std::optional<double> fallback) const {
    if (fallback && !has(attribute)) return *fallback;
    const auto value = parseNumber(trimmed(string(attribute)));
    if (!value || std::abs(*value) > 1e10) failAttribute(attribute, "a number of at most 10 digits before its point");
    return *value;
}

int Node::integer(std::string_view attribute, int least, int most, std::optional<int> fallback) const {
    if (fallback && !has(attribute)) return *fallback;
    const auto value = parseNumber(trimmed(string(attribute)));
    if (!value || *value < least || *value > most || *value != std::floor(*value))
        failAttribute(attribute, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return static_cast<int>(*value);
}

bool Node::flag(std::string_view attribute, bool fallback) const {
    const auto value = has(attribute) ? parseFlag(trimmed(string(attribute))) : fallback;
    if (!value) failAttribute(attribute, "true, false, 1 or 0");
    return *value;
}

int Node::choice(std::string_view attribute, std::initializer_list<std::string_view> choices) const {
    const std::string_view value = trimmed(string(attribute, ""));
    const auto* found = value.empty() ? choices.begin() : std::find(choices.begin(), choices.end(), value);
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    std::string all;
    for (const std::string_view each : choices) all.append(all.empty() ? "one of " : ", ").append(each);
    failAttribute(attribute, all);
}

std::string Node::description() const {
    std::string which = line > 0 ? "line " + std::to_string(line) + ": the " : "the ";
    which += name.empty() ? "entry" : name.substr(0, 100);
    if (!string("name", "").empty())
        which.append(" ").append(inQuotes(string("name")));
    else if (has("id"))
        which += " with the id " + inQuotes(string("id"));
    return which;
}

void Node::fail(const std::string& what) const {
    throw Error(description() + " " + what);
}

void Node::failAttribute(std::string_view attribute, const std::string& expected) const {
    fail("has " + std::string(attribute) + " " + inQuotes(string(attribute)) + "; expected " + expected);
}

void ParseEvents::count() {
    if (++count_ > 5'000'000) throw Error("it has more than the limit of 5000000 elements and attributes");
}

void ParseEvents::checkDepth(std::size_t open) {
    if (open >= 200) throw Error("it is nested more than 200 deep");
}

void TreeBuilder::addAttribute(std::string name, std::string value) {
    count();
    current()->attributes.push_back({std::move(name), std::move(value)});
}

void TreeBuilder::addJsonValue(std::string key, std::string value, Properties::Kind kind) {
    Node* node = current();
    if (!node) throw Error("it holds a single value; expected a JSON object");
    if (node->isList) {
        node->text.append(node->text.empty() ? "" : ",").append(value);
    } else {
        addAttribute(std::move(key), std::move(value));
        node->attributes.back().kind = kind;
    }
}

Node& TreeBuilder::open(std::string_view name) {
    checkDepth(open_.size());
    count();
    Node& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
    node.name = name;
    open_.push_back(&node);
    return node;
}

Node parseJson(std::string_view bytes) {
    TreeBuilder tree;
    parseJson(bytes, tree);
    return tree.finish();
}

} // namespace limner
