#include <limner/report.hpp>

#include "escapes.hpp"
#include "lock.hpp"
#include "report_printer.hpp"
#include "words.hpp"

#include <set>
#include <string>
#include <utility>

namespace limner {
namespace {

/// A fault whose message differs in every tick must not fill the log or the memory.
constexpr std::size_t maxMessages = 200;

struct Log {
    Mutex mutex; // a handler may report
    std::set<std::string, std::less<>> delivered;
    std::function<void(std::string_view)> handler;
    void (*print)(const std::string&) = printError;
};

Log& theLog() {
    static Log& log = *new Log; // never ended, since saves are written as the program exits
    return log;
}

} // namespace

std::string printable(std::string_view message) {
    std::string line;
    for (const char c : message) {
        if (const auto byte = static_cast<unsigned char>(c); byte < 0x20 || byte == 0x7f)
            line += "\\x" + hexOf(byte);
        else
            line += c;
    }
    return line;
}

void report(std::string_view message) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    if (log.delivered.size() >= maxMessages) message = "too many different problems; no more will be reported";
    if (log.delivered.contains(message)) return;
    log.delivered.emplace(message);

    const std::string line = printable(message);
    if (log.handler)
        log.handler(line);
    else
        log.print(line);
}

void setReportHandler(std::function<void(std::string_view)> handler) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    log.handler = std::move(handler);
    log.delivered.clear();
}

void setReportPrinter(void (*print)(const std::string&)) {
    Log& log = theLog();
    const std::scoped_lock lock(log.mutex);
    log.print = print;
}

} // namespace limner
