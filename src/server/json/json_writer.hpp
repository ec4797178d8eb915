#pragma once

#include "strings.hpp"

#include <string>
#include <string_view>

namespace limner::net {

/// Writes a JSON object with its fields in the order given, and no spaces, as JSON.stringify does.
class JsonWriter {
public:
    JsonWriter() { text_.reserve(96); }

    /// It must be finite.
    JsonWriter& field(std::string_view key, double number) { return raw(key, numberText(number)); }
    /// It must be UTF-8 with no control characters, as plainText() gives.
    JsonWriter& field(std::string_view key, std::string_view string) {
        raw(key, "\"");
        for (const char c : string) {
            if (c == '"' || c == '\\') text_ += '\\';
            text_ += c;
        }
        text_ += '"';
        return *this;
    }
    JsonWriter& raw(std::string_view key, std::string_view json) {
        text_.append(text_.empty() ? "{\"" : ",\"").append(key).append("\":").append(json);
        return *this;
    }

    /// Call it once, after at least one field.
    std::string finish() { return std::move(text_ += '}'); }

private:
    std::string text_;
};

} // namespace limner::net
