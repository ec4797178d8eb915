#pragma once

#include "host/service.hpp"

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace limner::net {

/// Puts a service behind a simulated slow link, for --lag. Opening, messages and closing are all delayed.
class LaggedService final : public Service {
public:
    /// How often it should advance, since nothing arrives in between.
    static constexpr double advanceRate = 500;

    /// `inner` advances at its own rate. A connection with more than `mostInFlight` bytes on their way to it is closed.
    LaggedService(Service& inner, double innerRate, int ms, std::size_t mostInFlight);
    ~LaggedService() override;

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !links_.empty() || inner_.busy(); }
    void finish() override { inner_.finish(); }

private:
    struct Event;
    struct SlowLink;

    void arrive(SlowLink& link);
    void depart(SlowLink& link);

    Service& inner_;
    double period_;
    int ms_;
    std::size_t mostInFlight_;
    std::vector<std::unique_ptr<SlowLink>> links_;
    std::unordered_map<ClientConnection*, SlowLink*> byConnection_;
    std::uint64_t seed_ = 0;
    double now_ = 0;
    double nextAdvance_ = 0;
};

} // namespace limner::net
