#include "lagged.hpp"

#include "delay_line.hpp"

#include <string>

namespace limner::net {

struct Lagged::Passing {
    enum class Kind : std::uint8_t { Open, Message, Close };

    Kind kind;
    std::string text; // the room, the message or the reason
    Farewell code = Farewell::Lost;
};

/// The line that the inner service has. It outlasts the real one, or the reverse, by the delay.
struct Lagged::SlowLink final : Line {
    SlowLink(Line& line, int ms, std::uint64_t seed)
        : real(&line), in(DelayLine<Passing>::forLag(ms, seed)), out(decltype(out)::forLag(ms, ~seed)) {}

    void send(std::string_view message) override {
        inFlight += message.size();
        tick.push_back({Passing::Kind::Message, std::string(message)});
    }
    std::size_t backlog() const override { return real ? real->backlog() : 0; }
    void close(Farewell code, std::string_view reason) override {
        served = false;
        tick.push_back({Passing::Kind::Close, std::string(reason), code});
    }

    Line* real;          // null once that has closed
    bool served = false; // the inner service has this
    Pass pass;           // until its opening has arrived
    DelayLine<Passing> in;
    DelayLine<std::vector<Passing>> out; // what was sent in one tick travels together
    std::vector<Passing> tick;
    std::size_t inFlight = 0;
};

Lagged::Lagged(Service& inner, double innerRate, int ms, std::size_t mostInFlight)
    : inner_(inner), period_(1 / innerRate), ms_(ms), mostInFlight_(mostInFlight) {}

Lagged::~Lagged() {
    for (const auto& link : links_) link->real = nullptr;
    for (const auto& link : links_)
        if (std::exchange(link->served, false)) inner_.closed(*link, Farewell::GoingAway, now_);
}

void Lagged::opened(Line& line, const Pass& pass, double now) {
    SlowLink& link = *links_.emplace_back(std::make_unique<SlowLink>(line, ms_, ++seed_));
    byLine_[&line] = &link;
    link.pass = pass;
    link.in.push({Passing::Kind::Open, ""}, now);
}

void Lagged::received(Line& line, std::string_view message, double now) {
    byLine_.at(&line)->in.push({Passing::Kind::Message, std::string(message)}, now);
}

void Lagged::closed(Line& line, Farewell code, double now) {
    SlowLink& link = *byLine_.at(&line);
    byLine_.erase(&line);
    link.real = nullptr;
    link.in.push({Passing::Kind::Close, {}, code}, now);
}

void Lagged::advance(double now) {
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

void Lagged::arrive(SlowLink& link) {
    while (const auto passing = link.in.pop(now_)) {
        if (passing->kind == Passing::Kind::Open) {
            link.served = true;
            inner_.opened(link, std::exchange(link.pass, {}), now_);
        } else if (link.served && passing->kind == Passing::Kind::Message) {
            inner_.received(link, passing->text, now_);
        } else if (std::exchange(link.served, false)) {
            inner_.closed(link, passing->code, now_);
        }
    }
}

void Lagged::depart(SlowLink& link) {
    const auto hangUp = [&](Farewell code, std::string_view reason) {
        link.real->close(code, reason);
        closed(*link.real, code, now_);
    };
    if (link.real && link.inFlight > mostInFlight_) hangUp(Farewell::TryLater, "too much is on its way to this client");
    while (const auto tick = link.out.pop(now_)) {
        for (const Passing& passing : *tick) {
            if (!link.real) break;
            if (passing.kind == Passing::Kind::Close) {
                hangUp(passing.code, passing.text);
            } else {
                link.inFlight -= passing.text.size();
                link.real->send(passing.text);
            }
        }
    }
}

} // namespace limner::net
