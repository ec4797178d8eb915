#include <limner/net/server.hpp>

#include "command_line.hpp"
#include "guide/guide.hpp"
#include "host/lobby.hpp"
#include "lagged.hpp"
#include "sign_in.hpp"
#include "transport/transport.hpp"
#include "words.hpp"

#include <csignal>
#include <cstdio>
#include <list>
#include <random>

namespace limner::net {
namespace {

constexpr int mostLag = 2000;

} // namespace

struct Server::Impl {
    Impl(ServerOptions given, int argc, const char* const* argv) : options(std::move(given)), commandLine(argc, argv) {
        options.host =
            commandLine.text("--host", "ADDRESS", "listen there; 0.0.0.0 lets other machines in (" + options.host + ")")
                .value_or(options.host);
        options.port =
            commandLine.integer("--port", 0, 65535, "0 is any that is free (" + std::to_string(options.port) + ")")
                .value_or(options.port);
        options.serve =
            commandLine.text("--serve", "DIR", "serve this folder's files over HTTP").value_or(options.serve);
        options.lag =
            commandLine.integer("--lag", 0, mostLag, "add a round trip of N milliseconds, give or take a fifth")
                .value_or(options.lag);
        if (options.lag < 0 || options.lag > mostLag)
            commandLine.fail("the lag is " + std::to_string(options.lag) + "; expected 0 to " +
                             std::to_string(mostLag));
    }

    void route(std::string path, Service& service, Terms terms) {
        if (options.lag == 0) return transport.route(std::move(path), service, terms);
        Service& slow = lagged.emplace_back(service, terms.advanceRate, options.lag, terms.backlog);
        terms.advanceRate = Lagged::advanceRate;
        transport.route(std::move(path), slow, terms);
    }

    ServerOptions options;
    CommandLine commandLine;
    Log log{printError};
    SignIn signIn;
    Lobby lobby{{[this](const std::string& line) { log.write(line); },
                 [this](std::string_view credential) { return signIn.identify(credential); }}};
    Guide guide{std::random_device()()};
    std::list<Lagged> lagged;
    Transport transport{log};
};

Server::Server(const ServerOptions& options, int argc, const char* const* argv)
    : impl_(std::make_unique<Impl>(options, argc, argv)) {}

Server::~Server() = default;

void Server::host(std::string_view game, std::function<std::unique_ptr<Room>()> make) {
    impl_->lobby.host(game, std::move(make));
}

int Server::option(std::string_view name, int fallback, int least, int most, std::string_view help) {
    return impl_->commandLine.integer(name, least, most, help).value_or(fallback);
}

int Server::run() {
    if (const auto status = impl_->commandLine.verdict()) return *status;
    const ServerOptions& options = impl_->options;
    Transport& transport = impl_->transport;
    std::string address;
    try {
        if (transport.port() != 0) throw Error("a server can run only once");
        transport.serve(options.serve);
        address = transport.listen(options.host, options.port);
    } catch (const Error& error) {
        impl_->log.write(error.what());
        return 1;
    }
    impl_->route("/play", impl_->lobby, playTerms);
    impl_->route("/", impl_->guide, guideTerms);
    transport.heedSignals();
    std::signal(SIGPIPE, SIG_IGN); // whatever reads the log may go away

    std::printf("Listening on %s\n", address.c_str());
    std::fflush(stdout);
    transport.run();
    return 0;
}

void Server::stop() {
    impl_->transport.stop();
}

int Server::port() const {
    return impl_->transport.port();
}

} // namespace limner::net
