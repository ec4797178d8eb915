#include "local_server.hpp"

#include "interrupt.hpp"
#include "words.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <cstdio>

namespace limner {
namespace {

Launch serverLaunch(std::vector<std::string> words, const std::filesystem::path& folder, int port) {
    words.insert(words.end(), {"--host", "127.0.0.1", "--port", std::to_string(port), "--drain", "0"});
    // These are for a server on the internet, whose players must not be sent here.
    return {words, Launch::Output::Standard, folder, {{"LIMNER_REDIS_URL", {}}, {"LIMNER_JWT_KEY", {}}}};
}

void passOn(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

} // namespace

int usualPort() {
    constexpr int usual = 8080;
    const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const int on = 1;
    setsockopt(probe.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on); // as the server will
    const sockaddr_in address{AF_INET, htons(usual), {htonl(INADDR_LOOPBACK)}, {}};
    return bind(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ? usual : 0;
}

LocalServer::LocalServer(const std::vector<std::string>& words, const std::filesystem::path& folder, int port)
    : child_(serverLaunch(words, folder, port)) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    for (std::string output; std::chrono::steady_clock::now() < deadline; heedInterrupt()) {
        const std::optional<Ending> ending = child_.ending();
        output += child_.read(std::chrono::milliseconds(20));
        const std::size_t start = output.find("Listening on http");
        if (const std::size_t end = output.find("/\n", start); end != std::string::npos) {
            const std::size_t colon = output.rfind(':', end);
            port_ = static_cast<int>(parseNumber(output.substr(colon + 1, end - colon - 1)).value_or(0));
            passOn(output.erase(start, end + 2 - start));
            return;
        }
        if (!ending) continue;
        passOn(output);
        throw Error("the server " + ending->words() + " before it listened");
    }
    throw Error("the server has not listened in a minute. Its main() must call run() on a net::Server");
}

std::string LocalServer::address() const {
    return "127.0.0.1:" + std::to_string(port_);
}

std::optional<Ending> LocalServer::check() {
    const std::optional<Ending> ending = child_.ending();
    passOn(child_.read());
    return ending;
}

} // namespace limner
