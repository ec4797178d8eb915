#pragma once

#include <limner/limner.hpp>

namespace limner {
class SaveStore;
}

namespace limner::script {

/// A page's recording or replay, for js/dev. A script draws random numbers and reads its save before it says its id,
/// so a replay is loaded first, and is checked against the id only as the first tick begins.
class Recorder {
public:
    /// From now on, each save that is opened and each Display that is made takes part. A page makes at most one.
    Recorder(std::uint64_t seed, bool savesInMemory);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Takes a replay's seed and save, and gives the date of its recording.
    double loadReplay(std::string_view path);
    void recordAs(std::string_view name, double date);
    /// `game` is the name of the save of Limn's globals, unless the game has made a Display of the engine's.
    void start(std::string_view game);
    std::uint64_t seed() const;

    void keep(const InputEvent& event);
    /// Gives what a replay has for this tick.
    std::vector<InputEvent> beginTick();
    void endTick(const World& world, bool stopped);
    void flush();

    bool over() const;
    bool failed() const;
    std::string progress() const;

    /// For the engine's own use.
    static void prepare(Display& display);
    /// For the engine's own use.
    static void prepare(SaveStore& saves, const std::string& game);

private:
    struct State;
    static inline State* active = nullptr;
    std::unique_ptr<State> state_;
};

} // namespace limner::script
