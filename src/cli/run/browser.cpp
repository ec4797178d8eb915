#include "browser.hpp"

#include "words.hpp"
#include "environment.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace limner {
namespace {

os::Command chromiumLaunch(const std::filesystem::path& profile) {
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (!os::findProgram(name)) continue;
        os::Command launch{{name, "--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile.native(),
                       "--window-size=1280,720", "--mute-audio", "--no-first-run", "--disable-background-networking",
                       "--disable-component-update", "--disable-default-apps", "--disable-extensions", "--disable-sync",
                       "--password-store=basic", "about:blank"}};
        if (os::isSuperuser()) launch.arguments.emplace_back("--no-sandbox"); // Chromium's sandbox refuses to run as root
        launch.hasMessagePipes = true;
        return launch;
    }
    throw Error("a JavaScript game runs without a window in Chromium or Chrome, and neither is installed. On Debian, "
                "run: sudo apt install chromium");
}

/// One of the protocol's RemoteObjects, as a console would show it.
std::string shownValue(const nlohmann::json& object) {
    if (!object.contains("value")) return object.value("description", "undefined");
    return object["value"].is_string() ? object["value"].get<std::string>() : object["value"].dump();
}

std::string shownException(const nlohmann::json& details) {
    std::string text = details.contains("exception") ? shownValue(details["exception"]) : details.value("text", "");
    if (text.find('\n') != std::string::npos || !details.contains("url")) return text; // a stack says where
    return text + "\n    at " + details.value("url", "") + ':' + std::to_string(details.value("lineNumber", 0) + 1);
}

} // namespace

HeadlessBrowser::HeadlessBrowser(std::function<void()> meanwhile)
    : meanwhile_(std::move(meanwhile)), child_(chromiumLaunch(profile_.path())) {}

void HeadlessBrowser::open(const std::string& url, const std::string& script) {
    const nlohmann::json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
    session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
    for (const char* method : {"Runtime.enable", "Page.enable"}) call(method, nlohmann::json::object());
    call("Page.setLifecycleEventsEnabled", {{"enabled", true}});
    call("Page.addScriptToEvaluateOnNewDocument", {{"source", script}});
    const nlohmann::json load = call("Page.navigate", {{"url", url}});
    if (load.contains("errorText")) throw Error("the browser cannot open the page: " + load.value("errorText", ""));
    load_ = load.value("loaderId", "");
}

void HeadlessBrowser::awaitQuiet() {
    // A page may never stop fetching.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    for (; quietLoad_ != load_ && std::chrono::steady_clock::now() < deadline; meanwhile_()) listen();
}

std::string HeadlessBrowser::evaluate(const std::string& expression) {
    const nlohmann::json answer = call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}});
    if (answer.contains("exceptionDetails")) throw Error(shownException(answer["exceptionDetails"]));
    return shownValue(answer.at("result"));
}

nlohmann::json HeadlessBrowser::call(const std::string& method, const nlohmann::json& parameters) {
    nlohmann::json message{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) message["sessionId"] = session_;
    child_.send(message.dump() + '\0');
    for (answer_.clear(); answer_.empty(); meanwhile_()) listen();
    const nlohmann::json answer = nlohmann::json::parse(answer_);
    if (answer.contains("error")) throw Error("the browser failed: " + answer["error"].value("message", ""));
    return answer.at("result");
}

void HeadlessBrowser::listen() {
    const std::optional<os::ExitStatus> status = child_.exitStatus();
    log_ += child_.readOutput();
    log_.erase(0, log_.size() - std::min<std::size_t>(log_.size(), 600));
    if (status) throw Error("the browser " + status->describe() + ": " + std::string(trimmed(log_)));

    received_ += child_.receive(std::chrono::milliseconds(20));
    for (std::size_t end = 0; (end = received_.find('\0')) != std::string::npos; received_.erase(0, end + 1)) {
        // A page's text may hold half of a character, which is sound in JavaScript and not in JSON.
        const auto message = nlohmann::json::parse(std::string_view(received_).substr(0, end), nullptr, false);
        if (message.is_discarded() && received_.starts_with(R"({"id")")) throw Error("the browser's answer is unsound");
        if (message.contains("method"))
            hear(message["method"], message.value("params", nlohmann::json::object()));
        else if (message.contains("id") && message["id"] == calls_)
            answer_ = received_.substr(0, end);
    }
}

void HeadlessBrowser::hear(const std::string& method, const nlohmann::json& parameters) {
    if (method == "Page.lifecycleEvent" && parameters.value("name", "") == "networkIdle") {
        quietLoad_ = parameters.value("loaderId", "");
    } else if (method == "Inspector.targetCrashed") {
        throw Error("the page has crashed");
    } else if (method == "Page.javascriptDialogOpening") {
        throw Error("the page waits for an answer to " + inQuotes(parameters.value("message", "")) +
                    ", and without a window nobody can give one");
    } else if (method == "Runtime.exceptionThrown") {
        failed_ = true;
        std::fprintf(stderr, "%s\n", shownException(parameters.at("exceptionDetails")).c_str());
    } else if (method == "Runtime.consoleAPICalled") {
        const std::string type = parameters.value("type", "");
        std::string line;
        for (const nlohmann::json& value : parameters.at("args")) {
            line += (line.empty() ? "" : " ") + shownValue(value);
            // This is how the engine tells of an error in `update`, which it outlives.
            failed_ |= type == "error" && value.value("subtype", "") == "error";
        }
        if (line.starts_with("%s ")) line.erase(0, 3);
        std::fprintf(type == "error" || type == "warning" ? stderr : stdout, "%s\n", line.c_str());
        std::fflush(stdout);
    }
}

} // namespace limner
