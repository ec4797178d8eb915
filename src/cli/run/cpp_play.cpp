// Plays a C++ project, and builds it again as its code changes.
#include "interrupt.hpp"
#include "live_files.hpp"
#include "local_server.hpp"
#include "play.hpp"
#include "project/toolchain.hpp"
#include "watcher.hpp"
#include "environment.hpp"
#include "project/shell_quote.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <thread>
#include <utility>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Leaves whatever is under way, such as a build.
struct GameEnded {
    int status;
};

class CppPlay {
public:
    CppPlay(const Project& project, PlayRequest request)
        : folder_(project.folder), request_(std::move(request)), watcher_(folder_) {
        reportLeftOut(project.playersFiles()); // what an export would refuse or lack is best known now
        announce("building " + folder_.filename().native());
        built_ = build(project, Target::Play, throwIfInterrupted);
        if (!os::hasScreen() && os::environmentValue("SDL_VIDEODRIVER").empty()) doWithoutScreen();
    }

    int play() try {
        startServer();
        startGame();
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            tend();
            if (const std::vector<fs::path> changed = watcher_.changes(); !changed.empty()) takeIn(changed);
        }
    } catch (const os::Interrupt& interrupt) {
        using enum os::Interrupt::Kind;
        if (!game_) throw;
        // The game takes a first signal as a request to save and stop, and dies of a second.
        if (interrupt.kind == CtrlC && game_->sharesTerminal()) return game_->stop(os::StopSignal::None).code;
        return game_->stop(interrupt.kind == Other ? os::StopSignal::Terminate : os::StopSignal::Interrupt).code;
    } catch (const GameEnded& ended) {
        if (ended.status == 0 && !picture_.empty()) announce("its last frame is in " + picture_.native());
        return ended.status;
    }

private:
    bool wantsServer() const { return built_.server && !request_.has("--server") && !request_.has("--help"); }

    void doWithoutScreen() {
        if (request_.has("--headless") || request_.has("--help")) return;
        std::vector<std::string> added{"--headless"};
        if (!request_.has("--screenshot")) {
            picture_ = folder_ / "build/screenshot.png";
            added.insert(added.end(), {"--screenshot", picture_});
        }
        if (!request_.has("--frames") && !request_.has("--replay")) {
            // Frames run as fast as they can, and a match cannot.
            if (built_.server)
                playTime_ = std::chrono::seconds(3);
            else
                added.insert(added.end(), {"--frames", "120"});
        }
        announce(
            "there is no screen, since neither DISPLAY nor WAYLAND_DISPLAY is set, so it plays briefly without one");
        request_.flags.insert(request_.flags.begin(), added.begin(), added.end());
    }

    void startServer() {
        server_.reset();
        if (!built_.server || !wantsServer()) return;
        serverStamp_ = os::stampOf(*built_.server);
        // It runs in the project's folder, to find its maps.
        const int port = port_ != 0 ? port_ : request_.port ? *request_.port : usualPort();
        const LocalServer& server = server_.emplace(std::vector<std::string>{*built_.server}, folder_, port);
        if (std::exchange(port_, server.port()) == 0)
            announce("its server is running. For a second player, in another terminal: limner run " +
                     shellQuote(folder_) + " -- --server ws://" + server.address());
    }

    /// A game that started again would write over what has just been played, such as the bug that is being mended.
    void endRecording() {
        if (!request_.has("--record")) return;
        std::vector<std::string>& flags = request_.flags;
        for (auto flag = flags.begin(); flag != flags.end();) {
            const bool hasValue = *flag == "--record" && flag + 1 != flags.end();
            flag = hasValue                         ? flags.erase(flag, flag + 2)
                   : flag->starts_with("--record=") ? flags.erase(flag)
                                                    : flag + 1;
        }
        announce("the recording ends here, and is kept");
    }

    void startGame() {
        if (game_) {
            game_->stop(os::StopSignal::Terminate, std::chrono::seconds(2));
            endRecording();
        }
        std::vector<std::string> words{built_.game};
        if (server_) words.insert(words.end(), {"--server", "ws://" + server_->address()});
        words.insert(words.end(), request_.flags.begin(), request_.flags.end());
        gameStamp_ = os::stampOf(built_.game);
        filesAtStart_ = listProject(folder_);
        game_.emplace(os::Command{words, os::Command::Capture::None, {}, {{"LIMNER_LIVE", folder_}}});
        started_ = std::chrono::steady_clock::now();
    }

    /// Sees to the running programs, during a build too.
    void tend() {
        throwIfInterrupted();
        if (const auto status = server_ ? server_->check() : std::nullopt) {
            announce("the server " + status->describe() + ". It starts again when the code changes");
            server_.reset();
        }
        if (!game_) return;
        if (playTime_ && std::chrono::steady_clock::now() > started_ + *playTime_) game_->stop(os::StopSignal::Interrupt);
        const std::optional<os::ExitStatus> status = game_->exitStatus();
        if (!status) return;
        throwIfInterrupted(); // which may be why
        if (status->code == restartStatus) {
            // A game may return that for reasons of its own, and would then be started without end.
            idleRestarts_ = listProject(folder_) == filesAtStart_ ? idleRestarts_ + 1 : 0;
            if (idleRestarts_ <= 2) return startGame(); // it has said why
        }
        if (status->code != 0) announce("the game " + status->describe());
        throw GameEnded{status->code};
    }

    void takeIn(const std::vector<fs::path>& changed) {
        const auto isMap = [](const fs::path& file) {
            return hasExtension(file, {".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json"});
        };
        const bool isCode = std::any_of(changed.begin(), changed.end(), isBuildInput);
        // The game reloads a map in place, but the server would keep the old walls.
        if (wantsServer() && std::any_of(changed.begin(), changed.end(), isMap)) serverStamp_ = {};
        try {
            if (isCode) {
                announce(summaryOf(changed) + " changed: building");
                built_ = build(Project(folder_), Target::Play, [this] { tend(); });
            }
            const bool serverIsOld =
                built_.server && wantsServer() && (os::stampOf(*built_.server) != serverStamp_ || (isCode && !server_));
            if (serverIsOld || (isCode && os::stampOf(built_.game) != gameStamp_)) {
                announce(serverIsOld ? "restarting the game and its server" : "restarting");
                if (serverIsOld) startServer();
                startGame();
            } else if (isCode) {
                announce("the game is as it was");
            }
        } catch (const std::runtime_error& error) { // the file system's too
            if (!game_) throw;
            announce(error.what() + std::string(". The game goes on as it was"));
            return;
        }
        try {
            reportLeftOut(Project(folder_).playersFiles());
        } catch (const Error& error) {
            report(error.what());
        }
    }

    fs::path folder_;
    PlayRequest request_;
    Watcher watcher_; // from before the first build, during which a file may be saved
    Built built_;
    fs::path picture_;
    std::optional<std::chrono::seconds> playTime_;

    std::optional<LocalServer> server_;
    os::FileStamp serverStamp_;
    int port_ = 0; // which it keeps, so that other players find it again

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
