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

    /// Replaces any tween of that field. One of x or y holds that axis's speed at zero, and ends a flight.
    /// If the field is a subclass's, `type` is the component's; otherwise null.
    void start(Component& c, Field field, const std::type_info* type, double ticks, double to, TweenOptions options);
    /// Puts a component under gravity until it rests on `ground`, in place of any flight or glide.
    void launch(Component& c, double gravity, double ground);

    /// Ends its glides and its flight.
    static void cancelMotion(const Component& c);
    static void cancelAll(const Component& c);
    /// Drops them all, and says whether there were any.
    bool clear();

    void beforeMotion(const Scene& moving);
    void afterMotion();

private:
    // Each is a link to its component, so the component's own list finds it and its end cancels it.
    struct Tween : Link {
        Field field;
        const std::type_info* type;
        double from, to;
        double elapsed, length; // in ticks
        TweenOptions options;
    };
    struct Flight : Link {
        double gravity, ground;
    };

    static void cancel(const Component& c, Field field);
    static void cancelFlight(const Component& c);
    /// Gives the component, if it has now arrived.
    static Ref<> advance(Tween& tween);
    static void bounce(Flight& flight);

    std::vector<Tween> tweens_;
    std::vector<Flight> flights_;
};

} // namespace limner
