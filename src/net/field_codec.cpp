#include "field_codec.hpp"

#include "protocol.hpp"

#include <optional>

namespace limner::net {
namespace {

/// From `Whole` up, a tag holds a zigzag difference.
enum ValueTag : std::uint8_t { False, True, Text, Number, Whole };

std::optional<std::int32_t> wholeIn(const FieldValue* field) {
    const double* number = field ? std::get_if<double>(&field->value) : nullptr;
    return number && *number == roundToInt32(*number) ? std::optional(roundToInt32(*number)) : std::nullopt;
}

} // namespace

void transferValue(Writer& writer, const FieldValue& value, const FieldValue* before) {
    if (const bool* flag = std::get_if<bool>(&value.value)) {
        writer.varint(*flag ? ValueTag::True : ValueTag::False);
    } else if (const auto* text = std::get_if<std::string>(&value.value)) {
        writer.varint(ValueTag::Text);
        writer.bytes(*text, limit::fieldBytes);
    } else if (const auto whole = wholeIn(&value)) {
        const std::int32_t change = wrappingSubtract(*whole, wholeIn(before).value_or(0));
        writer.varint(std::uint64_t{zigzag(change)} + ValueTag::Whole);
    } else {
        writer.varint(ValueTag::Number);
        writer.number(std::get<double>(value.value));
    }
}

void transferValue(Reader& reader, FieldValue& value, const FieldValue* before) {
    std::uint64_t tag = 0;
    reader.varint(tag, std::uint64_t{~0U} + ValueTag::Whole);
    if (tag == ValueTag::Text)
        reader.bytes(value.value.emplace<std::string>(), limit::fieldBytes);
    else if (tag == ValueTag::Number)
        reader.number(value.value.emplace<double>());
    else if (tag >= ValueTag::Whole)
        value = wrappingAdd(wholeIn(before).value_or(0), unzigzag(static_cast<std::uint32_t>(tag - ValueTag::Whole)));
    else
        value = tag == ValueTag::True;
}

void writeField(Writer& writer, const Fields::Field& field) {
    writer.bytes(field.name, limit::fieldName);
    transferValue(writer, field.value);
}

void readField(Reader& reader, Fields& into) {
    std::string_view name;
    FieldValue value;
    reader.bytes(name, limit::fieldName);
    transferValue(reader, value);
    reader.require(!into.trySet(name, std::move(value)));
}

void transferFields(Writer& writer, const Fields& fields) {
    writer.varint(fields.all().size());
    for (const Fields::Field& field : fields.all()) writeField(writer, field);
}

void transferFields(Reader& reader, Fields& fields) {
    fields = {};
    std::size_t count = 0;
    for (reader.varint(count, limit::fields); count > 0; --count) readField(reader, fields);
}

} // namespace limner::net
