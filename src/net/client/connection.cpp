#include "client/connection.hpp"

#include "client/saved_seats.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner::net {
namespace {

// In seconds.
constexpr double longestSilence = 4;
constexpr double longestDial = 8;
constexpr double longestAsk = 15;
constexpr double firstBackOff = 0.25;
constexpr double longestBackOff = 4;
constexpr double pingInterval = 0.5;
/// A seat that was saved longer ago has surely lapsed.
constexpr double longestAbsence = 2 * resumeTime;

constexpr std::size_t maxUnsentBytes = 4 << 20;
constexpr int maxLag = 2000;

/// Whether reconnecting would only be refused again.
bool isFinal(CloseCode code) {
    return code == CloseCode::Broken || code == CloseCode::WrongData || code == CloseCode::BadText ||
           code > CloseCode::Abandoned;
}

} // namespace

Connection::Connection(ClientOptions options, std::unique_ptr<Network> network)
    : options_(std::move(options)), network_(std::move(network)), locator_(options_, network_->home()),
      givenName_(options_.name), now_(network_->now()), dialAt_(now_),
      sendBudget_(limit::reliableByteRate, 2 * limit::reliableByteRate) {
    random_ = Random(__builtin_bit_cast(std::uint64_t, now_));
    signsIn_ = !options_.token.empty();
    if (signsIn_) setCredential(std::string(options_.token));
    if (options_.lag < 0 || options_.lag > maxLag)
        report("the lag is " + std::to_string(options_.lag) + "; expected 0 to 2000 milliseconds. Using none");
    else if (options_.lag > 0)
        network_ = withLag(std::move(network_), options_.lag);
    for (const std::string* name : {&options_.game, &options_.room})
        if (name->size() > limit::key) fail("the name " + inQuotes(*name) + " is over 64 bytes");
    if (!locator_.hasServer()) { // this is not an error, so it is not reported
        state_ = State::Closed;
        problem_ = noServer;
    }
    if (options_.spectates && options_.match && options_.match->room.empty())
        fail("a spectator must name its room, in `room` or in the match's `room`");
    if (state_ != State::Closed && !options_.spectates) reclaimSeat();
}

void Connection::reclaimSeat() {
    Tab* tab = network_->tab();
    const std::optional<SavedSeat> saved = tab ? SavedSeats(*tab).take(locator_) : std::nullopt;
    // A page that is back from the cache is up to date, unless another page has used the seat meanwhile.
    if (!saved || (saved->token == token_ && saved->attempts == attempts_ && attempts_ > 0)) return;

    if (!signsIn_ && !saved->guestKey.empty()) options_.token = guestKey_ = saved->guestKey;
    const bool isRenamed = !givenName_.empty() && givenName_ != saved->givenName;
    if (!isRenamed) options_.name = saved->name;
    if (saved->token.empty() || tab->date() - saved->date > longestAbsence) return;

    locator_.returnTo(saved->route);
    token_ = saved->token;
    attempts_ = saved->attempts;
    playedAt_ = now_;
    returning_ = reloaded_ = true;
    channel_.restart();
    if (isRenamed) post({.kind = ReliableMessage::Name, .text = options_.name});
}

void Connection::suspend(Update last) {
    if (state_ == State::Closed || state_ == State::Suspended) return;
    sendLast(std::move(last));
    hangUp(CloseCode::Abandoned);
    locator_.failed(false);
    state_ = State::Suspended;
    Tab& tab = *network_->tab();
    SavedSeats(tab).add({locator_.route(), locator_.isSeated() ? token_ : "", attempts_, guestKey_, options_.name,
                         givenName_, tab.date()});
}

void Connection::resume() {
    if (state_ != State::Suspended) return;
    state_ = State::Waiting;
    returning_ = true;
    dialAt_ = now_;
    reclaimSeat();
}

void Connection::offerGuestKey(std::string_view key) {
    if (options_.token.empty() && key.size() <= limit::key) options_.token = guestKey_ = key;
}

void Connection::setCredential(std::string_view credential) {
    // A client made without a token may be on a server that a link chose, which must not be given one.
    if (!signsIn_) return report("setToken() did nothing: it replaces the token that a client was made with");
    options_.token = trimmed(credential);
    if (options_.token.size() > limit::credential) fail("the token is over 8,192 bytes");
}

Status Connection::status() const {
    if (state_ == State::Closed) return Status::Closed;
    if (state_ == State::Playing) return Status::Connected;
    return hasPlayed_ ? Status::Reconnecting : Status::Connecting;
}

std::uint32_t Connection::milliseconds() const {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(now_ * 1000));
}

template <class Packet>
void Connection::transmit(const Packet& packet) {
    packet_.clear();
    encode(packet, packet_);
    traffic_.bytesOut += packet_.size();
    socket_->send(packet_);
}

void Connection::dial() {
    silence_ = 0;
    const std::optional<MatchRequest> matchRequest = locator_.matchRequest();
    state_ = matchRequest ? State::Asking : State::Dialling;
    socket_ = network_->dial(matchRequest ? locator_.matchUrl() : locator_.takeUrl());
    if (matchRequest) return transmit(MatchQuery{.credential = options_.token, .request = *matchRequest});
    // A resume token is sent only to the room that issued it.
    const bool seated = locator_.isSeated();
    transmit(Hello{protocolVersion, options_.game, options_.name, options_.token, seated ? token_ : std::string_view(),
                   ++attempts_, channel_.received(), seated && reloaded_, options_.spectates});
}

void Connection::poll(const std::function<void(const Welcome&, bool)>& welcomed,
                      const std::function<bool(const Snapshot&)>& take) {
    const double before = std::exchange(now_, network_->now());
    // A stall of this program does not count as silence, since the server's packets may be waiting.
    const double elapsed = std::min(now_ - before, 1.0);
    silence_ += elapsed;
    // The back-off decays only during play, so a server that keeps dropping the client is not hammered.
    if (state_ == State::Playing) backOff_ = std::max(backOff_ - elapsed, 0.0);
    if (state_ == State::Waiting && now_ >= dialAt_) dial();

    while (const auto packet = socket_ ? socket_->receive() : std::nullopt) {
        silence_ = 0;
        traffic_.bytesIn += packet->size();
        const bool sound = state_ == State::Asking     ? handleMatchAnswer(*packet)
                           : state_ == State::Dialling ? handleWelcome(*packet, welcomed)
                                                       : handleSnapshot(*packet, take);
        if (!sound) fail("the server does not speak Limner's protocol");
    }
    if (!socket_) return;
    if (const auto ending = socket_->ending())
        ended(*ending);
    else if (silence_ > (state_ == State::Asking     ? longestAsk
                         : state_ == State::Dialling ? longestDial
                                                     : longestSilence))
        retry("the server does not answer");
}

bool Connection::handleMatchAnswer(std::string_view packet) {
    MatchAnswer answer;
    if (!decode(packet, answer)) return false;
    // The matchmaker refuses a token that expired during play, but the room still accepts it for a resume.
    const bool mayResume = answer.status == 401 && locator_.isSeated() && now_ < playedAt_ + resumeTime;
    // An unavailable directory cannot say whether the room has closed, but by now the seat has lapsed.
    if (answer.status >= 500 && now_ > playedAt_ + resumeTime + longestDial) locator_.unseated();
    if (answer.status == 429 || answer.status >= 500 || mayResume) {
        retry(answer.error);
    } else if (answer.status != 200) {
        refused(answer.error);
    } else if (!locator_.answered(answer)) {
        fail("the matchmaker gave an address without TLS; its --public-url should start with wss:");
    } else {
        hangUp(CloseCode::Leaving);
        dial();
    }
    return true;
}

bool Connection::handleWelcome(std::string_view packet, const std::function<void(const Welcome&, bool)>& welcomed) {
    Welcome welcome;
    if (!decode(packet, welcome)) return false;
    const bool resumed = welcome.token == token_ && !reloaded_;
    if (!resumed && !token_.empty() && !reloaded_ && !channel_.restart())
        report("some messages may not have arrived: the player's seat was lost before they were confirmed");
    if (!channel_.resume(welcome.received)) return false;
    token_ = welcome.token;
    returning_ = reloaded_ = false;
    identity_ = welcome.identity;
    if (!welcome.guestKey.empty()) options_.token = guestKey_ = welcome.guestKey;
    locator_.welcomed();
    state_ = State::Welcomed;
    pingAt_ = now_;
    roundTrip_ = 0;
    welcomed(welcome, resumed);
    return true;
}

bool Connection::handleSnapshot(std::string_view packet, const std::function<bool(const Snapshot&)>& take) {
    Snapshot snapshot;
    if (!decode(packet, snapshot) || (snapshot.received && !channel_.confirm(*snapshot.received))) return false;
    if (snapshot.messages) channel_.noteReceived(snapshot.messages->size());
    if (snapshot.echo) {
        const double sample = std::max(double(milliseconds() - snapshot.echo->ping) - snapshot.echo->held, 0.0) / 1000;
        roundTrip_ = roundTrip_ == 0 ? sample : roundTrip_ + (sample - roundTrip_) / 4;
    }
    if (!snapshot.behind) {
        state_ = State::Playing;
        hasPlayed_ = true;
        playedAt_ = now_;
        problem_.clear();
    } else if (snapshot.messages) {
        Update receipt; // so that the room can free what it has sent so far
        receipt.received = channel_.takeReceipt();
        transmit(receipt);
    }
    return take(snapshot);
}

void Connection::send(Update update) {
    if (state_ != State::Playing) return;
    update.received = channel_.takeReceipt();
    update.messages = channel_.takeWhile(
        [this](std::size_t size) { return sendBudget_.spend(double(size + messageOverhead), now_); });
    if (now_ >= pingAt_) {
        update.ping = milliseconds();
        pingAt_ = now_ + pingInterval;
    }
    if (!update.empty()) transmit(update);
}

bool Connection::post(const ReliableMessage& message) {
    std::string fault = message.fault();
    if (channel_.held() > maxUnsentBytes)
        fault = "a message was not sent: 4 MB are waiting, and they leave at 32 kB a second";
    if (!fault.empty()) report(fault);
    if (!fault.empty() || state_ == State::Closed) return false;
    if (message.kind == ReliableMessage::Name) options_.name = message.text;
    packet_.clear();
    encode(message, packet_);
    channel_.post(packet_);
    return true;
}

void Connection::ended(const Socket::CloseReason& ending) {
    const std::string why = ending.description();
    // The matchmaker may have another seat.
    const bool seatless = ending.code == CloseCode::NoSeat || ending.code == CloseCode::RoomFull;
    if (seatless && locator_.unseated()) return retry(returning_ ? "" : why);
    if (ending.code == CloseCode::Kicked) return fail(why);
    if (isFinal(ending.code)) return refused(why);
    if (ending.code == CloseCode::Flood) report("the server dropped the connection: " + why);
    retry(why);
}

/// A refusal is final, unless the client was only trying a saved seat. It then asks as a new player would.
void Connection::refused(const std::string& why) {
    if (!std::exchange(returning_, false)) return fail(why);
    locator_ = RoomLocator(options_, network_->home());
    retry("");
}

void Connection::retry(const std::string& why) {
    hangUp(CloseCode::Abandoned);
    locator_.failed(state_ == State::Asking);
    state_ = State::Waiting;
    problem_ = why;
    backOff_ = std::clamp(2 * backOff_, firstBackOff, longestBackOff);
    dialAt_ = now_ + backOff_ * random_.range(0.5, 1); // so that a server's clients do not all come back at once
}

/// Also sends the waiting messages, as far as the server's rate limit allows.
void Connection::sendLast(Update update) {
    const TokenBucket usual = std::exchange(sendBudget_, {0, limit::clientPacket / 2.0});
    send(std::move(update));
    sendBudget_ = usual;
}

void Connection::leave() {
    if (state_ == State::Closed) return;
    if (state_ == State::Suspended) SavedSeats(*network_->tab()).take(locator_);
    sendLast({});
    if (hasPlayed_ && channel_.unsent() > 0)
        report("some messages were not sent: the client left while they were waiting");
    hangUp(CloseCode::Leaving);
    state_ = State::Closed;
    problem_ = "you have left";
}

void Connection::fail(const std::string& why) {
    hangUp(CloseCode::Leaving);
    state_ = State::Closed;
    problem_ = why;
    report("cannot play: " + why);
}

void Connection::hangUp(CloseCode code) {
    if (socket_) socket_->close(code);
    socket_.reset();
}

} // namespace limner::net
