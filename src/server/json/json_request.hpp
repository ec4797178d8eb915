#pragma once

#include <limner/geometry.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace limner::net {

/// What a client of the JSON protocol asks for.
struct JsonRequest {
    enum class Kind : std::uint8_t { Refused, Move, Chat, NameChange, Shoot };

    static constexpr int deepest = 16; ///< Of objects and arrays, in fields that are not used.

    Kind kind = Kind::Refused;
    std::string text{}; ///< The message, the name, or why it is refused.
    Point at{};         ///< Finite, as is the angle.
    double angle = 0;

    static JsonRequest read(std::string_view json);
};

} // namespace limner::net
