#pragma once

#include <limner/color.hpp>
#include <limner/time.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

class World;

/// What a named scene does. Any of it may be left out.
struct SceneOptions {
    std::function<void()> enter{}; ///< Makes the scene's contents, each time that it starts.
    Update update{};               ///< Runs in each of the scene's ticks.
    std::function<void()> leave{}; ///< Runs as it ends, before what it made is removed.
    bool realTime = false;         ///< Whether it ignores the game's pause, slow motion and hit-stop, as a menu should.
};

/// How the screen is covered, and uncovered again, while the scene changes.
enum class Transition : std::uint8_t {
    None,
    Fade,
    Wipe, ///< From left to right.
    Iris, ///< A circle that closes, and opens.
};

struct TransitionOptions {
    Transition transition = Transition::None;
    double ms = 500; ///< For both halves together.
    Color color{};
};

/// Scenes by name, in a stack. Only the top one runs, and those beneath it stand still and stay in view. A change
/// takes effect at the start of the next tick, or half-way through its transition.
///
///     display.scenes.add("level", {.enter = [&] { buildLevel(); }, .update = [&](double) { play(); }});
///     display.scenes.go("level", {.transition = Transition::Fade});
class Scenes {
public:
    Scenes(const Scenes&) = delete;
    Scenes& operator=(const Scenes&) = delete;

    /// Names a scene, or replaces what a scene of that name does.
    void add(std::string_view name, SceneOptions options = {});
    /// Leaves every scene, and enters this one, even if it is the current one. It also ends a pause, and
    /// closes a pause menu.
    void go(std::string_view name, const TransitionOptions& options = {});
    /// Enters a scene over the others. It is drawn in the canvas's pixels, with no camera and no lights.
    void push(std::string_view name, const TransitionOptions& options = {});
    /// Leaves the scene that was pushed last, so that the one beneath goes on.
    void pop(const TransitionOptions& options = {});

    /// The name of the top scene, or an empty one.
    std::string current() const;
    /// The names of the scenes that have been entered, from the bottom up.
    std::vector<std::string> stack() const;
    /// Whether a change is waiting, or a transition is showing.
    bool changing() const;
    /// One scene's own pause, slow motion and hit-stop. They start afresh when it is left.
    TimeControl& time(std::string_view name);
    /// The scene's number, for add(), `onlyIn` and a group's `scene`.
    int numberOf(std::string_view name) const;

private:
    friend class World;

    explicit Scenes(World& world) : world_(world) {}

    World& world_;
};

} // namespace limner
