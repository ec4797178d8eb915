#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace limner {

class Display;

/// Records a run of a named scene, and plays it back, from inside the game: a best run, or an attract mode. It keeps
/// only the input, so the scene's `enter` must set up all that the run depends on.
///
///     demo.record("level");
///     display.save.set("best run", demo.stop());
///     demo.play(display.save.text("best run"), [&] { display.scenes.go("title"); });
class Demo {
public:
    explicit Demo(Display& display);
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    ~Demo();

    /// Goes to a scene, and records from there.
    void record(std::string_view scene);
    /// Ends a recording, and gives it as text that can be saved or sent. It ends a playback too, and gives nothing.
    /// From inside a playback, this and record() are the recorded run's own calls: they end it with the tick.
    std::string stop();
    /// Goes to a recording's scene, and plays it in the player's place, who can end it with any press. What the game
    /// saves meanwhile is thrown away. `onEnd` is called afterwards. False, with a report, if the text is no recording.
    bool play(std::string_view text, std::function<void()> onEnd = {});

    bool recording() const;
    bool playing() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace limner
