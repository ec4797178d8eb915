#include "local_server.hpp"

#include "environment.hpp"
#include "interrupt.hpp"
#include "native/url.hpp"
#include "strings.hpp"

#include <cstdio>

namespace limner {
namespace {

os::Command serverCommand(std::vector<std::string> arguments, const std::filesystem::path& folder, int port) {
    arguments.insert(arguments.end(), {"--host", "127.0.0.1", "--port", std::to_string(port), "--drain", "0"});
    // Unset the production settings, or real players could be sent to this server.
    return {arguments,
            os::Command::Capture::Stdout,
            folder,
            {{"LIMNER_REDIS_URL", {}}, {"LIMNER_JWT_KEY", {}}, {"LIMNER_DATABASE_URL", {}}}};
}

void forwardOutput(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

} // namespace

int defaultPort() {
    constexpr int preferred = 8080;
    return os::isLoopbackPortFree(preferred) ? preferred : 0;
}

LocalServer::LocalServer(const std::vector<std::string>& arguments, const std::filesystem::path& folder, int port)
    : process_(serverCommand(arguments, folder, port)) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    for (std::string output; std::chrono::steady_clock::now() < deadline; throwIfInterrupted()) {
        const std::optional<os::ExitStatus> status = process_.exitStatus();
        output += process_.readOutput(std::chrono::milliseconds(20));
        constexpr std::string_view prefix = "Listening on ";
        const std::size_t start = output.find(std::string(prefix) + "http");
        if (const std::size_t end = output.find("/\n", start); end != std::string::npos) {
            const auto url = net::Url::parse(output.substr(start, end - start).substr(prefix.size()));
            port_ = url ? url->port.value_or(0) : 0;
            forwardOutput(output.erase(start, end + 2 - start));
            return;
        }
        if (!status) continue;
        forwardOutput(output);
        throw Error("the server " + status->describe() + " before it listened");
    }
    throw Error("the server has not listened in a minute. Its main() must call run() on a net::Server");
}

std::string LocalServer::address() const {
    return "127.0.0.1:" + std::to_string(port_);
}

std::optional<os::ExitStatus> LocalServer::poll() {
    const std::optional<os::ExitStatus> status = process_.exitStatus();
    forwardOutput(process_.readOutput());
    return status;
}

} // namespace limner
