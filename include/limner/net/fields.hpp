#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace limner::net {

/// A flag, a finite number or a text.
/// In JavaScript, `true | 7 | "text"`.
struct FieldValue {
    std::variant<bool, double, std::string> value;

    FieldValue() = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    FieldValue(Number number) : value(std::conditional_t<std::same_as<Number, bool>, bool, double>(number)) {}
    FieldValue(std::string text) : value(std::move(text)) {}
    FieldValue(std::string_view text) : value(std::string(text)) {}
    FieldValue(const char* text) : value(std::string(text)) {}

    bool operator==(const FieldValue&) const = default;
};

/// Up to 64 named flags, numbers and texts, of 4 kB in all. A change that is past that, or whose name is empty or over
/// 32 bytes, is reported and not made. Copying costs nothing until a copy is changed.
///
///     net::Fields fields{{"health", 100}, {"weapon", "bow"}};
///     if (fields.add("health", -10) <= 0) fields.set("dead", true);
/// In JavaScript, `{ health: 100, weapon: "bow" }`: it is a plain object.
class Fields {
public:
    struct Field {
        std::string name;
        FieldValue value;

        bool operator==(const Field&) const = default;
    };

    Fields() = default;
    Fields(std::initializer_list<Field> fields);

    // Each gives the fallback if there is no such field, or it is of another type.
    double number(std::string_view name, double fallback = 0) const;
    bool flag(std::string_view name, bool fallback = false) const;
    /// The view lasts until the next change.
    std::string_view text(std::string_view name, std::string_view fallback = {}) const;
    /// Null if there is no such field.
    const FieldValue* find(std::string_view name) const;

    void set(std::string_view name, FieldValue value);
    /// Adds to a number, which starts at 0, and gives the sum.
    double add(std::string_view name, double amount);
    void remove(std::string_view name);

    /// In the order of their names. Those that start with "!" are the counts of cue().
    const std::vector<Field>& all() const;
    bool empty() const { return !list_ || list_->fields.empty(); }
    bool operator==(const Fields& other) const { return list_ == other.list_ || all() == other.all(); }

    /// For the engine's own use.
    /// As set(), but returns the cause of a refusal and does not report it. Null if it was set.
    const char* trySet(std::string_view name, FieldValue value);
    /// For the engine's own use.
    std::size_t bytes() const { return list_ ? list_->bytes : 0; }

private:
    struct List {
        std::vector<Field> fields;
        std::size_t bytes = 0;
    };

    std::size_t placeOf(std::string_view name) const;
    List& ownList();

    std::shared_ptr<List> list_;
};

} // namespace limner::net
