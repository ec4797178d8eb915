#include "local_server.hpp"

#include "interrupt.hpp"
#include "words.hpp"
#include "environment.hpp"

#include <cstdio>

namespace limner {
namespace {

os::Command serverLaunch(std::vector<std::string> words, const std::filesystem::path& folder, int port) {
    words.insert(words.end(), {"--host", "127.0.0.1", "--port", std::to_string(port), "--drain", "0"});
    // These are for a server on the internet, whose players must not be sent here.
    return {words, os::Command::Capture::Stdout, folder, {{"LIMNER_REDIS_URL", {}}, {"LIMNER_JWT_KEY", {}}}};
}

void passOn(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

} // namespace

int usualPort() {
    constexpr int usual = 8080;
    return os::isLoopbackPortFree(usual) ? usual : 0;
}

LocalServer::LocalServer(const std::vector<std::string>& words, const std::filesystem::path& folder, int port)
    : child_(serverLaunch(words, folder, port)) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    for (std::string output; std::chrono::steady_clock::now() < deadline; throwIfInterrupted()) {
        const std::optional<os::ExitStatus> status = child_.exitStatus();
        output += child_.readOutput(std::chrono::milliseconds(20));
        const std::size_t start = output.find("Listening on http");
        if (const std::size_t end = output.find("/\n", start); end != std::string::npos) {
            const std::size_t colon = output.rfind(':', end);
            port_ = static_cast<int>(parseNumber(output.substr(colon + 1, end - colon - 1)).value_or(0));
            passOn(output.erase(start, end + 2 - start));
            return;
        }
        if (!status) continue;
        passOn(output);
        throw Error("the server " + status->describe() + " before it listened");
    }
    throw Error("the server has not listened in a minute. Its main() must call run() on a net::Server");
}

std::string LocalServer::address() const {
    return "127.0.0.1:" + std::to_string(port_);
}

std::optional<os::ExitStatus> LocalServer::check() {
    const std::optional<os::ExitStatus> status = child_.exitStatus();
    passOn(child_.readOutput());
    return status;
}

} // namespace limner
