#include "bot.hpp"

#include "entity_delta.hpp"
#include "plain_text.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner::bots {
namespace {

// How many times a second a bot does each of these.
constexpr double turnRate = 1;
constexpr double fireRate = 0.5;

/// In a relay, they all stay in sight of each other, in a field of this many pixels.
constexpr int fieldWidth = 800;
constexpr int fieldHeight = 600;
constexpr double stride = 240.0 / net::snapshotRate;

} // namespace

Bot::Bot(net::ClientOptions options, std::unique_ptr<net::Network> network, std::uint64_t seed, bool fires,
         Report& report)
    : connection_(std::move(options), std::move(network)), report_(report), random_(seed), fires_(fires),
      place_{random_.range(0, fieldWidth), random_.range(0, fieldHeight)} {
    connection_.network().wake = [this] { listen(); };
}

std::string Bot::problem() const {
    return net::plainText(connection_.problem(), net::limit::chatLength);
}

void Bot::listen() {
    connection_.poll([this](const net::Welcome& welcome, bool resumed) { welcomed(welcome, resumed); },
                     [this](const net::Snapshot& snapshot) {
                         measure(snapshot);
                         return true;
                     });
    countBytes();

    const bool playing = connection_.status() == net::Status::Connected;
    if (std::exchange(playing_, playing) == playing) return;
    report_.playing += playing ? 1 : -1;
    if (!playing) ++report_.dropped[problem()];
    if (!std::exchange(joined_, true)) ++report_.joined;
}

void Bot::welcomed(const net::Welcome& welcome, bool resumed) {
    if (joined_) ++(resumed ? report_.resumed : report_.rejoined);
    trusted_ = welcome.trustsClients;
    tickRate_ = static_cast<int>(welcome.tickRate);
    inputs_ = 0;
    unconfirmed_.clear();
    uploaded_.clear();
}

void Bot::measure(const net::Snapshot& snapshot) {
    Measurements& measurements = report_.measurements;
    const double time = now();
    roomTick_ = snapshot.tick;
    ++measurements.snapshots;
    if (heardAt_) measurements.gap.add(time - *heardAt_);
    heardAt_ = time;
    if (snapshot.echo) {
        // A ping is the connection's clock, in milliseconds.
        const auto clock = static_cast<std::uint32_t>(static_cast<std::int64_t>(time * 1000));
        measurements.roundTrip.add((double(clock - snapshot.echo->ping) - snapshot.echo->held) / 1000);
    }
    for (; !unconfirmed_.empty() && unconfirmed_.front().inputs <= snapshot.confirmed; unconfirmed_.pop_front())
        measurements.confirmation.add(time - unconfirmed_.front().at);
}

void Bot::countBytes() {
    const net::Traffic before = std::exchange(counted_, connection_.traffic());
    report_.measurements.bytesIn += counted_.bytesIn - before.bytesIn;
    report_.measurements.bytesOut += counted_.bytesOut - before.bytesOut;
}

void Bot::play() {
    listen();
    if (!playing_) return;
    if (turns_++ == 0 || random_.chance(turnRate / net::snapshotRate)) {
        controls_.move = trig::direction(random_.range(-trig::pi, trig::pi));
        controls_.aim = random_.range(-trig::pi, trig::pi);
    }
    net::Update update;
    trusted_ ? upload(update) : steer(update);
    report_.measurements.updates += update.empty() ? 0 : 1;
    connection_.send(std::move(update));
    countBytes();
}

void Bot::steer(net::Update& update) {
    controls_.buttons = random_.chance(fireRate / net::snapshotRate) && fires_ ? 1 : 0;
    ticksOwed_ += tickRate_;
    const int ticks = ticksOwed_ / net::snapshotRate;
    ticksOwed_ %= net::snapshotRate;
    if (ticks == 0) return;

    // A real client shows the room about two snapshots late, so its shots are judged that far back.
    const std::uint64_t shown = roomTick_ - std::min<std::uint64_t>(roomTick_, 2ULL * net::ticksInSnapshot(tickRate_));
    std::vector<net::Input> inputs;
    inputs.reserve(ticks);
    for (int i = 0; i < ticks; ++i)
        inputs.push_back(net::Input::of(controls_, static_cast<std::int32_t>((shown + i) * net::Input::momentsInTick)));
    inputs_ += inputs.size();
    unconfirmed_.push_back({inputs_, now()});
    update.steering = {std::move(inputs), net::notPredicting};
}

void Bot::upload(net::Update& update) {
    Point& way = controls_.move;
    if (way.x < 0 ? place_.x < 0 : place_.x > fieldWidth) way.x = -way.x;
    if (way.y < 0 ? place_.y < 0 : place_.y > fieldHeight) way.y = -way.y;
    place_ = place_ + way * stride;

    ComponentFields fields;
    fields.x = place_.x;
    fields.y = place_.y;
    fields.width = fields.height = 32;
    fields.color = Color::hsl(30, 1, 0.5);
    entityList_.assign(1, {1, {}});
    net::EntityState& state = entityList_.front().state;
    state.captureNumbers(fields, {}, 0);
    if (uploaded_.empty())
        update.view = {0, 0, fieldWidth, fieldHeight};
    else
        state.stepFrom(uploaded_.front().state.numbers);

    uploadBytes_.clear();
    encodeDelta(uploaded_, entityList_, uploadBytes_);
    std::swap(uploaded_, entityList_);
    update.upload = {turns_ * 1000 / net::snapshotRate, uploadBytes_};
}

} // namespace limner::bots
