#pragma once

#include <limner/component.hpp>

namespace limner::net {

/// Keeps a player's body on a shared lift, for the room and for the other players.
///
/// The player sees the lift late, and its body is stepped against the lift as it saw it. That gives the body's *exact*
/// place, which the client predicts. Between steps the body is *ahead* of that, by as far as the lift has moved since.
class Ride {
public:
    /// Puts the body at its exact place, with any push that the game has given it.
    void rewind(Component& body);
    /// After a step, while the solids are where the player saw them: notes what the body stands on.
    void noteCarrier(const Component& body, double seconds);
    /// Once the solids are back: puts the body ahead again.
    void forward(Component& body);
    /// After a tick: moves the body with its carrier, and lets what is left of an earlier ride fade.
    void follow(Component& body, double seconds);

    Point exactPlace(const Component& body) const;
    bool isAhead() const { return carrier_ || offset_ != Point{}; }

private:
    Point lead() const;

    Ref<> carrier_; // a body in the air keeps its last one for a while
    Point seenAt_;  // where the player saw it
    double airTime_ = 0;
    bool hasChanged_ = false; // the carrier, since the last forward()
    Point lead_;              // how far it has moved since it was seen
    Point error_;             // makes a change of carrier gradual
    Point offset_;            // those two together
    Point exact_;
    Point ahead_;
};

} // namespace limner::net
