#include <limner/report.hpp>

#include "report_limiter.hpp"
#include "report_printer.hpp"
#include "strings.hpp"

#include <chrono>
#include <cstdlib>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace limner {
namespace {

constexpr double endOfTime = std::numeric_limits<double>::infinity();

struct Log {
    std::recursive_mutex mutex; // a handler may report
    ReportLimiter limiter;
    std::shared_ptr<std::function<void(std::string_view)>> handler;
    void (*print)(const std::string&) = printError;
    std::vector<std::string>* held = nullptr;

    void deliver(std::string_view message) const {
        const std::string line = printable(message);
        if (const auto running = handler) // shared, because the handler may replace itself
            (*running)(line);
        else
            print(line);
    }

    void summarize(double now) {
        if (const std::string summary = limiter.takeSummary(now); !summary.empty()) deliver(summary);
    }
};

Log& theLog() {
    static Log& log = []() -> Log& {
        std::atexit([] { // the handler is bypassed, since what it captured may be gone
            const std::scoped_lock lock(theLog().mutex);
            if (const std::string summary = theLog().limiter.takeSummary(endOfTime); !summary.empty())
                printError(printable(summary));
        });
        return *new Log; // leaked on purpose: saves may report while the program exits
    }();
    return log;
}

double reportTime() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

void report(std::string_view message) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    if (log.held) {
        log.held->emplace_back(message);
        return;
    }
    const double now = reportTime();
    log.summarize(now);
    if (log.limiter.admit(message, now)) log.deliver(message);
}

void holdReports(std::vector<std::string>* held) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    log.held = held;
}

void reportSkipped(bool atOnce) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    log.summarize(atOnce ? endOfTime : reportTime());
}

void setReportHandler(std::function<void(std::string_view)> handler) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    log.summarize(endOfTime);
    log.handler = handler ? std::make_shared<decltype(handler)>(std::move(handler)) : nullptr;
    log.limiter = {};
}

void setReportPrinter(void (*print)(const std::string&)) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    log.summarize(endOfTime);
    log.print = print;
}

} // namespace limner
