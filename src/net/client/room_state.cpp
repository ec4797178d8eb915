#include "client/room_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>

namespace limner::net {

void RoomState::apply(const ReliableMessage& reliable, Listener* listener) {
    Player* from = player(reliable.player);
    switch (reliable.kind) {
    case ReliableMessage::Seat: return seat(reliable.player, listener);
    case ReliableMessage::Roster: return updatePlayer(reliable, listener);
    case ReliableMessage::Left: return removePlayer(reliable.player, listener);
    case ReliableMessage::Value: return handleValue(reliable, listener);
    case ReliableMessage::Notice: return report(reliable.text);
    case ReliableMessage::Score:
        if (from) from->score = reliable.whole(0);
        return;
    case ReliableMessage::Chat:
        if (from && listener) listener->chatted(*from, reliable.text);
        return;
    case ReliableMessage::Message:
        if (listener)
            listener->received({reliable.name, reliable.text, reliable.numbers, id_, reliable.player, reliable.fields});
        return;
    default: return; // the rest are for the Session, or only a client sends them
    }
}

// Any earlier seat has lapsed, and the room may be a new one, so its players and values are cleared.
void RoomState::seat(PlayerId id, Listener* listener) {
    while (!players_.empty()) removePlayer(players_.back().id, listener);
    if (std::exchange(id_, id) == 0) return;
    for (const auto& [key, value] : std::exchange(values_, {}))
        if (listener && !value.text.empty()) listener->valueChanged(key, "");
}

void RoomState::updatePlayer(const ReliableMessage& reliable, Listener* listener) {
    Player* known = player(reliable.player);
    Player& player = known ? *known : *players_.emplace(placeOf(reliable.player));
    player.id = reliable.player;
    player.name = reliable.text;
    player.score = reliable.whole(0);
    player.connected = reliable.whole(1) != 0;
    player.bot = reliable.whole(2) != 0;
    player.team = reliable.whole(3);
    if (!known && listener && player.id != id_) listener->joined(player);
}

void RoomState::removePlayer(PlayerId id, Listener* listener) {
    if (!player(id)) return;
    const Player gone = *player(id);
    players_.erase(placeOf(id));
    if (listener && id != id_) listener->left(gone);
}

void RoomState::handleValue(const ReliableMessage& reliable, Listener* listener) {
    const auto found = values_.try_emplace(reliable.name).first;
    Value& value = found->second;
    if (reliable.player == id_ && value.unanswered > 0) --value.unanswered;
    if (value.unanswered > 0) return;
    const bool changed = std::exchange(value.text, reliable.text) != reliable.text;
    if (value.text.empty()) values_.erase(found);
    if (changed && listener) listener->valueChanged(reliable.name, reliable.text);
}

void RoomState::setOptimistically(std::string_view key, std::string_view value) {
    Value& own = values_[std::string(key)];
    own.text = value;
    ++own.unanswered;
}

std::vector<Player>::iterator RoomState::placeOf(PlayerId id) {
    return std::partition_point(players_.begin(), players_.end(), [id](const Player& each) { return each.id < id; });
}

Player* RoomState::player(PlayerId id) {
    const auto found = placeOf(id);
    return found != players_.end() && found->id == id ? &*found : nullptr;
}

PlayerId RoomState::host() const {
    for (const Player& each : players_)
        if (each.connected && !each.bot) return each.id;
    return 0;
}

std::string_view RoomState::value(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second.text;
}

} // namespace limner::net
