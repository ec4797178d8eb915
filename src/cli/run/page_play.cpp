// Serves a JavaScript project to the user's browser, or to a headless one.
#include "browser.hpp"
#include "command_line.hpp"
#include "environment.hpp"
#include "escapes.hpp"
#include "files.hpp"
#include "interrupt.hpp"
#include "live_site.hpp"
#include "page_server.hpp"
#include "play.hpp"
#include "project/editor_types.hpp"
#include "project/toolchain.hpp"
#include "replay_storage.hpp"
#include "watcher.hpp"

#include <openssl/evp.h>

#include <cstdio>
#include <thread>

namespace limner {

namespace fs = std::filesystem;

namespace {

struct PageFlags {
    bool headless = false;
    std::optional<int> frames;
    std::optional<std::string> screenshot;
    std::optional<std::string> record, replay;
    std::string query;

    /// Whether the game runs at full speed and ends by itself.
    bool runsAtFullSpeed() const { return frames || (headless && replay); }
};

/// The path at which the site serves a copy of a replay.
fs::path servedReplay(const fs::path& file) {
    return "limner-replay" / file.filename();
}

std::string queryPart(std::string_view text) {
    return percentEncoded(text, "-._~:/");
}

/// `--seed 3 --spin` is "?seed=3&spin".
std::string queryOf(CommandLine& line) {
    std::string query;
    bool mayHaveValue = false;
    for (const std::string& word : line.rest()) {
        const std::size_t equals = word.find('=');
        const bool isFlag = word.starts_with("--");
        if (isFlag) query += (query.empty() ? '?' : '&') + queryPart(word.substr(0, equals).substr(2));
        if (isFlag && equals != std::string::npos) query += '=' + queryPart(word.substr(equals + 1));
        if (!isFlag && mayHaveValue) query += '=' + queryPart(word);
        if (!isFlag && !mayHaveValue)
            line.fail(inQuotes(word) + " follows no flag. A page is given only flags, as in --seed 3");
        mayHaveValue = isFlag && equals == std::string::npos;
    }
    return query;
}

PageFlags readPageFlags(CommandLine& line) {
    PageFlags flags;
    const bool headless = line.flag("--headless", "run in a Chromium with no window, and print its console");
    flags.frames = line.integer("--frames", 1, 1'000'000'000, "headless, show N frames as fast as possible, and exit");
    flags.screenshot = line.text("--screenshot", "FILE", "headless, save the last frame as a PNG");
    if (const std::string refusal = screenshotRefusal(flags.screenshot.value_or("")); !refusal.empty())
        line.fail(refusal);
    flags.headless = headless || flags.frames || flags.screenshot;
    flags.record = line.text("--record", "FILE", "record the game. In a window, the page has a button that saves it");
    flags.replay = line.text("--replay", "FILE", "play a recording. Headless, check it as fast as possible, and exit");
    if (flags.record && flags.replay) line.fail("--record and --replay cannot both be given");
    flags.query = queryOf(line);
    const auto add = [&](const std::string& part) { flags.query += (flags.query.empty() ? '?' : '&') + part; };
    if (flags.record) add("record=" + queryPart(fs::path(*flags.record).filename().string()));
    if (flags.replay) add("replay=" + queryPart(servedReplay(*flags.replay).string()));
    if (flags.replay && flags.headless) add("test");
    return flags;
}

/// Throws an Error with `emptyMessage` if the text holds no bytes.
std::string fromBase64(const std::string& text, const char* emptyMessage) {
    std::string bytes(text.size(), '\0');
    const int length =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    if (length <= 0) throw Error(emptyMessage);
    bytes.resize(length - (text.size() - 1 - text.find_last_not_of('='))); // it decodes the padding too
    return bytes;
}

class PagePlay {
public:
    PagePlay(const Project& project, const PlayRequest& request, PageFlags flags)
        : flags_(std::move(flags)), watcher_(project.folder), site_(project, !flags_.runsAtFullSpeed()),
          server_(project, site_.folder(), request.port ? *request.port : defaultPort()),
          url_("http://" + server_.address() + '/' + flags_.query) {
        if (flags_.replay) replaceFile(site_.folder() / servedReplay(*flags_.replay), fileBytes(*flags_.replay));
    }

    int show(bool opensBrowser) {
        std::printf("Playing at %s\n", url_.c_str());
        std::fflush(stdout);
        if (!site_.compiles()) printStatus("the game starts when its code compiles");
        if (site_.joinsRoom()) printStatus("for a second player, open that address in another window");
        if (opensBrowser && os::hasScreen() && os::findProgram("xdg-open"))
            os::startDetached({"xdg-open", url_});
        else
            printStatus("open that address in a browser on this machine");
        if (flags_.record) printStatus("a page cannot write a file, so save the recording with the button on it");
        printStatus("each change that you save shows there. Ctrl-C stops");
        for (; !os::pendingInterrupt(); std::this_thread::sleep_for(std::chrono::milliseconds(20))) poll();
        return 0;
    }

    int runHeadless() {
        if (!site_.compiles()) throw CompileError("");
        if (server_.roomsHaveFailed()) throw Error("the game's rooms do not load, for the reason above");
        // After an interrupt, a stuck page has only until this deadline to return its screenshot.
        std::optional<std::chrono::steady_clock::time_point> deadline;
        HeadlessBrowser browser([&] {
            if (!deadline || std::chrono::steady_clock::now() > *deadline) throwIfInterrupted();
            poll();
        });
        printStatus("playing in a browser with no window" +
                    std::string(flags_.runsAtFullSpeed() ? "" : ", until Ctrl-C"));
        const std::string script = fileBytes(installedPrefix() / "share/limner/run/headless.js") +
                                   (flags_.frames && !flags_.replay ? ";limnerHeadless.holdFrames()" : "");
        browser.open(url_, script);
        bool differs = false;
        if (flags_.replay) {
            browser.waitForNetworkIdle();
            const std::string most = flags_.frames ? std::to_string(*flags_.frames) : "Infinity";
            differs = browser.evaluate("limnerHeadless.replay(" + most + ')') != "alike";
        } else if (flags_.frames) {
            browser.waitForNetworkIdle();
            browser.evaluate("limnerHeadless.showFrames(" + std::to_string(*flags_.frames) + ')');
        } else {
            for (; !os::pendingInterrupt(); poll()) browser.poll();
            deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        }
        if (browser.evaluate("limnerHeadless.finish()") != "true")
            throw Error("the game never started: the page did not call display.start()");
        if (flags_.record) saveRecording(browser, *flags_.record);
        if (flags_.screenshot) saveScreenshot(browser, *flags_.screenshot);
        return browser.hasFailed() || differs ? 1 : 0;
    }

private:
    static void saveRecording(HeadlessBrowser& browser, const std::string& file) {
        const std::string bytes =
            fromBase64(browser.evaluate("limnerHeadless.recording()"), "there is no recording, since no tick has run");
        if (const std::string problem = recordingAt(file)({0, bytes}); !problem.empty())
            throw Error("cannot record to " + inQuotes(file) + ": " + problem);
    }

    static void saveScreenshot(HeadlessBrowser& browser, const std::string& file) {
        const std::string bytes = fromBase64(browser.evaluate("limnerHeadless.picture()"),
                                             "there is no screenshot, since the page has no canvas to show");
        if (const std::string refusal = screenshotRefusal(file); !refusal.empty()) throw Error(refusal);
        if (fs::is_other(file)) throw Error("cannot save the screenshot " + inQuotes(file) + ": it is not a file");
        replaceFile(fs::absolute(file), bytes);
    }

    void poll() {
        if (const auto status = server_.poll(); status && !os::pendingInterrupt())
            throw Error("the server " + status->describe());
        if (flags_.runsAtFullSpeed()) return;
        const std::vector<fs::path> saved = watcher_.changes();
        if (saved.empty()) return;
        // The server comes first, so that a page which reloads finds the new rooms.
        if (const auto file = server_.restartFor(saved)) site_.announce(*file);
        try {
            if (const std::vector<fs::path> changed = site_.update(); !changed.empty())
                printStatus(summaryOf(changed) + " changed" +
                            (site_.compiles() ? "" : ". The code does not compile, so the game goes on as it was"));
        } catch (const std::runtime_error& error) { // including filesystem errors
            printStatus(error.what() + std::string(". The game goes on as it was"));
        }
    }

    PageFlags flags_;
    Watcher watcher_; // starts before the first copy, to see files saved during it
    LiveSite site_;
    PageServer server_;
    std::string url_;
};

} // namespace

int playPage(const Project& project, const PlayRequest& request) {
    std::vector<const char*> arguments{"limner run [DIR] --"};
    for (const std::string& flag : request.flags) arguments.push_back(flag.c_str());
    CommandLine line(static_cast<int>(arguments.size()), arguments.data());
    const PageFlags flags = readPageFlags(line);
    if (const auto status = line.validate()) return *status;
    refreshEditorTypes(project.folder);
    PagePlay play(project, request, flags);
    return flags.headless ? play.runHeadless() : play.show(request.opensBrowser);
}

} // namespace limner
