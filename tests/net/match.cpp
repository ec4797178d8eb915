#include "net/match.hpp"

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

Point somewhereInThePlaza(Random& random) {
    constexpr double margin = 180;
    return {random.range(arena::plaza.x + margin, arena::plaza.right() - margin),
            random.range(arena::plaza.y + margin, arena::plaza.bottom() - margin)};
}

double angleOf(Point way) {
    return trig::atan2(way.y, way.x);
}

} // namespace

void Referee::join(Player& player) {
    arena::Room::join(player);
    player.body->setCenter(somewhereInThePlaza(random));
    if (play_ == Play::Brawl) arena::valueOf(*player.body, arena::Value::Health) = 1'000'000;
}

void Referee::steer(Player& player, Component& body, const Controls& controls) {
    const int score = player.score;
    arena::Room::steer(player, body, controls);
    if (player.score != score) counted_.emplace(player.id, arena::shotCount(body));
    for (Player* each : players()) arena::valueOf(*each->body, arena::Value::Pad) %= 4;
}

double Stats::smoothness() const {
    const auto even = std::count_if(paces.begin(), paces.end(), [](double pace) { return std::abs(pace - 1) <= 0.25; });
    return static_cast<double>(even) / static_cast<double>(paces.size());
}

double Stats::fairness(const std::set<ShotName>& counted) const {
    const auto fair =
        std::count_if(hits.begin(), hits.end(), [&](const ShotName& shot) { return counted.contains(shot); });
    return static_cast<double>(fair) / static_cast<double>(hits.size());
}

Fighter::Fighter(World& world, Client& client, Play play, std::uint64_t seed)
    : world_(world), client_(client), play_(play), random_(seed), walls_(arena::buildWalls(world)) {
    client.steer = arena::steer;
}

void Fighter::record(Stats* stats) {
    const Traffic now = client_.traffic();
    if (stats_) {
        constexpr int framing = 4 * 20;
        const double seconds = static_cast<double>(world_.frameNo() - since_) * world_.deltaTime();
        stats_->mostBytes =
            std::max(stats_->mostBytes, static_cast<double>(now.bytesIn - before_.bytesIn) / seconds + framing);
        stats_->corrections += now.corrections - before_.corrections;
        stats_->ping = client_.ping();
    }
    stats_ = stats;
    before_ = now;
    since_ = world_.frameNo();
}

Controls Fighter::think(const Component& body) {
    if (random_.chance(0.05)) goal_ = somewhereInThePlaza(random_);
    const double wanted = angleOf(goal_ - body.center());
    if (play_ == Play::Stroll) {
        heading_ += std::clamp(std::remainder(wanted - heading_, 2 * trig::pi), -0.06, 0.06);
        return {trig::direction(heading_), heading_};
    }
    if (random_.chance(0.1)) heading_ = std::round(wanted / (trig::pi / 4)) * (trig::pi / 4);
    const Component* target = client_.seen().nearest(body.center());
    if (!target) return {trig::direction(heading_)};
    const Point spot = target->center() + Point{random_.range(-30, 30), random_.range(-30, 30)};
    return {trig::direction(heading_), angleOf(spot - body.center()),
            play_ == Play::Dodge ? std::uint16_t{} : arena::fireButton};
}

void Fighter::watchOthers() {
    for (const Player& player : client_.players()) {
        if (!player.body || player.body.get() == client_.body()) continue;
        auto& before = player.body->data<std::optional<Point>>();
        if (before && stats_) stats_->paces.push_back(trig::length(player.body->center() - *before) / arena::runSpeed);
        before = player.body->center();
    }
}

void Fighter::tick() {
    const Ref<> body = client_.me() ? client_.me()->body : Ref<>();
    if (!body) return client_.update({});
    const Point from = body->center();
    const int shots = arena::shotCount(*body);
    const Controls controls = think(*body);
    client_.update(controls);
    if (play_ == Play::Stroll) watchOthers();
    if (!stats_ || !body) return;

    ++stats_->ticks;
    if (trig::length(body->center() - from - controls.move * arena::runSpeed) > 0.05) ++stats_->lateMoves;
    if (arena::shotCount(*body) > shots && arena::trace(world_, from, body->angle, client_.seen()).victim)
        stats_->hits.emplace_back(client_.me()->id, arena::shotCount(*body));
}

} // namespace limner::net
