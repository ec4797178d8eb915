#include <limner/json.hpp>

#include "formats.hpp"
#include "node.hpp"
#include "saturated.hpp"
#include "strings.hpp"

#include <algorithm>
#include <numeric>

namespace limner {
namespace {

const Json& nullJson() {
    static const Json value;
    return value;
}

/// Of members that share a key, the last is kept, as in JavaScript.
std::vector<Json::Member> sortedByKey(std::vector<Json::Member> members) {
    std::vector<std::size_t> order(members.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        const int comparison = members[a].first.compare(members[b].first);
        return comparison != 0 ? comparison < 0 : a > b;
    });
    std::vector<Json::Member> sorted;
    sorted.reserve(members.size());
    for (const std::size_t index : order)
        if (sorted.empty() || sorted.back().first != members[index].first) sorted.push_back(std::move(members[index]));
    return sorted;
}

} // namespace

class JsonBuilder final : public ParseEvents {
public:
    Json root;

    void openJson(std::string key, bool isList) override {
        checkDepth(open_.size());
        Json& made = add(std::move(key));
        if (isList)
            made.value_.emplace<std::vector<Json>>();
        else
            made.value_.emplace<std::vector<Json::Member>>();
        open_.push_back(&made);
    }

    void addJsonValue(std::string key, std::string value, Properties::Kind kind) override {
        Json& made = add(std::move(key));
        if (kind == Properties::Kind::Text) {
            made.value_.emplace<std::string>(std::move(value));
        } else if (kind == Properties::Kind::Flag) {
            made.value_.emplace<bool>(value == "true");
        } else {
            const std::optional<double> number = parseNumber(value);
            if (!number) throw Error("it has a number that is too large");
            made.value_.emplace<double>(*number);
        }
    }

    void addJsonNull(std::string key) override { add(std::move(key)); }

    void close() override {
        if (auto* members = std::get_if<std::vector<Json::Member>>(&open_.back()->value_))
            *members = sortedByKey(std::move(*members));
        open_.pop_back();
    }

private:
    Json& add(std::string key) {
        count();
        if (open_.empty()) return root;
        auto& parent = open_.back()->value_;
        if (auto* items = std::get_if<std::vector<Json>>(&parent)) return items->emplace_back();
        Json::Member& member = std::get<std::vector<Json::Member>>(parent).emplace_back();
        member.first = std::move(key);
        return member.second;
    }

    std::vector<Json*> open_;
};

Json readJson(std::string_view bytes) {
    JsonBuilder builder;
    parseJson(bytes, builder);
    return std::move(builder.root);
}

// These are here, where a Member is a complete type.
Json::Json() = default;
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

bool Json::boolean(bool fallback) const {
    const auto* found = std::get_if<bool>(&value_);
    return found ? *found : fallback;
}

double Json::number(double fallback) const {
    const auto* found = std::get_if<double>(&value_);
    return found ? *found : fallback;
}

int Json::integer(int fallback) const {
    return saturated<int>(number(fallback));
}

std::string Json::string(std::string_view fallback) const {
    const auto* found = std::get_if<std::string>(&value_);
    return found ? *found : std::string(fallback);
}

const Json& Json::operator[](std::string_view key) const {
    const std::span<const Member> all = members();
    const auto found = std::partition_point(all.begin(), all.end(), [&](const Member& m) { return m.first < key; });
    return found != all.end() && found->first == key ? found->second : nullJson();
}

const Json& Json::operator[](std::size_t index) const {
    return index < items().size() ? items()[index] : nullJson();
}

std::span<const Json> Json::items() const {
    const auto* found = std::get_if<std::vector<Json>>(&value_);
    return found ? std::span<const Json>(*found) : std::span<const Json>();
}

std::span<const Json::Member> Json::members() const {
    const auto* found = std::get_if<std::vector<Member>>(&value_);
    return found ? std::span<const Member>(*found) : std::span<const Member>();
}

} // namespace limner
