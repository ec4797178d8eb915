#include "match/seating.hpp"

#include "match/secrets.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace limner::net::matching {

class Seating::SeatTicket final : public Ticket {
public:
    SeatTicket(std::shared_ptr<Seating> seating, const Hold& hold, const Pool& pool)
        : seating_(std::move(seating)), room_(hold.room), rating_(hold.rating) {
        game = pool.game;
        mode = pool.mode;
        roomSize = pool.size;
        identity = hold.identity;
    }
    SeatTicket(const SeatTicket&) = delete;
    SeatTicket& operator=(const SeatTicket&) = delete;

    ~SeatTicket() override {
        change([&](RoomRecord& record) {
            // The game's room ends with its last player, and one that a held seat opens anew has not asked for a lock.
            if (--record.tickets == 0) record.locked = false;
            --seating_->tickets_;
            if (rating_) record.ratings.erase(record.ratings.find(*rating_));
            seating_->vacate(room_, true);
        });
    }

    void lockRoom(bool locked) override {
        change([&](RoomRecord& record) {
            if (std::exchange(record.locked, locked) != locked) seating_->touched_.insert(room_);
        });
    }

private:
    template <class Work>
    void change(Work work) {
        {
            const std::scoped_lock lock(seating_->mutex_);
            work(seating_->records_[room_]);
        }
        seating_->wake_();
    }

    std::shared_ptr<Seating> seating_;
    std::string room_;
    std::optional<double> rating_;
};

// Holds that yield count in the rating only while there is nobody else, or idle requests could steer it.
Listing Seating::RoomRecord::listing() const {
    const int firm = tickets + static_cast<int>(std::count_if(holds.begin(), holds.end(),
                                                              [this](const Hold* hold) { return !yields(*hold); }));
    double sum = std::accumulate(ratings.begin(), ratings.end(), 0.0);
    std::size_t rated = ratings.size();
    for (const Hold* hold : holds) {
        if (firm > 0 && yields(*hold)) continue;
        sum += hold->rating.value_or(0);
        rated += hold->rating ? 1 : 0;
    }
    const int players = std::min(tickets + static_cast<int>(holds.size()), pool.size);
    return {.pool = pool,
            .code = code,
            .players = players,
            .rating = rated == 0 ? std::nullopt : std::optional(sum / static_cast<double>(rated)),
            .yielding = std::max(players - firm, 0),
            .surplus = surplus};
}

bool Seating::hoards(const std::string& address, double now) {
    if (isLocal(address)) return false;
    const auto held = heldBy_.find(address);
    if (held != heldBy_.end()) {
        const std::set<Hold*>& holds = held->second; // all are marked, or none
        if ((*holds.begin())->isHoarded || static_cast<double>(holds.size()) >= firmHoldsByAddress * addressShare_)
            return true;
    }
    return lapses_.of(address, now).left(now) < 1;
}

bool Seating::isHoarding(const std::string& address, double now) {
    const std::scoped_lock lock(mutex_);
    return hoards(address, now);
}

std::optional<ServerMessage::Kind> Seating::refusal(const ServerMessage& ask, const RoomRecord& record, double now) {
    using enum ServerMessage::Kind;
    constexpr double skew = 0.1; // the requesting server judged the band by its own clock
    if (ask.code != record.code) return Gone;
    if (draining_) return Draining;
    if (record.locked) return Locked;
    const Listing room = record.listing();
    if (room.firmPlayers() >= record.pool.size) return Full;
    if (room.players >= record.pool.size && hoards(ask.address, now)) return Hoarding;
    if (ask.keepsToBand && waitFor(ask.rating, room.rating) > std::fmax(now - record.changed.value_or(now), 0) + skew)
        return Retry;
    if (holds_.size() >= maxHeld) return Busy;
    if (const auto held = heldBy_.find(ask.address);
        held != heldBy_.end() && static_cast<double>(held->second.size()) >= maxHeldByAddress * addressShare_)
        return Greedy;
    return std::nullopt;
}

Seating::HoldResult Seating::hold(const ServerMessage& ask, const std::optional<Listing>& draft, double now) {
    const std::scoped_lock lock(mutex_);
    touched_.insert(ask.room); // a refusal shows that its entry is out of date
    if (!draft && !records_.contains(ask.room)) return {ServerMessage::Kind::Gone};
    const bool isNew =
        draft && records_.try_emplace(ask.room, RoomRecord{.pool = draft->pool, .code = draft->code}).second;
    RoomRecord& record = records_[ask.room];
    if (const auto kind = refusal(ask, record, now)) {
        if (isNew) records_.erase(ask.room);
        return {*kind};
    }

    const bool isHoarded = hoards(ask.address, now);
    if (isHoarded) markHoarded(ask.address);
    if (isNew) countRoom(record, ask.address);
    if (ask.address != record.soleAddress) uncountRoom(record);
    if (isNew || !isHoarded) record.changed = now;
    std::string seat = newSeat();
    Hold& hold = holds_[seat] = {ask.room, ask.identity, ask.address, ask.rating, now + holdTime, isHoarded};
    record.holds.insert(&hold);
    if (!isLocal(ask.address)) heldBy_[ask.address].insert(&hold);
    expiries_.emplace(hold.expires, seat);
    prompt_.emplace(hold.expires, seat);
    return {ServerMessage::Kind::Seat, std::move(seat)};
}

void Seating::markHoarded(const std::string& address) {
    const auto held = heldBy_.find(address);
    if (held == heldBy_.end() || (*held->second.begin())->isHoarded) return;
    for (Hold* hold : held->second) {
        hold->isHoarded = true;
        touched_.insert(hold->room);
    }
}

/// Counts a new public room against the address that opened it, until another address comes.
void Seating::countRoom(RoomRecord& record, const std::string& address) {
    if (isLocal(address) || !record.code.empty()) return;
    record.soleAddress = address;
    record.surplus = ++roomsOf_[address] > listedRoomsByAddress * addressShare_;
}

void Seating::uncountRoom(RoomRecord& record) {
    const std::string address = std::exchange(record.soleAddress, {});
    if (!address.empty() && --roomsOf_[address] == 0) roomsOf_.erase(address);
    record.surplus = false;
}

Seating::Hold Seating::removeHold(const std::string& seat) {
    Hold& hold = holds_.at(seat);
    expiries_.erase({hold.expires, seat});
    prompt_.erase({hold.expires, seat});
    records_.at(hold.room).holds.erase(&hold);
    if (const auto held = heldBy_.find(hold.address); held != heldBy_.end()) {
        held->second.erase(&hold);
        if (held->second.empty()) heldBy_.erase(held);
    }
    return std::move(holds_.extract(seat).mapped());
}

void Seating::vacate(const std::string& room, bool wasFirm) {
    touched_.insert(room);
    RoomRecord& record = records_.at(room);
    if (wasFirm) record.changed.reset();
    if (record.tickets > 0 || !record.holds.empty()) return;
    uncountRoom(record);
    records_.erase(room);
}

void Seating::release(const std::string& seat) {
    const std::scoped_lock lock(mutex_);
    if (!holds_.contains(seat)) return;
    const Hold hold = removeHold(seat);
    vacate(hold.room, !hold.isHoarded);
}

std::shared_ptr<Ticket> Seating::redeem(std::string_view room, std::string_view seat, double now) {
    const std::string secret(seat);
    const std::scoped_lock lock(mutex_);
    const auto found = holds_.find(secret);
    if (found == holds_.end() || found->second.room != room || now >= found->second.expires) return nullptr;
    const Hold hold = removeHold(secret);
    RoomRecord& record = records_.at(hold.room);
    touched_.insert(hold.room);                             // which also lists it again, if its entry has gone
    if (record.tickets >= record.pool.size) return nullptr; // the seat was offered twice
    ++tickets_;
    ++record.tickets;
    if (hold.rating) record.ratings.insert(*hold.rating);
    return std::make_shared<SeatTicket>(shared_from_this(), hold, record.pool);
}

void Seating::age(double now) {
    for (; !prompt_.empty() && prompt_.begin()->first - holdTime + promptTime <= now; prompt_.erase(prompt_.begin())) {
        Hold& hold = holds_.at(prompt_.begin()->second);
        hold.isOverdue = true;
        touched_.insert(hold.room);
    }
    while (!expiries_.empty() && expiries_.begin()->first <= now) {
        const Hold hold = removeHold(std::string(expiries_.begin()->second));
        lapses_.of(hold.address, now).spend(1, now);
        vacate(hold.room, !hold.isHoarded);
    }
}

void Seating::drain() {
    {
        const std::scoped_lock lock(mutex_);
        draining_ = true;
    }
    touchAll();
    wake_();
}

void Seating::touch(const std::string& room) {
    const std::scoped_lock lock(mutex_);
    touched_.insert(room);
}

void Seating::touchAll() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [room, record] : records_) touched_.insert(room);
}

std::vector<Directory::Change> Seating::takeChanges(double now) {
    const std::scoped_lock lock(mutex_);
    age(now);

    std::vector<Directory::Change> changes;
    for (const std::string& room : std::exchange(touched_, {})) {
        Directory::Change& change = changes.emplace_back();
        change.listing.room = room;
        const auto found = records_.find(room);
        if (found == records_.end()) continue;
        RoomRecord& record = found->second;
        record.changed = record.changed.value_or(now);
        change.listing = record.listing();
        change.listing.room = room;
        change.listing.changed = *record.changed;
        change.listing.locked = record.locked || draining_;
        // The players who held seats in an unlisted room may have been seated in another since.
        change.revives = record.tickets > 0 || !record.code.empty();
    }
    return changes;
}

bool Seating::has(const std::string& room) const {
    const std::scoped_lock lock(mutex_);
    return records_.contains(room);
}

bool Seating::isDraining() const {
    const std::scoped_lock lock(mutex_);
    return draining_;
}

std::size_t Seating::rooms() const {
    const std::scoped_lock lock(mutex_);
    return records_.size();
}

std::size_t Seating::heldSeats() const {
    const std::scoped_lock lock(mutex_);
    return holds_.size();
}

std::size_t Seating::tickets() const {
    const std::scoped_lock lock(mutex_);
    return tickets_;
}

} // namespace limner::net::matching
