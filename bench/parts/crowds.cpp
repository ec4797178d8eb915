#include "parts.hpp"

#include <limner/limner.hpp>

#include <algorithm>

using namespace limner;

namespace {

/// Nanoseconds a tick for each of `count` things.
double tickCost(World& world, int count) {
    constexpr int ticks = 60;
    return microseconds([&] {
               for (int tick = 0; tick < ticks; ++tick) world.step();
           }) *
           1000 / ticks / count;
}

/// A steady number of spawned components, of which some are replaced in each tick.
class Population {
public:
    Population(int count, bool oldestFirst) : members_(count), oldestFirst_(oldestFirst) {
        for (Component*& member : members_) member = &spawn();
        for (int tick = 0; tick < 30; ++tick) replace(count / 10);
    }

    /// Nanoseconds in the calls of one destroy and one spawn, with 1,000 of each in a tick.
    double calls() {
        double total = 0;
        replace(1000); // the other crowd has had the cache
        for (int tick = 0; tick < 5; ++tick) total += replace(1000).calls;
        return total / 5;
    }

    /// The same with what they add to the tick, where their storage is recycled. A tenth is replaced in each, so that
    /// this stands out from the tick's own noise.
    double inAll() {
        const int count = static_cast<int>(members_.size()) / 10;
        const int ticks = std::max(6, 300'000 / count);
        double total = 0;
        for (int tick = 0; tick < ticks; ++tick) total += replace(count).tick - replace(0).tick;
        return total * 1000 / ticks / count;
    }

private:
    struct Costs {
        double calls, tick;
    };

    Component& spawn() {
        Component& c = group_.spawn(4, 4, Color::white(), 1, 2);
        c.speedX = 1;
        return c;
    }

    Costs replace(int count) {
        chosen_.clear();
        for (int i = 0; i < count; ++i) {
            const std::size_t index = (oldestFirst_ ? next_++ : world_.random.bits()) % members_.size();
            chosen_.emplace_back(index, std::exchange(members_[index], nullptr));
            if (!chosen_.back().second) chosen_.pop_back(), --i;
        }
        Costs costs{};
        costs.tick = microseconds([&] {
            world_.step([&](double) {
                costs.calls = microseconds([&] {
                    for (auto& [index, member] : chosen_) {
                        member->destroy();
                        member = &spawn();
                    }
                });
            });
        });
        for (const auto& [index, member] : chosen_) members_[index] = member;
        return costs;
    }

    World world_;
    Group<> group_{world_};
    std::vector<Component*> members_;
    std::vector<std::pair<std::size_t, Component*>> chosen_;
    bool oldestFirst_;
    std::size_t next_ = 0;
};

} // namespace

void benchParticles(Part& part) {
    constexpr int count = 200'000;
    if (!part.begin("A tick of 200,000 things that fall, for each of them")) return;
    World ofComponents, ofLasting, ofBrief;
    std::vector<Component> components(count);
    for (Component& c : components) {
        c.physics = true;
        c.gravity = 0.1;
        c.speedX = ofComponents.random.range(-1, 1);
        ofComponents.add(c);
    }
    ParticleSystem lasting(ofLasting);
    lasting.burst(0, 0, count, {.life = 1'000'000, .gravity = 0.1, .alphaFade = 1e-7, .rotationSpeed = 0.1});
    ParticleSystem brief(ofBrief);
    brief.createEmitter(
        0, 0,
        {.life = 61, .gravity = 0.1, .alphaFade = 0.01, .rotationSpeed = 0.1, .rate = count, .randomSpread = true});

    const std::vector<Row> rows =
        part.inTurns({{"a Component", [&] { return tickCost(ofComponents, count); }},
                      {"a particle", [&] { return tickCost(ofLasting, count); }},
                      {"a particle that is born and dies in a second", [&] { return tickCost(ofBrief, count); }}});
    part.finish("ns", rows,
                {Ratio::lower("a particle's time against a Component's", rows[1].median() / rows[0].median()),
                 Ratio::lower("the same with its birth and death", rows[2].median() / rows[0].median())});
}

void benchSpawning(Part& part) {
    for (const bool oldestFirst : {true, false}) {
        if (!part.begin(std::string("One destroy and one spawn, taking ") +
                        (oldestFirst ? "the oldest" : "any at random")))
            continue;
        Population small(10'000, oldestFirst);
        Population large(1'000'000, oldestFirst);
        const std::vector<Row> rows =
            part.inTurns({{"the calls, among 10,000", [&] { return small.calls(); }},
                          {"the calls, among 1,000,000", [&] { return large.calls(); }},
                          {"with their share of the tick, among 10,000", [&] { return small.inAll(); }},
                          {"with their share of the tick, among 1,000,000", [&] { return large.inAll(); }}});
        part.finish(
            "ns", rows,
            {Ratio::lower("time among 1,000,000 against that among 10,000", rows[1].median() / rows[0].median()),
             Ratio::lower("the same with their share of the tick", rows[3].median() / rows[2].median())});
    }
}
