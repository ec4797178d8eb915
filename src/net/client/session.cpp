#include "client/session.hpp"

#include "entity_delta.hpp"
#include "plain_text.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

/// The most bytes of messages that a hidden page keeps. Older ones are applied without calling handlers.
constexpr std::size_t maxInboxBytes = 16 << 20;
constexpr std::size_t maxUnconfirmed = 4096;
/// Pixels by which the view may move before the room is told.
constexpr double viewSlack = 64;

std::size_t sizeOf(const ReliableMessage& reliable) {
    return sizeof(ReliableMessage) + reliable.name.size() + reliable.text.size() +
           reliable.numbers.size() * sizeof(double);
}

ClientOptions withPlainName(ClientOptions options) {
    options.name = plainText(options.name, limit::nameLength);
    return options;
}

} // namespace

Session::Session(ClientOptions options, std::unique_ptr<Network> network, int tickRate)
    : connection_(withPlainName(std::move(options)), std::move(network)), tickRate_(tickRate) {
    connection_.network().wake = [this] { wake(); };
    if (Tab* tab = connection_.network().tab()) {
        tab->onPageHide = [this] { suspend(); };
        tab->onPageShow = [this] { connection_.resume(); };
    }
}

// The tab may be closing, so the shared components are withdrawn. They would otherwise stand still until the seat
// lapsed.
void Session::suspend() {
    Update last;
    if (uploaded_ && view_) upload({}, *view_, last);
    connection_.suspend(std::move(last));
}

// While the game ticks, pings and receipts travel with its updates.
void Session::wake() {
    poll();
    if (std::exchange(ticksAtWake_, ticks_) == ticks_) connection_.send({});
}

void Session::poll() {
    connection_.poll([this](const Welcome& welcome, bool resumed) { welcomed(welcome, resumed); },
                     [this](const Snapshot& snapshot) { return take(snapshot); });
}

void Session::welcomed(const Welcome& welcome, bool resumed) {
    roomRate_ = static_cast<int>(welcome.tickRate);
    trusted_ = welcome.trustsClients;
    timeline_.restart(roomRate_, resumed);
    unsent_.clear();
    unconfirmed_.clear();
    confirmed_ = 0;
    buttons_ = 0;
    correction_.reset();
    uploaded_.reset();
    view_.reset();
}

bool Session::take(const Snapshot& snapshot) {
    if (snapshot.confirmed - confirmed_ > unconfirmed_.size() - unsent_.size()) return false;
    for (; confirmed_ < snapshot.confirmed; ++confirmed_) unconfirmed_.pop_front();
    correction_ = snapshot.correction;

    for (std::string_view messages = snapshot.messages.value_or(""); !messages.empty();) {
        ReliableMessage reliable;
        if (!takeMessage(messages, reliable)) return false;
        inboxBytes_ += sizeOf(inbox_.emplace_back(std::move(reliable)));
        while (inboxBytes_ > maxInboxBytes) {
            report("the game has missed some messages: 16 MB came while it was not running");
            applyNext(nullptr);
        }
    }
    const Timeline::Result result = timeline_.add(snapshot.tick, snapshot.fresh, snapshot.entities);
    // The room may share fewer later, and a new connection starts with a whole snapshot.
    if (result == Timeline::Result::TooMany) connection_.retry("the room has more than 65,536 components in sight");
    return result != Timeline::Result::Malformed;
}

void Session::applyNext(Listener* listener) {
    const ReliableMessage reliable = std::move(inbox_.front());
    inbox_.pop_front();
    inboxBytes_ -= sizeOf(reliable);
    roomState_.apply(reliable, listener);
}

void Session::receive(Listener& listener) {
    ++ticks_;
    seconds_ += 1.0 / tickRate_;
    poll();
    while (!inbox_.empty()) applyNext(&listener);
    timeline_.advance(1.0 / tickRate_, roomState_, listener);
    if (const Status now = connection_.status(); std::exchange(status_, now) != now) listener.statusChanged(now);
}

std::optional<Controls> Session::steer(const Controls& controls) {
    if (connection_.status() != Status::Connected || unconfirmed_.size() >= maxUnconfirmed) return std::nullopt;
    if (roomRate_ != tickRate_) {
        connection_.fail("the room ticks " + std::to_string(roomRate_) + " times a second, and this game " +
                         std::to_string(tickRate_));
        return std::nullopt;
    }
    const Controls exact = unsent_.emplace_back(Input::of(controls, timeline_.moment())).controls(buttons_);
    // A button may be a shot, and is sent at once, since the room can rewind only a short way.
    urgent_ = exact.buttons != 0 || buttons_ != 0;
    buttons_ = exact.buttons;
    return unconfirmed_.emplace_back(exact);
}

void Session::send(const EntityList& owned, const Rect& view, std::uint32_t digest) {
    const bool due = ticks_ % ticksInSnapshot(tickRate_) == 0;
    const bool urgent = std::exchange(urgent_, false) && ticks_ % std::max(tickRate_ / 60, 1) == 0;
    if (connection_.status() != Status::Connected || !(due || urgent)) return;
    Update update;
    if (!unsent_.empty()) update.steering = {std::exchange(unsent_, {}), digest};
    if (due && trusted_) upload(owned, view, update);
    if (!trusted_ && !owned.empty()) report("share() does nothing here: this room does not trust its clients");
    connection_.send(std::move(update));
}

void Session::upload(const EntityList& owned, const Rect& view, Update& update) {
    if (!view_ ||
        std::max({std::abs(view.x - view_->x), std::abs(view.y - view_->y), std::abs(view.right() - view_->right()),
                  std::abs(view.bottom() - view_->bottom())}) > viewSlack) {
        view_ = view;
        update.view = {roundToInt32(view.x), roundToInt32(view.y), roundToInt32(view.width), roundToInt32(view.height)};
    }
    if (uploaded_ && uploaded_->empty() && owned.empty()) return;

    if (owned.size() > limit::ownedEntities)
        report("a client can share 256 components at once; the rest wait their turn");
    EntityList entityList(owned.begin(),
                          owned.begin() + static_cast<std::ptrdiff_t>(std::min(owned.size(), limit::ownedEntities)));
    const EntityList before = std::move(uploaded_).value_or(EntityList());
    forEachOfBoth(before, entityList, [](const Entity* old, Entity* entity) {
        if (old && entity) entity->state.stepFrom(old->state.numbers);
    });
    uploadBytes_.clear();
    encodeDelta(before, entityList, uploadBytes_);
    uploaded_ = std::move(entityList);
    update.upload = {static_cast<std::uint64_t>(seconds_ * 1000 + 0.5), uploadBytes_};
}

void Session::chat(std::string_view text) {
    if (std::string line = plainText(text, limit::chatLength); !line.empty())
        connection_.post({.kind = ReliableMessage::Chat, .text = std::move(line)});
}

void Session::rename(std::string_view name) {
    if (std::string line = plainText(name, limit::nameLength); !line.empty())
        connection_.post({.kind = ReliableMessage::Name, .text = std::move(line)});
}

void Session::send(const Message& message) {
    connection_.post(ReliableMessage::of(message, message.to));
}

void Session::set(std::string_view key, std::string_view value) {
    if (connection_.post({ReliableMessage::Value, 0, std::string(key), std::string(value)}))
        roomState_.setOptimistically(key, value);
}

Traffic Session::traffic() const {
    Traffic traffic = connection_.traffic();
    traffic.delay = timeline_.delay() * 1000;
    return traffic;
}

} // namespace limner::net
