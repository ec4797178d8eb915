#pragma once

#include <limner/component.hpp>
#include <limner/tween.hpp>

#include <variant>
#include <vector>

namespace limner {

/// The changes that the engine makes to components over many ticks: tweens, glides and thrown arcs.
class Tweens {
public:
    using Field = std::variant<double ComponentFields::*, float ComponentFields::*>;

    /// Replaces any tween of that field. A tween of x or y holds that axis's speed at zero and cancels a flight. If the
    /// field belongs to a subclass, `type` is the component's type; otherwise it is null.
    void start(Component& c, Field field, const std::type_info* type, double ticks, double to, TweenOptions options);
    /// Puts a component under gravity until it rests on `ground`, in place of any flight or glide.
    void launch(Component& c, double gravity, double ground, bool movesTwice = false);

    /// Cancels a component's tweens of x and y, and its flight.
    static void cancelMotion(const Component& c);
    static void cancelAll(const Component& c);
    /// Removes all tweens, and returns whether there were any.
    bool clear();

    void beforeMotion(const Scene& moving);
    /// Returns whether it called an `onDone`.
    bool afterMotion();

private:
    // Each is a Link, so it is found through its component's list and is cancelled when the component is destroyed.
    struct Tween : Link {
        Field field;
        const std::type_info* type;
        double from, to;
        double elapsed, length; // in ticks
        TweenOptions options;
    };
    struct Flight : Link {
        double gravity, ground;
        bool movesTwice; // in each tick, as under Limn
    };

    static void cancel(const Component& c, Field field);
    static void cancelFlight(const Component& c);
    /// Steps a tween. Returns its component if the tween has now finished.
    static Ref<> advance(Tween& tween);
    static void bounce(Flight& flight);

    std::vector<Tween> tweens_;
    std::vector<Flight> flights_;
};

} // namespace limner
