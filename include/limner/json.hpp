#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace limner {

/// A JSON value that Display::loadJson() has read. A member or an item that is missing is null, and a value of the
/// wrong type gives the fallback, so a chain of look-ups needs no checks.
///
///     const double speed = level["enemies"][0]["speed"].number(2);
/// C++ only: JavaScript gets plain objects, arrays, strings and numbers.
class Json {
public:
    enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };
    using Member = std::pair<std::string, Json>; ///< A key and its value.

    Json();
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    Kind kind() const { return static_cast<Kind>(value_.index()); }
    bool isNull() const { return kind() == Kind::Null; }

    bool boolean(bool fallback = false) const;
    double number(double fallback = 0) const;
    /// The number without its fraction, kept within the range of an int.
    int integer(int fallback = 0) const;
    std::string string(std::string_view fallback = {}) const;

    const Json& operator[](std::string_view key) const;
    const Json& operator[](std::size_t index) const;
    /// An array's items. Any other value has none.
    std::span<const Json> items() const;
    /// An object's members, sorted by key. Any other value has none.
    std::span<const Member> members() const;

private:
    friend class JsonBuilder;

    std::variant<std::monostate, bool, double, std::string, std::vector<Json>, std::vector<Member>> value_;
};

} // namespace limner
