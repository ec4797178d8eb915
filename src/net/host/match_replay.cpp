#include "host/match_replay.hpp"

#include "strings.hpp"

#include <limner/net/replay.hpp>

#include <utility>

namespace limner::net {
namespace {

using EventKind = MatchEvent::Kind;

struct RecordedTicket final : Ticket {
    void lockRoom(bool /*locked*/) override {}
};

} // namespace

MatchReplay::MatchReplay(std::shared_ptr<const std::string> recording, const RoomMaker& make)
    : recording_(std::move(recording)), left_(*recording_) {
    const MatchHeader header = MatchHeader::take(left_);
    room_ = makeRoom(make, header.seed);
    room_->host().recordingName = header.name;
    std::string_view events = left_;
    if (MatchEvent first; first.take(events)) time_ = first.time;
}

bool MatchReplay::step() {
    const Host::Running running(room_->host());
    bool hasPlayed = false;
    MatchEvent event;
    // A file that a crash has cut short plays up to its last whole event.
    for (std::string_view rest = left_; problem_.empty() && event.take(rest); left_ = rest) {
        const bool standsAlone = event.kind == EventKind::Ticks || event.kind == EventKind::Answer;
        if (standsAlone && hasPlayed) break;
        play(event);
        room_->host().storage().takeOutgoing(); // the answers are in the recording
        if (!room_->host().failure().empty()) problem_ = "the room has failed: " + room_->host().failure();
        hasPlayed = hasPlayed || event.kind != EventKind::Time;
        if (!standsAlone) continue;
        left_ = rest;
        break;
    }
    return hasPlayed && problem_.empty();
}

void MatchReplay::differs() {
    problem_ = "the replay differs from the match by tick " + std::to_string(room_->frameNo());
}

void MatchReplay::play(const MatchEvent& event) {
    constexpr PlayerId mostTicks = 1000;
    Host& host = room_->host();
    if (event.kind == EventKind::Time) {
        time_ = event.time;
    } else if (event.kind == EventKind::Ticket) {
        ticket_ = std::make_shared<RecordedTicket>();
        ticket_->mode = event.text;
        ticket_->roomSize = static_cast<int>(event.number);
    } else if (event.kind == EventKind::Admit) {
        AccountPtr& account = addresses_[event.number];
        if (!account) account = std::make_shared<Account>(ServerTotals());
        host.admit({event.text, std::string(event.identity), "", std::string(tokenSize, 0), std::exchange(ticket_, {}),
                    account, event.player != 0},
                   time_);
    } else if (event.kind == EventKind::Answer) {
        StorageResult result;
        decodeStorage(event.text, result) ? host.answer(event.number, std::move(result), time_) : differs();
    } else if (event.kind == EventKind::Dismiss) {
        host.dismissPlayers(time_);
    } else if (event.kind == EventKind::Ticks) {
        host.runTicks(static_cast<int>(std::min(event.player, mostTicks)), time_);
        if (matchHash(*room_) != event.number) differs();
    } else if (RoomMember* member = host.roster().find(event.player); member && member->hasLink()) {
        playFor(*member, event);
    } else {
        differs();
    }
}

void MatchReplay::playFor(RoomMember& member, const MatchEvent& event) {
    Host& host = room_->host();
    if (event.kind == EventKind::Connect)
        host.connect(member, connection_, member.account, event.number, "", time_);
    else if (event.kind == EventKind::Reload)
        host.restartAfterReload(member, time_);
    else if (!member.link.connection)
        differs();
    else if (event.kind == EventKind::Packet)
        host.receive(member, event.text, time_);
    else if (event.kind == EventKind::Disconnect)
        host.disconnect(member, static_cast<CloseCode>(event.number), time_);
    else
        member.link.backlog = static_cast<std::size_t>(event.number);
}

Replay::Replay(std::string_view recording, const RoomMaker& make) try
    : replay_(std::make_unique<MatchReplay>(std::make_shared<std::string>(recording), make)) {
} catch (const Error& error) {
    throw Error("cannot replay the match: " + std::string(error.what()));
}

Replay::~Replay() = default;

// clang-format off
bool Replay::step() { return replay_->step(); }
Room& Replay::room() const { return *replay_->room(); }
const std::string& Replay::problem() const { return replay_->problem(); }
// clang-format on

} // namespace limner::net
