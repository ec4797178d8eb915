#include "host/match_recorder.hpp"

#include "hash.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner::net {
namespace {

constexpr std::size_t longestRecording = 256 << 20;

} // namespace

std::uint32_t matchHash(const Room& room) {
    std::uint64_t hash = room.stateHash();
    for (const Player* player : room.players()) hash = hashWith(hash, static_cast<std::uint32_t>(player->score));
    return static_cast<std::uint32_t>(hash);
}

void MatchRecorder::note(const MatchEvent& event, double now) {
    if (saved_ + unsaved_.size() > longestRecording)
        return report("a match's recording has stopped at its limit of 256 MB");
    if (std::exchange(time_, now) != now) MatchEvent{.time = now}.writeTo(unsaved_);
    event.writeTo(unsaved_);
}

void MatchRecorder::noteAdmission(const JoinRequest& request, double now) {
    if (const Ticket* ticket = request.ticket.get())
        note({MatchEvent::Kind::Ticket, 0, static_cast<std::uint64_t>(ticket->roomSize), ticket->mode}, now);
    const std::uint64_t address = addresses_.try_emplace(request.account, addresses_.size()).first->second;
    note({MatchEvent::Kind::Admit, request.isNamed ? 1U : 0U, address, request.name, request.identity}, now);
}

void MatchRecorder::noteBacklogs(const Roster& roster, double now) {
    for (const auto& member : roster.members()) {
        RoomMember::Link& link = member->link;
        if (!link.connection) continue;
        const std::size_t backlog = link.connection->backlog();
        if (std::exchange(link.backlog, backlog).value_or(0) != backlog)
            note({MatchEvent::Kind::Backlog, member->id, backlog}, now);
    }
}

std::string MatchRecorder::take(bool atOnce) {
    if (!atOnce && time_ - savedAt_ < 1) return {};
    savedAt_ = time_;
    saved_ += unsaved_.size();
    return std::exchange(unsaved_, {});
}

} // namespace limner::net
