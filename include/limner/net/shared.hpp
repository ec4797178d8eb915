#pragma once

#include <limner/component.hpp>
#include <limner/net/fields.hpp>
#include <limner/net/player.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// The game's own data for a shared component. It is sent with the component's position, angle, size, colour, type,
/// alpha, scale, layer, blend, flips, `hidden`, `solid` and collision circle. The image is not sent: clients choose
/// that by `kind`.
struct Shared {
    int kind = 0; ///< What sort of thing it is, by the game's own numbering.
    /// Named flags, numbers and texts, each sent only when it changes. All the fields and values of a player's body are
    /// predicted with it, so steering may use them.
    /// In JavaScript, `fields`: its properties are the fields.
    Fields fields;
    /// Fields that only its `owner` and its `team` are sent.
    /// In JavaScript, `teamFields`.
    Fields teamFields;
    /// Fields that only its `owner` is sent.
    /// In JavaScript, `ownerFields`.
    Fields ownerFields;
    /// Eight whole numbers with no names. The first three cost least to send.
    std::array<int, 8> values{};
    std::string text; ///< Up to 512 bytes.
    /// The animation that a client's AnimatedSprite plays, in up to 64 bytes. A shared AnimatedSprite sets it itself.
    std::string clip;
    bool everywhere = false; ///< Sends it to every player, however far away.
    bool passesOn = false;   ///< On the relay, gives it to the host when its owner goes. See Client::onInherit.
    int team = 0;            ///< Who is sent `teamFields`. If it is 0, that is the owner's team. Only the room has it.

    PlayerId owner = 0;   ///< The player whose body or shot it is, or who shared it, or 0. A room may set it.
    std::uint32_t id = 0; ///< With `owner`, it names the component on every machine. The engine fills it in.
};

/// A component's Shared data, which is made on first use.
inline Shared& shared(Component& component) {
    return component.data<Shared>();
}
inline const Shared& shared(const Component& component) {
    return shared(const_cast<Component&>(component)); // it is made on first use, which changes nothing that shows
}

/// Has Client::onCue called once on every machine that sees a shared component, for a sound or an effect. From `steer`,
/// the player's own machine has it at once. The name has up to 31 bytes, and takes one of the component's fields.
void cue(Component& component, std::string_view name);

struct LaunchOptions {
    int kind = 0;
    Point speed{};               ///< In pixels a tick.
    std::optional<Point> from{}; ///< Where its centre starts. By default that is the body's centre.
    double width = 8;
    double height = 8;
    Color color = Color::white();
    int life = 120; ///< In ticks.
    Collide collide = Collide::Destroy;
    double gravity = 0;
};

/// Fires a shot, from inside `steer`. The player sees it at once, and the room shares it with the others. It moves with
/// the player's controls, and Room::hit() judges it by what that player saw. Null while `steer` is run again for a past
/// tick, or if the player has 256 in flight.
Component* launch(Component& body, const LaunchOptions& options);

} // namespace limner::net
