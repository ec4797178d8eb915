#include "host/message_shapes.hpp"

#include "plain_text.hpp"
#include "protocol.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

std::string quotedPlain(std::string_view name) {
    return inQuotes(plainText(name, limit::key));
}

/// What the field must be, if it is not that.
std::string expectation(const FieldRule& rule, const FieldValue& field) {
    const auto* number = std::get_if<double>(&field.value);
    const auto* text = std::get_if<std::string>(&field.value);
    double amount = number ? *number : 0;
    switch (rule.type) {
    case FieldRule::Type::Flag: return std::holds_alternative<bool>(field.value) ? "" : "true or false";
    case FieldRule::Type::Number:
        if (!number) return "a number";
        break;
    case FieldRule::Type::Integer:
        if (!number || *number != std::floor(*number) || std::abs(*number) > 0x7fffffff)
            return "a whole number of 32 bits";
        break;
    case FieldRule::Type::Text:
        if (!text || !isUtf8(*text)) return "a text";
        if (!rule.oneOf.empty() && std::find(rule.oneOf.begin(), rule.oneOf.end(), *text) == rule.oneOf.end())
            return "one of the texts that the room lists";
        amount =
            static_cast<double>(std::count_if(text->begin(), text->end(), [](char c) { return (c & 0xc0) != 0x80; }));
        break;
    }
    const char* unit = text ? " characters" : "";
    if (rule.min && amount < *rule.min) return "at least " + numberText(*rule.min) + unit;
    if (rule.max && amount > *rule.max) return "at most " + numberText(*rule.max) + unit;
    return {};
}

std::string faultOf(const Message& message, const MessageShape& shape) {
    if (!message.text.empty() || !message.numbers.empty()) return "it may have only fields, and no text or numbers";
    for (const auto& [name, value] : message.fields.all())
        if (!shape.contains(name)) return "it may have no field " + quotedPlain(name);
    for (const auto& [name, rule] : shape) {
        const FieldValue* field = message.fields.find(name);
        if (!field && !rule.isOptional) return "it lacks the field " + quotedPlain(name);
        if (const std::string expected = field ? expectation(rule, *field) : ""; !expected.empty())
            return "its field " + quotedPlain(name) + " must be " + expected;
    }
    return {};
}

} // namespace

std::string MessageShapes::fault(const Message& message) const {
    if (shapes_.empty()) return {};
    const auto shape = shapes_.find(message.type);
    const std::string cause = shape == shapes_.end() ? "it accepts none of that type" : faultOf(message, shape->second);
    return cause.empty() ? cause : "the room refused the message " + quotedPlain(message.type) + ": " + cause;
}

} // namespace limner::net
