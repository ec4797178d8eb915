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
constexpr std::size_t mostUnconfirmedInputs = 4096;
/// Of the texts and fields in one upload, which must fit in a packet.
constexpr std::size_t maxUploadedRecords = limit::clientPacket / 2 + (8 << 10);
/// Pixels by which the view may move before the room is told.
constexpr double viewSlack = 64;

std::size_t sizeOf(const ReliableMessage& reliable) {
    return sizeof(ReliableMessage) + reliable.name.size() + reliable.text.size() + reliable.fields.bytes() +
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

// The tab may be closing, so the shared components are withdrawn, but for those that pass on. They would otherwise
// stand still until the seat lapsed.
void Session::suspend() {
    Update last;
    if (uploaded_ && view_) {
        EntityList kept = *uploaded_;
        std::erase_if(kept, [](const Entity& each) { return !each.state.has(EntityState::passesOnFlag); });
        upload(kept, *view_, last);
    }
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
    earlierInputs_ += std::exchange(confirmed_, 0) + unconfirmed_.size();
    unsent_ = {};
    unconfirmed_.clear();
    buttons_ = {};
    corrections_.clear();
    uploaded_.reset();
    view_.reset();
}

bool Session::take(const Snapshot& snapshot) {
    if (snapshot.confirmed - confirmed_ > unconfirmed_.size() - unsent_[0].size()) return false;
    for (; confirmed_ < snapshot.confirmed; ++confirmed_) unconfirmed_.pop_front();
    corrections_ = snapshot.corrections;

    for (std::string_view messages = snapshot.messages.value_or(""); !messages.empty();) {
        ReliableMessage reliable;
        if (!takeMessage(messages, reliable)) return false;
        inboxBytes_ += sizeOf(inbox_.emplace_back(std::move(reliable)));
        while (inboxBytes_ > maxInboxBytes) {
            report("the game has missed some messages: 16 MB came while it was not running");
            applyNext(nullptr);
        }
    }
    const Timeline::Result result = timeline_.add(snapshot.tick, confirmedInputs(), snapshot.fresh, snapshot.entities);
    // The room may share fewer later, and a new connection starts with a whole snapshot.
    if (result == Timeline::Result::TooMany) connection_.retry("the room has more than 65,536 components in sight");
    return result != Timeline::Result::Malformed;
}

void Session::applyNext(Listener* listener) {
    const ReliableMessage reliable = std::move(inbox_.front());
    inbox_.pop_front();
    inboxBytes_ -= sizeOf(reliable);
    const bool hadNoSeat = id() == 0;
    roomState_.apply(reliable, listener);
    const auto place = static_cast<std::size_t>(reliable.whole(0));
    if (reliable.kind == ReliableMessage::Seat) {
        handleSeat(listener, hadNoSeat);
    } else if (reliable.kind == ReliableMessage::Query && listener) {
        answerQuery(reliable);
    } else if (reliable.kind == ReliableMessage::PassedOn && listener) {
        listener->passedOn(static_cast<std::uint32_t>(reliable.whole(0)));
    } else if (reliable.kind == ReliableMessage::Companion && place > 0 && place < places_.size()) {
        const Player* companion = player(reliable.player);
        places_[place] = companion ? Place{companion->name, companion->id} : Place();
    }
}

void Session::handleSeat(Listener* listener, bool isFirst) {
    if (isFirst) return;
    for (auto& [serial, query] : queries_) query.isLost = true;
    for (std::size_t place = 1; place < places_.size(); ++place) {
        places_[place].player = 0;
        if (places_[place].name) askForPlace(place);
    }
    if (listener) listener->reseated();
}

std::size_t Session::places() const {
    std::size_t count = places_.size();
    while (count > 1 && !places_[count - 1].name) --count;
    return count;
}

std::optional<std::size_t> Session::placeOf(PlayerId player) const {
    for (std::size_t place = 0; player != 0 && place < places_.size(); ++place)
        if (playerAt(place) == player) return place;
    return std::nullopt;
}

void Session::askForPlace(std::size_t place) {
    const std::optional<std::string>& name = places_[place].name;
    connection_.post({.kind = ReliableMessage::Companion,
                      .text = name.value_or(""),
                      .numbers = {static_cast<double>(place), name ? 1.0 : 0.0}});
}

int Session::addPlayer(std::string_view name) {
    for (std::size_t place = 1; place < places_.size(); ++place) {
        if (places_[place].name) continue;
        places_[place].name = plainText(name, limit::nameLength);
        askForPlace(place);
        return static_cast<int>(place);
    }
    report("addPlayer() did nothing: a client may have four players");
    return -1;
}

void Session::removePlayer(int place) {
    if (place < 1 || place >= std::ssize(places_))
        return report("removePlayer() did nothing: expected a place from 1 to 3");
    places_[place] = {};
    askForPlace(place);
}

void Session::takeOver(Session& earlier) {
    for (std::size_t place = 1; place < places_.size(); ++place) {
        places_[place].name = earlier.places_[place].name;
        if (places_[place].name) askForPlace(place);
    }
    queries_ = std::move(earlier.queries_);
    lastQuery_ = earlier.lastQuery_;
    for (auto& [serial, query] : queries_) query.isLost = true;
}

void Session::query(const StorageRequest& request, PlayerId subject, std::function<void(const StorageResult&)> done) {
    ReliableMessage message{.kind = ReliableMessage::Query, .numbers = {double(++lastQuery_), double(subject)}};
    encodeStorage(request, message.text);
    std::string cause = options().spectates ? "a spectator can only watch" : request.fault();
    const bool isSent = cause.empty() && connection_.post(message);
    if (cause.empty()) cause = "the client has lost its seat";
    queries_[lastQuery_] = {request.failure() + ": " + cause, std::move(done), !isSent};
}

void Session::answerQuery(const ReliableMessage& reliable) {
    const auto node = queries_.extract(reliable.whole(0));
    if (!node) return;
    StorageResult result;
    node.mapped().done(decodeStorage(reliable.text, result) ? result : StorageResult{node.mapped().failure});
}

void Session::failLostQueries() {
    std::vector<Query> lost;
    std::erase_if(queries_, [&](const auto& each) {
        const bool isLost = each.second.isLost || connection_.status() == Status::Closed;
        if (isLost) lost.push_back(each.second);
        return isLost;
    });
    for (const Query& query : lost) query.done({query.failure});
}

void Session::receive(Listener& listener) {
    ++ticks_;
    seconds_ += 1.0 / tickRate_;
    network().passTime(1.0 / tickRate_);
    poll();
    while (!inbox_.empty()) applyNext(&listener);
    failLostQueries();
    timeline_.advance(1.0 / tickRate_, roomState_, listener);
    if (const Status now = connection_.status(); std::exchange(status_, now) != now) listener.statusChanged(now);
}

std::optional<TickControls> Session::steer(std::span<const Controls> controls) {
    if (connection_.status() != Status::Connected || options().spectates ||
        unconfirmed_.size() >= mostUnconfirmedInputs)
        return std::nullopt;
    if (roomRate_ != tickRate_) {
        connection_.fail("the room ticks " + std::to_string(roomRate_) + " times a second, and this game " +
                         std::to_string(tickRate_));
        return std::nullopt;
    }
    TickControls& exact = unconfirmed_.emplace_back();
    for (std::size_t place = 0; place < exact.size(); ++place) {
        const Input input = Input::of(place < controls.size() ? controls[place] : Controls(), timeline_.moment());
        exact[place] = unsent_[place].emplace_back(input).controls(buttons_[place]);
        // A button may be a shot, and is sent at once, since the room can rewind only a short way.
        urgent_ = urgent_ || exact[place].buttons != 0 || buttons_[place] != 0;
        buttons_[place] = exact[place].buttons;
    }
    return exact;
}

void Session::send(const EntityList& owned, const Rect& view, std::uint32_t digest) {
    const bool due = ticks_ % ticksInSnapshot(tickRate_) == 0;
    const bool urgent = std::exchange(urgent_, false) && ticks_ % std::max(tickRate_ / 60, 1) == 0;
    if (connection_.status() != Status::Connected || !(due || urgent)) return;
    Update update;
    if (!unsent_[0].empty()) {
        update.steering = {unsent_[0], digest};
        if (places() > 1)
            update.companions.emplace(unsent_.begin() + 1, unsent_.begin() + static_cast<std::ptrdiff_t>(places()));
        for (std::vector<Input>& inputs : unsent_) inputs.clear();
    }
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

    EntityList entityList;
    std::size_t recordBytes = 0;
    for (const Entity& entity : owned) {
        recordBytes += entity.state.recordBytes();
        if (entityList.size() == limit::ownedEntities || recordBytes > maxUploadedRecords) break;
        entityList.push_back(entity);
    }
    if (entityList.size() < owned.size())
        report(recordBytes > maxUploadedRecords
                   ? "a client can share 136 kB of texts and fields at once; the rest wait their turn"
                   : "a client can share 256 components at once; the rest wait their turn");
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
