#pragma once

#include "wire.hpp"

#include <limner/net/fields.hpp>

// Named fields on the wire. docs/protocol.md has the format.
namespace limner::net {

/// A whole number is sent as its difference from `before`, if that is one too.
void transferValue(Writer& writer, const FieldValue& value, const FieldValue* before = nullptr);
void transferValue(Reader& reader, FieldValue& value, const FieldValue* before = nullptr);

/// A name and its value. Reading fails if the fields would then be past their limits.
void writeField(Writer& writer, const Fields::Field& field);
void readField(Reader& reader, Fields& into);

void transferFields(Writer& writer, const Fields& fields);
void transferFields(Reader& reader, Fields& fields);

} // namespace limner::net
