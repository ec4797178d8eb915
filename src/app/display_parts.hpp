#pragma once

#include "frame_pacer.hpp"
#include "game_time.hpp"
#include "live_maps.hpp"
#include "loop.hpp"
#include "presenter.hpp"
#include "settings.hpp"
#include "worker_pool.hpp"

#include <limner/display.hpp>

#include <map>

namespace limner {

class Preloader;

/// What a Display is made of.
struct DisplayParts final : GameTime {
    DisplayParts(const DisplayOptions& options, int argc, const char* const* argv, Loop::Saves saves);

    /// Whether no more ticks may run.
    bool ended() const { return loop.ended() || failed || restarting; }

    std::shared_ptr<const Pace> pace() const override;
    Rect view() const override { return world->camera.view(); }

    /// Set if the program has a net::Client, which it may make only after run() has checked the command line.
    static inline void (*readClientFlags)(Display&) = nullptr;

    const World* world = nullptr; ///< The display itself.
    CommandLine commandLine;
    Settings settings;
    Loop loop;
    Presenter presenter{settings.display};
    LiveMaps liveMaps;
    std::shared_ptr<Preloader> preloader; ///< Made on first use.
    // By path: what keeps a preloaded file in memory, and what keeps a data file watched.
    std::map<std::string, std::shared_ptr<void>> preloaded;
    std::map<std::string, std::shared_ptr<void>> dataWatchers;
    FramePacer pacer;
    WorkerPool workers{0}; ///< For ticks and painting. The cpu renderer has its own.

    /// Set for the next frame by a loop that has let none of the game's code run since the last.
    bool followsLastFrame = false;
    bool failed = false;     ///< The screen has.
    bool restarting = false; ///< A live file has changed in a way that needs the game to start again.
};

// These two are in native/ and in web/.

/// Makes a program that was told to run headless fail as it exits, unless a game has started by then.
void expectGameStart(const char* program);
void noteGameStart();

} // namespace limner
