#include "site.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <numeric>
#include <sstream>

namespace limner::soak {
namespace {

/// Kilobytes by which an allocator may still be settling.
constexpr double memorySlack = 512;

/// The sum of a family's samples.
double metric(const std::string& metrics, const std::string& name) {
    std::optional<double> sum;
    std::istringstream lines(metrics);
    for (std::string line; std::getline(lines, line);)
        if (line.substr(0, line.find_first_of(" {")) == name)
            sum = sum.value_or(0) + std::stod(line.substr(line.rfind(' ')));
    if (!sum) throw std::runtime_error("/metrics has no " + name);
    return *sum;
}

} // namespace

Site::Site(const std::string& program, const std::string& redis, std::uint64_t seed, EventLog& eventLog)
    : proxy(seed, eventLog),
      server_({program, "--port", "0", "--threads", "2", "--redis", redis, "--public-url", proxy.url()}) {
    const std::string greeting = "Listening on http://127.0.0.1:";
    if (!comesTrue([&] { return log().find(greeting) != std::string::npos || server_.status(); }) || server_.status())
        throw std::runtime_error("the server did not start: " + log());
    port_ = std::stoi(log().substr(log().find(greeting) + greeting.size()));
    if (!comesTrue([&] { return get("/rooms").starts_with("HTTP/1.1 200"); }))
        throw std::runtime_error("the server did not reach Redis: " + log());
    std::this_thread::sleep_for(std::chrono::milliseconds(100)); // or that request's socket might excuse a leak
    filesAtStart_ = openFiles();
}

std::string Site::get(const std::string& target) const {
    const Tcp socket = Tcp::dial(port_);
    socket.write("GET " + target + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n");
    std::string answer;
    const bool ended = comesTrue([&] {
        const std::optional<std::string> more = socket.read();
        answer += more.value_or("");
        return !more;
    });
    if (!ended) throw std::runtime_error("the server does not answer " + target);
    return answer;
}

int Site::openFiles() const {
    const std::filesystem::directory_iterator files("/proc/" + std::to_string(server_.id()) + "/fd");
    return static_cast<int>(std::distance(begin(files), end(files)));
}

void Site::sampleMemory() {
    if (const auto status = server_.status())
        throw std::runtime_error("a server ended with " + std::to_string(*status));
    const std::string status = contentsOf("/proc/" + std::to_string(server_.id()) + "/status");
    const std::string field = "RssAnon:"; // without the program's own pages, which come and go
    kilobytes_.push_back(std::stod(status.substr(status.find(field) + field.size())));
}

void Site::checkMemory() const {
    const auto middle = kilobytes_.begin() + std::ssize(kilobytes_) / 2;
    const double peak = *std::max_element(kilobytes_.begin(), middle + 1);
    const double mean = std::accumulate(middle, kilobytes_.end(), 0.0) / static_cast<double>(kilobytes_.end() - middle);
    std::printf("Memory: at most %.0f kB in the first half, %.0f on average in the second, and %.0f at its end\n", peak,
                mean, kilobytes_.back());
    if (mean > peak + memorySlack) throw std::runtime_error("a server's memory is not flat");
}

std::string Site::leftovers() const {
    std::ostringstream left;
    if (const int more = openFiles() - filesAtStart_; more > 0) left << ' ' << more << " open files;";
    const std::string metrics = get("/metrics");
    for (const char* name : {"limner_rooms", "limner_players", "limner_seats", "limner_websockets",
                             "limner_match_rooms", "limner_match_held_seats"})
        if (const double count = metric(metrics, name); count != 0) left << ' ' << name << ' ' << count << ';';
    const std::string rooms = get("/rooms");
    if (!rooms.starts_with("HTTP/1.1 200") || rooms.find("arena") != std::string::npos) left << " /rooms is " << rooms;
    return left.str();
}

void Site::stop() {
    server_.signal(SIGTERM);
    if (!comesTrue([this] { return server_.status(); }) || server_.status() != 0)
        throw std::runtime_error("a server did not stop cleanly");
}

} // namespace limner::soak
