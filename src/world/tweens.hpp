#pragma once

#include "time_scope.hpp"

#include <limner/component.hpp>
#include <limner/tween.hpp>

#include <memory>
#include <variant>
#include <vector>

namespace limner {

/// The changes that the engine makes over many ticks: tweens, glides and thrown arcs.
class Tweens {
public:
    /// A track with no field calls a function, or only keeps time for the rest of its tween.
    using Field =
        std::variant<std::monostate, double ComponentFields::*, float ComponentFields::*, Color ComponentFields::*>;
    /// A number, or a colour.
    using Value = std::variant<double, Color>;

    /// What all the tracks of one tween share. Times are in ticks.
    struct Timing {
        TimerId id;
        double length;
        double delay;
        TimeScope scope;
    };

    /// Adds a field to a tween, which is a new one or the newest. As it starts, it replaces any tween of that field. A
    /// tween of x or y holds that axis's speed at zero and cancels a flight. If the field belongs to a subclass, `type`
    /// is the component's type; otherwise it is null.
    void start(Component& c, Field field, const std::type_info* type, Value to, const Timing& timing,
               TweenOptions options);
    /// The same for a function, which is given the eased fraction of the change. It ends with its `owner`, if it has
    /// one.
    void start(std::function<void(double)> set, Component* owner, const Timing& timing, const TweenOptions& options);
    /// Puts a component under gravity until it rests on `ground`, in place of any flight or glide.
    void launch(Component& c, double gravity, double ground, bool movesTwice = false);

    /// Has `action` called when a tween arrives. False if it is not running.
    bool whenDone(TimerId id, std::function<void()> action);
    void cancel(TimerId id);
    void cancelScene(int scene);
    /// Cancels a component's tweens of x and y, and its flight.
    static void cancelMotion(const Component& c);
    static void cancelAll(const Component& c);
    /// Removes all tweens, and returns whether there were any.
    bool clear();

    void beforeMotion(const Scene& moving);
    /// Call when a scene has moved, or real time has passed. Returns whether it ran any of the game's code.
    bool advance(const Turn& turn);
    /// It is exactly `to` at the end.
    static double between(double from, double to, double fraction) {
        return fraction == 1 ? to : from + (to - from) * fraction;
    }
    /// Whether any tween goes by real time.
    bool hasRealTime() const { return hasRealTime_; }

private:
    /// What few tweens have.
    struct Extras {
        std::function<void(double)> set;
        std::vector<std::function<void()>> whenDone;
        std::vector<TimerId> followers;
    };
    enum class Phase : std::uint8_t { Following, Delayed, Running, Ended };
    /// One field of a tween. A tween's tracks are neighbours and keep the same time, and the last has its callbacks.
    /// It is a Link, so it is found through its component's list and is cancelled when the component is destroyed.
    struct Track : Link {
        Field field;
        const std::type_info* type = nullptr;
        Value from, to;
        Timing timing{};
        double elapsed = 0;
        std::int64_t legsLeft = 0; // after this one. A yoyo has two for each time that it plays.
        Ease ease = Ease::Linear;
        Phase phase = Phase::Running;
        bool hasComponent = false;
        bool isCancelled = false;
        bool yoyo = false;
        bool backwards = false;
        bool hasPlayed = false; // a whole leg
        std::function<void(Component&)> onDone;
        std::unique_ptr<Extras> extras;

        bool isLive() const { return phase != Phase::Ended && (!hasComponent || target()); }
        const std::function<void(double)>* setter() const { return extras && extras->set ? &extras->set : nullptr; }
        Extras& moreExtras() { return extras ? *extras : *(extras = std::make_unique<Extras>()); }
    };
    struct Flight : Link {
        double gravity, ground;
        bool movesTwice; // in each tick, as under Limn
    };

    Track& add(const Timing& timing, const TweenOptions& options);
    /// Null if the tween has ended.
    Track* lastTrackOf(TimerId id);
    static void begin(Track& track);
    /// Takes a field from the tween that is changing it. A tween with no field left ends.
    static void replace(const Component& c, Field field);
    static void cancelFlight(const Component& c);

    /// Counts a tick. Gives the eased fraction of the change, and ends the track if that was its last.
    static double count(Track& track);
    static void write(Track& track, double fraction, bool jumps);
    /// Returns whether it ran any of the game's code.
    bool advanceTrack(std::size_t index, const Turn& turn);
    bool finish(std::size_t index, bool arrived);
    /// Lets a tween start, now that the one which it follows has arrived.
    void release(TimerId follower);
    static void bounce(Flight& flight);

    std::vector<Track> tracks_; // sorted by id
    std::vector<Flight> flights_;
    bool hasRealTime_ = false;
};

} // namespace limner
