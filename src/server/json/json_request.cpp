#include "json/json_request.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <variant>

namespace limner::net {
namespace {

constexpr std::array<std::string_view, 6> requestKeys{"type", "x", "y", "angle", "message", "name"};

/// Keeps the known fields of the outermost object, and builds no tree. Of two fields with one key, the later wins.
// NOLINTBEGIN(readability-identifier-naming): the library's names
struct RequestFields {
    using Value = std::variant<std::monostate, double, std::string>;

    std::array<Value, requestKeys.size() + 1> values{}; // the last takes all the others
    std::size_t current = requestKeys.size();
    int depth = 0;
    std::string problem;

    static std::size_t indexOf(std::string_view key) {
        return std::find(requestKeys.begin(), requestKeys.end(), key) - requestKeys.begin();
    }
    bool refuse(std::string cause) {
        if (problem.empty()) problem = std::move(cause);
        return false;
    }
    template <class T>
    T take(std::string_view key) {
        if (T* found = std::get_if<T>(&values[indexOf(key)])) return std::move(*found);
        refuse('"' + std::string(key) + (std::is_same_v<T, double> ? "\" must be a number" : "\" must be a string"));
        return {};
    }

    bool value(Value found) {
        if (depth == 0) return refuse("a message must be a JSON object");
        if (depth == 1) values[current] = std::move(found);
        return true;
    }
    bool descend() {
        return ++depth <= JsonRequest::deepest ||
               refuse("the message is nested more than " + std::to_string(JsonRequest::deepest) + " deep");
    }
    bool ascend() { return depth-- > 0; }

    bool null() { return value({}); }
    bool boolean(bool /*truth*/) { return value({}); }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return value({}); }
    bool number_integer(std::int64_t number) { return value(static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) { return value(static_cast<double>(number)); }
    bool number_float(double number, const std::string& /*spelling*/) { return value(number); }
    bool string(std::string& text) { return value(text); }
    bool key(std::string& text) {
        if (depth == 1) current = indexOf(text);
        return true;
    }
    bool start_object(std::size_t /*count*/) { return (depth == 0 || value({})) && descend(); }
    bool start_array(std::size_t /*count*/) { return value({}) && descend(); }
    bool end_object() { return ascend(); }
    bool end_array() { return ascend(); }
    bool parse_error(std::size_t at, const std::string& /*token*/, const nlohmann::json::exception& error) {
        constexpr int overflow = 406;
        if (error.id == overflow) return refuse("a number is too large to be finite");
        // Keeps only the middle of the library's message, since it ends by quoting input that may not be UTF-8.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
        return refuse("the message is not JSON at byte " + std::to_string(at) + ": " + std::string(cause));
    }
};
// NOLINTEND(readability-identifier-naming)

JsonRequest requestIn(RequestFields& fields) {
    using enum JsonRequest::Kind;
    const auto place = [&] { return Point{fields.take<double>("x"), fields.take<double>("y")}; };
    const auto type = fields.take<std::string>("type");
    if (type == "move") return {.kind = Move, .at = place()};
    if (type == "chat") return {Chat, fields.take<std::string>("message")};
    if (type == "nameChange") return {NameChange, fields.take<std::string>("name")};
    if (type == "shoot") return {.kind = Shoot, .at = place(), .angle = fields.take<double>("angle")};
    fields.refuse(R"("type" must be "move", "chat", "nameChange" or "shoot")");
    return {};
}

} // namespace

JsonRequest JsonRequest::read(std::string_view json) {
    // The library takes a zero byte for the end.
    if (json.find('\0') != std::string_view::npos)
        return {Kind::Refused, "the message is not JSON: it has a zero byte"};
    RequestFields fields;
    if (nlohmann::json::sax_parse(json.begin(), json.end(), &fields)) {
        JsonRequest request = requestIn(fields);
        if (fields.problem.empty()) return request;
    }
    return {Kind::Refused, std::move(fields.problem)};
}

} // namespace limner::net
