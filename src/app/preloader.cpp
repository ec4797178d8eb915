// Display::preload() for C++, where a file is read at once. JavaScript's is in js/browser/preload.ts.
#include "display_parts.hpp"
#include "game_files.hpp"
#include "loading.hpp"
#include "loading_screen.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/sound.hpp>

#include <chrono>
#include <list>

namespace limner {

/// Loads files between ticks. What the game sees of it depends only on the ticks, so that a recording replays.
class Preloader {
public:
    struct Job {
        std::vector<std::string> paths;
        std::function<void()> onDone;
        std::function<void(double)> onProgress;
        std::size_t loaded = 0;

        bool isDone() const { return loaded == paths.size(); }
        double progress() const {
            return isDone() ? 1 : static_cast<double>(loaded) / static_cast<double>(paths.size());
        }
    };

    explicit Preloader(Display& display) : display_(display) {}

    void add(Job job) { (job.onProgress ? background_ : blocking_).push_back(std::move(job)); }

    void beforeTick() {
        if (!advanceBlocking()) return showLoadingScreen(display_, blocking_.front().progress());
        hideLoadingScreen(display_);
        advanceBackground();
    }

private:
    using Clock = std::chrono::steady_clock;
    /// How long the window waits for each frame of the loading screen.
    static constexpr std::chrono::milliseconds slice{12};
    /// A job that the game shows itself takes at most so many ticks.
    static constexpr std::size_t mostTicks = 30;

    /// Returns whether all are done. Without a window there is nobody to show progress to.
    bool advanceBlocking() {
        const Clock::time_point deadline = Clock::now() + slice;
        while (!blocking_.empty()) {
            for (Job& job = blocking_.front(); !job.isDone(); load(job.paths[job.loaded++]))
                if (!display_.parts().settings.display.headless && Clock::now() > deadline) return false;
            const std::function<void()> onDone = std::move(blocking_.front().onDone);
            blocking_.pop_front();
            if (onDone) onDone();
        }
        return true;
    }

    void advanceBackground() {
        for (std::size_t count = background_.size(); count > 0; --count) { // a handler may add more
            Job job = std::move(background_.front());
            background_.pop_front();
            for (std::size_t share = (job.paths.size() + mostTicks - 1) / mostTicks; share > 0 && !job.isDone();
                 --share)
                load(job.paths[job.loaded++]);
            job.onProgress(job.progress());
            if (!job.isDone())
                background_.push_back(std::move(job));
            else if (job.onDone)
                job.onDone();
        }
    }

    void load(const std::string& path) try {
        switch (assetKindOf(path)) {
        case AssetKind::Image: display_.imageSize(Image(path)); break;
        case AssetKind::Font: display_.loadFont(path); break;
        case AssetKind::Sound:
#ifdef __wasm__ // a page decodes a file once, for all its Sounds. On the desktop each reads its own at once.
            display_.parts().preloaded[path] = std::make_shared<Sound>(path);
            break;
#endif
        case AssetKind::Data: locateFile(path); break;
        }
    } catch (const Error& error) {
        report("cannot load the file " + inQuotes(path) + ": " + error.what());
    }

    Display& display_;
    std::list<Job> blocking_;   // behind the loading screen
    std::list<Job> background_; // while the game goes on
};

void Display::preload(std::vector<std::string> paths, std::function<void()> onDone,
                      std::function<void(double done)> onProgress) {
    if (!parts_->preloader) {
        parts_->preloader = std::make_shared<Preloader>(*this);
        parts_->loop.beforeTick = [&preloader = *parts_->preloader] { preloader.beforeTick(); };
    }
    parts_->preloader->add({std::move(paths), std::move(onDone), std::move(onProgress)});
}

} // namespace limner
