#pragma once

#include <limner/component.hpp>
#include <limner/net/player.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace limner::net {

/// The game's own data for a shared component. It is sent with the component's position, angle, size, colour, type,
/// alpha, scale, layer, blend, flips, `hidden`, `solid` and collision circle. The image is not sent: clients choose
/// that by `kind`.
struct Shared {
    int kind = 0; ///< What sort of thing it is, by the game's own numbering.
    /// Eight whole numbers, such as health or a cooldown. Those of a player's body are predicted with it, so steering
    /// may use them. The first three cost least to send.
    std::array<int, 8> values{};
    std::string text;        ///< Up to 512 bytes.
    bool everywhere = false; ///< Sends it to every player, however far away.

    PlayerId owner = 0;   ///< The player whose body it is or who shared it, or 0.
    std::uint32_t id = 0; ///< With `owner`, it names the component on every machine. The engine fills both in.
};

/// A component's Shared data, which is made on first use.
inline Shared& shared(Component& component) {
    return component.data<Shared>();
}
inline const Shared& shared(const Component& component) {
    return shared(const_cast<Component&>(component)); // it is made on first use, which changes nothing that shows
}

} // namespace limner::net
