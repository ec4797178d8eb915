#pragma once

#include <limner/component.hpp>
#include <limner/net/player.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace limner::net {

/// The game's own part of a shared component. It travels with the component's place, angle, size, colour, type, alpha,
/// scale, layer, blend, flips, `hidden`, `solid` and collision circle. Its image does not: clients go by `kind`.
struct Shared {
    int kind = 0;
    /// Health, a cooldown, a frame. Those of a player's body are predicted with it, so steering may use them.
    /// The first three cost least to send.
    std::array<int, 8> values{};
    std::string text;        ///< Up to 512 bytes.
    bool everywhere = false; ///< Sends it to every player, however far away.

    PlayerId owner = 0;   ///< The player whose body it is or who shared it, or 0.
    std::uint32_t id = 0; ///< With `owner`, it names the component on every machine. The engine fills both in.
};

inline Shared& shared(Component& component) {
    return component.data<Shared>();
}
inline const Shared& shared(const Component& component) {
    return shared(const_cast<Component&>(component)); // it is made on first use, which changes nothing that shows
}

} // namespace limner::net
