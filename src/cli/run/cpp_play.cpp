// Plays a C++ project, and builds it again as its code changes.
#include "environment.hpp"
#include "interrupt.hpp"
#include "live_files.hpp"
#include "local_server.hpp"
#include "play.hpp"
#include "project/shell_quote.hpp"
#include "project/toolchain.hpp"
#include "watcher.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <thread>
#include <utility>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Thrown to cancel whatever is in progress, such as a build.
struct GameEnded {
    int status;
};

class CppPlay {
public:
    CppPlay(const Project& project, PlayRequest request)
        : folder_(project.folder), request_(std::move(request)), watcher_(folder_) {
        reportLeftOut(project.playerFiles()); // warn early about what an export would lack
        printStatus("building " + folder_.filename().native());
        built_ = build(project, Target::Play, throwIfInterrupted);
        if (!os::hasScreen() && os::environmentValue("SDL_VIDEODRIVER").empty()) fallBackToHeadless();
    }

    int play() try {
        startServer();
        startGame();
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            poll();
            if (const std::vector<fs::path> changed = watcher_.changes(); !changed.empty()) applyChanges(changed);
        }
    } catch (const os::Interrupt& interrupt) {
        using enum os::Interrupt::Kind;
        if (!game_) throw;
        // The game treats the first signal as a request to save and stop. A second would kill it.
        if (interrupt.kind == CtrlC && game_->sharesTerminal()) return game_->stop(os::StopSignal::None).code;
        return game_->stop(interrupt.kind == Other ? os::StopSignal::Terminate : os::StopSignal::Interrupt).code;
    } catch (const GameEnded& ended) {
        if (ended.status == 0 && !screenshot_.empty()) printStatus("its last frame is in " + screenshot_.native());
        return ended.status;
    }

private:
    bool wantsServer() const { return built_.server && !request_.has("--server") && !request_.has("--help"); }

    void fallBackToHeadless() {
        if (request_.has("--headless") || request_.has("--help")) return;
        std::vector<std::string> added{"--headless"};
        if (!request_.has("--screenshot")) {
            screenshot_ = folder_ / "build/screenshot.png";
            added.insert(added.end(), {"--screenshot", screenshot_});
        }
        if (!request_.has("--frames") && !request_.has("--replay")) {
            // --frames runs at full speed, which a networked game cannot do.
            if (built_.server)
                playTime_ = std::chrono::seconds(3);
            else
                added.insert(added.end(), {"--frames", "120"});
        }
        printStatus(
            "there is no screen, since neither DISPLAY nor WAYLAND_DISPLAY is set, so it plays briefly without one");
        request_.flags.insert(request_.flags.begin(), added.begin(), added.end());
    }

    void startServer() {
        server_.reset();
        if (!built_.server || !wantsServer()) return;
        serverStamp_ = os::stampOf(*built_.server);
        // The server runs in the project's folder, to find its maps.
        const int port = port_ != 0 ? port_ : request_.port ? *request_.port : defaultPort();
        const LocalServer& server = server_.emplace(std::vector<std::string>{*built_.server}, folder_, port);
        if (std::exchange(port_, server.port()) == 0)
            printStatus("its server is running. For a second player, in another terminal: limner run " +
                        shellQuote(folder_) + " -- --server ws://" + server.address());
    }

    /// Drops --record, since a restarted game would overwrite the recording of the bug that is being fixed.
    void endRecording() {
        if (!request_.has("--record")) return;
        std::vector<std::string>& flags = request_.flags;
        for (auto flag = flags.begin(); flag != flags.end();) {
            const bool hasValue = *flag == "--record" && flag + 1 != flags.end();
            flag = hasValue                         ? flags.erase(flag, flag + 2)
                   : flag->starts_with("--record=") ? flags.erase(flag)
                                                    : flag + 1;
        }
        printStatus("the recording ends here, and is kept");
    }

    void startGame() {
        if (game_) {
            game_->stop(os::StopSignal::Terminate, std::chrono::seconds(2));
            endRecording();
        }
        std::vector<std::string> arguments{built_.game};
        if (server_) arguments.insert(arguments.end(), {"--server", "ws://" + server_->address()});
        arguments.insert(arguments.end(), request_.flags.begin(), request_.flags.end());
        gameStamp_ = os::stampOf(built_.game);
        filesAtStart_ = listProject(folder_);
        game_.emplace(os::Command{arguments, os::Command::Capture::None, {}, {{"LIMNER_LIVE", folder_}}});
        started_ = std::chrono::steady_clock::now();
    }

    /// Checks on the game and the server. It is also called during a build.
    void poll() {
        throwIfInterrupted();
        if (const auto status = server_ ? server_->poll() : std::nullopt) {
            printStatus("the server " + status->describe() + ". It starts again when the code changes");
            server_.reset();
        }
        if (!game_) return;
        if (playTime_ && std::chrono::steady_clock::now() > started_ + *playTime_)
            game_->stop(os::StopSignal::Interrupt);
        const std::optional<os::ExitStatus> status = game_->exitStatus();
        if (!status) return;
        throwIfInterrupted(); // an interrupt may be why the game ended
        if (status->code == restartStatus) {
            // A game may return this status for its own reasons, which must not restart it forever.
            idleRestarts_ = listProject(folder_) == filesAtStart_ ? idleRestarts_ + 1 : 0;
            if (idleRestarts_ <= 2) return startGame(); // the game has printed the reason
        }
        if (status->code != 0) printStatus("the game " + status->describe());
        throw GameEnded{status->code};
    }

    void applyChanges(const std::vector<fs::path>& changed) {
        const bool isCode = std::any_of(changed.begin(), changed.end(), isBuildInput);
        // The game reloads a map in place, but the server would keep the old walls.
        if (wantsServer() && std::any_of(changed.begin(), changed.end(), isMapData)) serverStamp_ = {};
        try {
            if (isCode) {
                printStatus(summaryOf(changed) + " changed: building");
                built_ = build(Project(folder_), Target::Play, [this] { poll(); });
            }
            const bool serverIsOld =
                built_.server && wantsServer() && (os::stampOf(*built_.server) != serverStamp_ || (isCode && !server_));
            if (serverIsOld || (isCode && os::stampOf(built_.game) != gameStamp_)) {
                printStatus(serverIsOld ? "restarting the game and its server" : "restarting");
                if (serverIsOld) startServer();
                startGame();
            } else if (isCode) {
                printStatus("the game is as it was");
            }
        } catch (const std::runtime_error& error) { // including filesystem errors
            if (!game_) throw;
            printStatus(error.what() + std::string(". The game goes on as it was"));
            return;
        }
        try {
            reportLeftOut(Project(folder_).playerFiles());
        } catch (const Error& error) {
            report(error.what());
        }
    }

    fs::path folder_;
    PlayRequest request_;
    Watcher watcher_; // starts before the first build, to see files saved during it
    BuildOutputs built_;
    fs::path screenshot_;
    std::optional<std::chrono::seconds> playTime_;

    std::optional<LocalServer> server_;
    os::FileStamp serverStamp_;
    int port_ = 0; // kept across restarts, so that other players can reconnect

    std::optional<os::Process> game_;
    os::FileStamp gameStamp_;
    Listing filesAtStart_;
    std::chrono::steady_clock::time_point started_;
    int idleRestarts_ = 0;
};

} // namespace

int playCpp(const Project& project, const PlayRequest& request) {
    return CppPlay(project, request).play();
}

} // namespace limner
