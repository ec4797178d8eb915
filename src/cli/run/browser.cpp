#include "browser.hpp"

#include "environment.hpp"
#include "strings.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace limner {
namespace {

os::Command chromiumCommand(const std::filesystem::path& profile) {
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (!os::findProgram(name)) continue;
        os::Command command{{name, "--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile.native(),
                             "--window-size=1280,720", "--mute-audio", "--no-first-run",
                             "--disable-background-networking", "--disable-component-update", "--disable-default-apps",
                             "--disable-extensions", "--disable-sync", "--password-store=basic", "about:blank"}};
        if (os::isSuperuser())
            command.arguments.emplace_back("--no-sandbox"); // Chromium's sandbox refuses to run as root
        command.hasMessagePipes = true;
        return command;
    }
    throw Error("a JavaScript game runs without a window in Chromium or Chrome, and neither is installed. On Debian, "
                "run: sudo apt install chromium");
}

/// Formats a DevTools RemoteObject as a console would.
std::string formatValue(const nlohmann::json& object) {
    if (!object.contains("value")) return object.value("description", "undefined");
    return object["value"].is_string() ? object["value"].get<std::string>() : object["value"].dump();
}

std::string formatException(const nlohmann::json& details) {
    std::string text = details.contains("exception") ? formatValue(details["exception"]) : details.value("text", "");
    if (text.find('\n') != std::string::npos || !details.contains("url")) return text; // it has a stack trace
    return text + "\n    at " + details.value("url", "") + ':' + std::to_string(details.value("lineNumber", 0) + 1);
}

} // namespace

HeadlessBrowser::HeadlessBrowser(std::function<void()> whileWaiting)
    : whileWaiting_(std::move(whileWaiting)), process_(chromiumCommand(profile_.path())) {}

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

void HeadlessBrowser::waitForNetworkIdle() {
    // A page may never stop fetching.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    for (; idleLoad_ != load_ && std::chrono::steady_clock::now() < deadline; whileWaiting_()) poll();
}

std::string HeadlessBrowser::evaluate(const std::string& expression) {
    const nlohmann::json response = call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}});
    if (response.contains("exceptionDetails")) throw Error(formatException(response["exceptionDetails"]));
    return formatValue(response.at("result"));
}

nlohmann::json HeadlessBrowser::call(const std::string& method, const nlohmann::json& parameters) {
    nlohmann::json message{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) message["sessionId"] = session_;
    process_.send(message.dump() + '\0');
    for (response_.clear(); response_.empty(); whileWaiting_()) poll();
    const nlohmann::json response = nlohmann::json::parse(response_);
    if (response.contains("error")) throw Error("the browser failed: " + response["error"].value("message", ""));
    return response.at("result");
}

void HeadlessBrowser::poll() {
    const std::optional<os::ExitStatus> status = process_.exitStatus();
    log_ += process_.readOutput();
    log_.erase(0, log_.size() - std::min<std::size_t>(log_.size(), 600));
    if (status) throw Error("the browser " + status->describe() + ": " + std::string(trimmed(log_)));

    received_ += process_.receive(std::chrono::milliseconds(20));
    for (std::size_t end = 0; (end = received_.find('\0')) != std::string::npos; received_.erase(0, end + 1)) {
        // A page's text may contain a lone surrogate, which is valid in JavaScript but fails to parse here.
        const auto message = nlohmann::json::parse(std::string_view(received_).substr(0, end), nullptr, false);
        if (message.is_discarded() && received_.starts_with(R"({"id")")) throw Error("the browser's answer is unsound");
        if (message.contains("method"))
            onEvent(message["method"], message.value("params", nlohmann::json::object()));
        else if (message.contains("id") && message["id"] == calls_)
            response_ = received_.substr(0, end);
    }
}

void HeadlessBrowser::onEvent(const std::string& method, const nlohmann::json& parameters) {
    if (method == "Page.lifecycleEvent" && parameters.value("name", "") == "networkIdle") {
        idleLoad_ = parameters.value("loaderId", "");
    } else if (method == "Inspector.targetCrashed") {
        throw Error("the page has crashed");
    } else if (method == "Page.javascriptDialogOpening") {
        throw Error("the page waits for an answer to " + inQuotes(parameters.value("message", "")) +
                    ", and without a window nobody can give one");
    } else if (method == "Runtime.exceptionThrown") {
        failed_ = true;
        std::fprintf(stderr, "%s\n", formatException(parameters.at("exceptionDetails")).c_str());
    } else if (method == "Runtime.consoleAPICalled") {
        const std::string type = parameters.value("type", "");
        std::string line;
        for (const nlohmann::json& value : parameters.at("args")) {
            line += (line.empty() ? "" : " ") + formatValue(value);
            // The engine catches an error in `update` and logs it in this form.
            failed_ |= type == "error" && value.value("subtype", "") == "error";
        }
        if (line.starts_with("%s ")) line.erase(0, 3);
        std::fprintf(type == "error" || type == "warning" ? stderr : stdout, "%s\n", line.c_str());
        std::fflush(stdout);
    }
}

} // namespace limner
