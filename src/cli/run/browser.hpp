#pragma once

#include "child_process.hpp"
#include "project/disk.hpp"

#include <nlohmann/json_fwd.hpp>

#include <functional>

namespace limner {

/// A page in headless Chromium, driven by the DevTools protocol. Its console is copied to our output.
class HeadlessBrowser {
public:
    /// Throws an Error if Chromium is not installed. Every wait calls `whileWaiting`, which may throw.
    explicit HeadlessBrowser(std::function<void()> whileWaiting);

    /// Opens the URL. `script` runs before the page's own scripts.
    void open(const std::string& url, const std::string& script);
    /// Waits until the page has finished its initial downloads.
    void waitForNetworkIdle();
    /// Evaluates an expression, awaits it if it is a promise, and returns the result as text.
    std::string evaluate(const std::string& expression);
    /// Handles the browser's messages, and waits briefly if there are none.
    void poll();
    /// Whether the page has had an uncaught error.
    bool hasFailed() const { return failed_; }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    void onEvent(const std::string& method, const nlohmann::json& parameters);

    std::function<void()> whileWaiting_;
    TemporaryFolder profile_;
    os::Process process_;
    std::string log_;      // the tail of Chromium's output, to show if it fails
    std::string received_; // an incomplete message
    std::string session_;
    int calls_ = 0;
    std::string response_;        // to the last call()
    std::string load_, idleLoad_; // loader ids: the page's, and the last to go idle
    bool failed_ = false;
};

} // namespace limner
