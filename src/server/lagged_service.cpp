#include "lagged_service.hpp"

#include "delay_line.hpp"

#include <string>

namespace limner::net {

struct LaggedService::Event {
    enum class Kind : std::uint8_t { Open, Message, Close };

    Kind kind;
    std::string text; // the room, the message or the reason
    CloseCode code = CloseCode::Lost;
};

/// The connection that the inner service sees. It closes one delay before or after the real one.
struct LaggedService::SlowLink final : ClientConnection {
    SlowLink(ClientConnection& connection, int ms, std::uint64_t seed)
        : real(&connection), in(DelayLine<Event>::forLag(ms, seed)), out(decltype(out)::forLag(ms, ~seed)) {}

    void send(std::string_view message) override {
        inFlight += message.size();
        tick.push_back({Event::Kind::Message, std::string(message)});
    }
    std::size_t backlog() const override { return real ? real->backlog() : 0; }
    void close(CloseCode code, std::string_view reason) override {
        served = false;
        tick.push_back({Event::Kind::Close, std::string(reason), code});
    }

    ClientConnection* real; // null once that has closed
    bool served = false;    // the inner service has this connection open
    Handshake handshake;    // until its opening has arrived
    DelayLine<Event> in;
    DelayLine<std::vector<Event>> out; // what was sent in one tick travels together
    std::vector<Event> tick;
    std::size_t inFlight = 0;
};

LaggedService::LaggedService(Service& inner, double innerRate, int ms, std::size_t mostInFlight)
    : inner_(inner), period_(1 / innerRate), ms_(ms), mostInFlight_(mostInFlight) {}

LaggedService::~LaggedService() {
    for (const auto& link : links_) link->real = nullptr;
    for (const auto& link : links_)
        if (std::exchange(link->served, false)) inner_.closed(*link, CloseCode::GoingAway, now_);
}

void LaggedService::opened(ClientConnection& connection, const Handshake& handshake, double now) {
    SlowLink& link = *links_.emplace_back(std::make_unique<SlowLink>(connection, ms_, ++seed_));
    byConnection_[&connection] = &link;
    link.handshake = handshake;
    link.in.push({Event::Kind::Open, ""}, now);
}

void LaggedService::received(ClientConnection& connection, std::string_view message, double now) {
    byConnection_.at(&connection)->in.push({Event::Kind::Message, std::string(message)}, now);
}

void LaggedService::closed(ClientConnection& connection, CloseCode code, double now) {
    SlowLink& link = *byConnection_.at(&connection);
    byConnection_.erase(&connection);
    link.real = nullptr;
    link.in.push({Event::Kind::Close, {}, code}, now);
}

void LaggedService::advance(double now) {
    now_ = now;
    for (const auto& link : links_) arrive(*link);
    if (now >= nextAdvance_) {
        nextAdvance_ = std::max(nextAdvance_ + period_, now + period_ / 2);
        inner_.advance(now);
        for (const auto& link : links_)
            if (!link->tick.empty()) link->out.push(std::exchange(link->tick, {}), now);
    }
    for (const auto& link : links_) depart(*link);
    std::erase_if(links_, [](const auto& link) { return !link->real && !link->served && !link->in.due(); });
}

void LaggedService::arrive(SlowLink& link) {
    while (const auto passing = link.in.pop(now_)) {
        if (passing->kind == Event::Kind::Open) {
            link.served = true;
            inner_.opened(link, std::exchange(link.handshake, {}), now_);
        } else if (link.served && passing->kind == Event::Kind::Message) {
            inner_.received(link, passing->text, now_);
        } else if (std::exchange(link.served, false)) {
            inner_.closed(link, passing->code, now_);
        }
    }
}

void LaggedService::depart(SlowLink& link) {
    const auto hangUp = [&](CloseCode code, std::string_view reason) {
        link.real->close(code, reason);
        closed(*link.real, code, now_);
    };
    if (link.real && link.inFlight > mostInFlight_)
        hangUp(CloseCode::TryLater, "too much is on its way to this client");
    while (const auto tick = link.out.pop(now_)) {
        for (const Event& passing : *tick) {
            if (!link.real) break;
            if (passing.kind == Event::Kind::Close) {
                hangUp(passing.code, passing.text);
            } else {
                link.inFlight -= passing.text.size();
                link.real->send(passing.text);
            }
        }
    }
}

} // namespace limner::net
