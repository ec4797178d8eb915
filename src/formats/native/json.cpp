#include "node.hpp"
#include "strings.hpp"

#include <nlohmann/json.hpp>

namespace limner {
namespace {

// NOLINTBEGIN(readability-identifier-naming): the library's names
struct Handler {
    using Kind = Properties::Kind;

    ParseEvents& events;
    std::string lastKey;
    std::size_t size;

    bool value(std::string text, Kind kind) {
        events.addJsonValue(std::exchange(lastKey, {}), std::move(text), kind);
        return true;
    }
    bool open(bool isList) {
        events.openJson(std::exchange(lastKey, {}), isList);
        return true;
    }
    bool close() {
        events.close();
        return true;
    }

    bool null() {
        events.addJsonNull(std::exchange(lastKey, {}));
        return true;
    }
    bool boolean(bool truth) { return value(truth ? "true" : "false", Kind::Flag); }
    bool number_integer(std::int64_t number) { return value(std::to_string(number), Kind::Number); }
    bool number_unsigned(std::uint64_t number) { return value(std::to_string(number), Kind::Number); }
    bool number_float(double number, const std::string& /*spelling*/) {
        return value(numberText(number), Kind::Number);
    }
    bool string(std::string& text) { return value(std::move(text), Kind::Text); }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool key(std::string& text) {
        lastKey = std::move(text);
        return true;
    }
    bool start_object(std::size_t /*count*/) { return open(false); }
    bool start_array(std::size_t /*count*/) { return open(true); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool parse_error(std::size_t at, const std::string& /*token*/, const nlohmann::json::exception& error) const {
        if (at > size) throw Error("it ends too soon, as if it were cut short");
        std::string_view cause = error.what();
        takeUntil(cause, " "); // the library's code for it
        throw Error("it is not sound JSON in UTF-8: " + std::string(cause.substr(0, 200)));
    }
};
// NOLINTEND(readability-identifier-naming)

} // namespace

void parseJson(std::string_view bytes, ParseEvents& events) {
    Handler handler{events, {}, bytes.size()};
    nlohmann::json::sax_parse(bytes.begin(), bytes.end(), &handler);
}

} // namespace limner
