#include "client/ledger.hpp"

#include "wire.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

int wholeIn(const Letter& letter, std::size_t index) {
    return index < letter.numbers.size() ? nearestWhole(letter.numbers[index]) : 0;
}

} // namespace

void Ledger::open(const Letter& letter, Listener* listener) {
    Player* from = player(letter.player);
    switch (letter.kind) {
    case Letter::Seat: return seat(letter.player, listener);
    case Letter::Roster: return enrol(letter, listener);
    case Letter::Left: return strike(letter.player, listener);
    case Letter::Value: return hearValue(letter, listener);
    case Letter::Notice: return report(letter.text);
    case Letter::Score:
        if (from) from->score = wholeIn(letter, 0);
        return;
    case Letter::Chat:
        if (from && listener) listener->chatted(*from, letter.text);
        return;
    case Letter::Message:
        if (listener) listener->received({letter.name, letter.text, letter.numbers, id_, letter.player});
        return;
    case Letter::Name: return; // only a client sends it
    }
}

// If it had a seat before, that has lapsed, and the room may well be a new one.
void Ledger::seat(PlayerId id, Listener* listener) {
    while (!players_.empty()) strike(players_.back().id, listener);
    if (std::exchange(id_, id) == 0) return;
    for (const auto& [key, value] : std::exchange(values_, {}))
        if (listener && !value.text.empty()) listener->valueChanged(key, "");
}

void Ledger::enrol(const Letter& letter, Listener* listener) {
    Player* known = player(letter.player);
    Player& player = known ? *known : *players_.emplace(placeOf(letter.player));
    player.id = letter.player;
    player.name = letter.text;
    player.score = wholeIn(letter, 0);
    player.connected = wholeIn(letter, 1) != 0;
    player.bot = wholeIn(letter, 2) != 0;
    if (!known && listener && player.id != id_) listener->joined(player);
}

void Ledger::strike(PlayerId id, Listener* listener) {
    if (!player(id)) return;
    const Player gone = *player(id);
    players_.erase(placeOf(id));
    if (listener && id != id_) listener->left(gone);
}

void Ledger::hearValue(const Letter& letter, Listener* listener) {
    const auto found = values_.try_emplace(letter.name).first;
    Value& value = found->second;
    if (letter.player == id_ && value.unanswered > 0) --value.unanswered;
    if (value.unanswered > 0) return;
    const bool changed = std::exchange(value.text, letter.text) != letter.text;
    if (value.text.empty()) values_.erase(found);
    if (changed && listener) listener->valueChanged(letter.name, letter.text);
}

void Ledger::presume(std::string_view key, std::string_view value) {
    Value& own = values_[std::string(key)];
    own.text = value;
    ++own.unanswered;
}

std::vector<Player>::iterator Ledger::placeOf(PlayerId id) {
    return std::partition_point(players_.begin(), players_.end(), [id](const Player& each) { return each.id < id; });
}

Player* Ledger::player(PlayerId id) {
    const auto found = placeOf(id);
    return found != players_.end() && found->id == id ? &*found : nullptr;
}

PlayerId Ledger::host() const {
    for (const Player& each : players_)
        if (each.connected && !each.bot) return each.id;
    return 0;
}

std::string_view Ledger::value(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second.text;
}

} // namespace limner::net
