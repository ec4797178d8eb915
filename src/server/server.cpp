#include <limner/net/server.hpp>

#include "instance.hpp"
#include "plain_text.hpp"
#include "report_printer.hpp"
#include "resources.hpp"
#include "settings.hpp"
#include "strings.hpp"

#include <cstdio>

namespace limner::net {
namespace {

void logReport(const std::string& message) {
    static Log log; // reports are the process's, and not one server's
    log.write(Log::Level::Warning, "report", {{"message", message}});
}

} // namespace

struct Server::Impl {
    ServerOptions options;
    CommandLine commandLine;
    Games games{};
    std::atomic<int> port = 0;

    std::mutex mutex{}; // for these two
    Instance* running = nullptr;
    bool stopped = false;

    void setRunning(Instance* instance) {
        const std::scoped_lock lock(mutex);
        running = instance;
        if (running && stopped) running->stop();
    }
};

Server::Server(const ServerOptions& options, int argc, const char* const* argv)
    : impl_(new Impl{options, {argc, argv}}) {
    readSettings(impl_->options, impl_->commandLine);
}

Server::~Server() = default;

void Server::host(std::string_view game, std::function<std::unique_ptr<Room>()> make) {
    impl_->games[std::string(game)] = std::move(make);
}

int Server::option(std::string_view name, int fallback, int least, int most, std::string_view help) {
    return impl_->commandLine.integer(name, least, most, help).value_or(fallback);
}

int Server::run() {
    if (const auto status = impl_->commandLine.validate()) return *status;
    os::ignoreBrokenPipes(); // whatever reads the log may go away
    exitWhenOutOfMemory();
    std::unique_ptr<Instance> instance;
    setReportPrinter(logReport);
    try {
        if (impl_->port != 0) throw Error("a server can run only once");
        instance = std::make_unique<Instance>(impl_->options, impl_->games);
    } catch (const std::runtime_error& error) {    // Asio's too, when the system is short of descriptors
        printError(plainText(error.what(), 1000)); // like a bad flag, this is for whoever is starting it
        setReportPrinter(printError);
        return 1;
    }
    impl_->setRunning(instance.get());
    impl_->port = instance->port();
    std::printf("Listening on %s\n", instance->url().c_str());
    std::fflush(stdout);

    instance->run();
    impl_->setRunning(nullptr);
    instance.reset();
    setReportPrinter(printError);
    return 0;
}

void Server::stop() {
    const std::scoped_lock lock(impl_->mutex);
    impl_->stopped = true;
    if (impl_->running) impl_->running->stop();
}

int Server::port() const {
    return impl_->port;
}

} // namespace limner::net
