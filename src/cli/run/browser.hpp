#pragma once

#include "project/disk.hpp"
#include "process.hpp"

#include <nlohmann/json_fwd.hpp>

#include <functional>

namespace limner {

/// A page in a Chromium with no window, whose console is our output. It is driven by the DevTools protocol.
class HeadlessBrowser {
public:
    /// Throws an Error if there is none. Every wait calls `meanwhile`, which may throw.
    explicit HeadlessBrowser(std::function<void()> meanwhile);

    /// Runs `script` before each page's own.
    void open(const std::string& url, const std::string& script);
    /// Returns when the page has fetched what it starts with.
    void awaitQuiet();
    /// The text that an expression gives or promises.
    std::string evaluate(const std::string& expression);
    /// Waits a moment for what the page has to say.
    void listen();
    /// Whether the page has had an error that it did not catch.
    bool hasFailed() const { return failed_; }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    void hear(const std::string& method, const nlohmann::json& parameters);

    std::function<void()> meanwhile_;
    TemporaryFolder profile_;
    os::Process child_;
    std::string log_;      // the end of its own, for if it fails
    std::string received_; // a message so far
    std::string session_;
    int calls_ = 0;
    std::string answer_;           // to the last call
    std::string load_, quietLoad_; // the page's, and the last that has stopped fetching
    bool failed_ = false;
};

} // namespace limner
