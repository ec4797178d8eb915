#include "client/network.hpp"
#include "delay_line.hpp"

#include <cmath>

namespace limner::net {
namespace {

class LaggingSocket final : public Socket {
public:
    LaggingSocket(std::unique_ptr<Socket> socket, Network& clock, int ms, Random& seeds)
        : socket_(std::move(socket)), clock_(clock), out_(decltype(out_)::forLag(ms, seeds.bits())),
          in_(decltype(in_)::forLag(ms, seeds.bits())) {}

    void send(std::string_view message) override { out_.push(std::string(message), clock_.now()); }

    std::optional<std::string> receive() override {
        const double now = clock_.now();
        sendDue(now);
        while (auto message = socket_->receive()) in_.push(std::move(*message), now);
        return in_.pop(now);
    }

    std::optional<CloseReason> ending() override { return in_.due() ? std::nullopt : socket_->ending(); }

    void close(CloseCode code) override {
        sendDue(HUGE_VAL);
        socket_->close(code);
    }

private:
    void sendDue(double now) {
        while (const auto message = out_.pop(now)) socket_->send(*message);
    }

    std::unique_ptr<Socket> socket_;
    Network& clock_;
    DelayLine<std::string> out_;
    DelayLine<std::string> in_;
};

class LaggingNetwork final : public Network {
public:
    LaggingNetwork(std::unique_ptr<Network> network, int ms) : network_(std::move(network)), ms_(ms) {
        network_->wake = [this] {
            if (wake) wake();
        };
    }

    std::unique_ptr<Socket> dial(const std::string& url) override {
        return std::make_unique<LaggingSocket>(network_->dial(url), *network_, ms_, seeds_);
    }
    double now() override { return network_->now(); }
    std::string home() override { return network_->home(); }
    Tab* tab() override { return network_->tab(); }

private:
    std::unique_ptr<Network> network_;
    int ms_;
    Random seeds_;
};

} // namespace

std::unique_ptr<Network> withLag(std::unique_ptr<Network> network, int ms) {
    return std::make_unique<LaggingNetwork>(std::move(network), ms);
}

} // namespace limner::net
