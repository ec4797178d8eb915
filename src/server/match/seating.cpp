#include "match/seating.hpp"

#include "match/secrets.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace limner::net::matching {

class Seating::Stub final : public Ticket {
public:
    Stub(std::shared_ptr<Seating> seating, const Hold& hold, const Pool& pool)
        : seating_(std::move(seating)), room_(hold.room), rating_(hold.rating) {
        game = pool.game;
        mode = pool.mode;
        roomSize = pool.size;
        identity = hold.identity;
    }
    Stub(const Stub&) = delete;
    Stub& operator=(const Stub&) = delete;

    ~Stub() override {
        change([&](Table& table) {
            // The game's room ends with its last player, and one that a held seat opens anew has not asked for a lock.
            if (--table.tickets == 0) table.locked = false;
            --seating_->tickets_;
            if (rating_) table.ratings.erase(table.ratings.find(*rating_));
            seating_->vacate(room_, true);
        });
    }

    void lockRoom(bool locked) override {
        change([&](Table& table) {
            if (std::exchange(table.locked, locked) != locked) seating_->touched_.insert(room_);
        });
    }

private:
    template <class Work>
    void change(Work work) {
        {
            const std::scoped_lock lock(seating_->mutex_);
            work(seating_->tables_[room_]);
        }
        seating_->wake_();
    }

    std::shared_ptr<Seating> seating_;
    std::string room_;
    std::optional<double> rating_;
};

// Holds that yield count in the rating only while there is nobody else, or idle requests could steer it.
Listing Seating::Table::listing() const {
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

std::optional<Note::Kind> Seating::refusal(const Note& ask, const Table& table, double now) {
    using enum Note::Kind;
    constexpr double skew = 0.1; // the asker has judged the band by its own idea of the time
    if (ask.code != table.code) return Gone;
    if (draining_) return Draining;
    if (table.locked) return Locked;
    const Listing room = table.listing();
    if (room.firmPlayers() >= table.pool.size) return Full;
    if (room.players >= table.pool.size && hoards(ask.address, now)) return Hoarding;
    if (ask.keepsToBand && waitFor(ask.rating, room.rating) > std::fmax(now - table.changed.value_or(now), 0) + skew)
        return Retry;
    if (holds_.size() >= mostHeld) return Busy;
    if (const auto held = heldBy_.find(ask.address);
        held != heldBy_.end() && static_cast<double>(held->second.size()) >= mostHeldByAddress * addressShare_)
        return Greedy;
    return std::nullopt;
}

Seating::Verdict Seating::hold(const Note& ask, const std::optional<Listing>& draft, double now) {
    const std::scoped_lock lock(mutex_);
    touched_.insert(ask.room); // a refusal shows that its entry is out of date
    if (!draft && !tables_.contains(ask.room)) return {Note::Kind::Gone};
    const bool isNew = draft && tables_.try_emplace(ask.room, Table{.pool = draft->pool, .code = draft->code}).second;
    Table& table = tables_[ask.room];
    if (const auto kind = refusal(ask, table, now)) {
        if (isNew) tables_.erase(ask.room);
        return {*kind};
    }

    const bool isHoarded = hoards(ask.address, now);
    if (isHoarded) markHoarded(ask.address);
    if (isNew) countRoom(table, ask.address);
    if (ask.address != table.soleAddress) uncountRoom(table);
    if (isNew || !isHoarded) table.changed = now;
    std::string seat = newSeat();
    Hold& hold = holds_[seat] = {ask.room, ask.identity, ask.address, ask.rating, now + holdTime, isHoarded};
    table.holds.insert(&hold);
    if (!isLocal(ask.address)) heldBy_[ask.address].insert(&hold);
    expiries_.emplace(hold.expires, seat);
    prompt_.emplace(hold.expires, seat);
    return {Note::Kind::Seat, std::move(seat)};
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
void Seating::countRoom(Table& table, const std::string& address) {
    if (isLocal(address) || !table.code.empty()) return;
    table.soleAddress = address;
    table.surplus = ++roomsOf_[address] > listedRoomsByAddress * addressShare_;
}

void Seating::uncountRoom(Table& table) {
    const std::string address = std::exchange(table.soleAddress, {});
    if (!address.empty() && --roomsOf_[address] == 0) roomsOf_.erase(address);
    table.surplus = false;
}

Seating::Hold Seating::unhold(const std::string& seat) {
    Hold& hold = holds_.at(seat);
    expiries_.erase({hold.expires, seat});
    prompt_.erase({hold.expires, seat});
    tables_.at(hold.room).holds.erase(&hold);
    if (const auto held = heldBy_.find(hold.address); held != heldBy_.end()) {
        held->second.erase(&hold);
        if (held->second.empty()) heldBy_.erase(held);
    }
    return std::move(holds_.extract(seat).mapped());
}

void Seating::vacate(const std::string& room, bool wasFirm) {
    touched_.insert(room);
    Table& table = tables_.at(room);
    if (wasFirm) table.changed.reset();
    if (table.tickets > 0 || !table.holds.empty()) return;
    uncountRoom(table);
    tables_.erase(room);
}

void Seating::release(const std::string& seat) {
    const std::scoped_lock lock(mutex_);
    if (!holds_.contains(seat)) return;
    const Hold hold = unhold(seat);
    vacate(hold.room, !hold.isHoarded);
}

std::shared_ptr<Ticket> Seating::redeem(std::string_view room, std::string_view seat, double now) {
    const std::string secret(seat);
    const std::scoped_lock lock(mutex_);
    const auto found = holds_.find(secret);
    if (found == holds_.end() || found->second.room != room || now >= found->second.expires) return nullptr;
    const Hold hold = unhold(secret);
    Table& table = tables_.at(hold.room);
    touched_.insert(hold.room);                           // which also lists it again, if its entry has gone
    if (table.tickets >= table.pool.size) return nullptr; // the seat was offered twice
    ++tickets_;
    ++table.tickets;
    if (hold.rating) table.ratings.insert(*hold.rating);
    return std::make_shared<Stub>(shared_from_this(), hold, table.pool);
}

void Seating::age(double now) {
    for (; !prompt_.empty() && prompt_.begin()->first - holdTime + promptTime <= now; prompt_.erase(prompt_.begin())) {
        Hold& hold = holds_.at(prompt_.begin()->second);
        hold.isOverdue = true;
        touched_.insert(hold.room);
    }
    while (!expiries_.empty() && expiries_.begin()->first <= now) {
        const Hold hold = unhold(std::string(expiries_.begin()->second));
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
    for (const auto& [room, table] : tables_) touched_.insert(room);
}

std::vector<Directory::Change> Seating::takeChanges(double now) {
    const std::scoped_lock lock(mutex_);
    age(now);

    std::vector<Directory::Change> changes;
    for (const std::string& room : std::exchange(touched_, {})) {
        Directory::Change& change = changes.emplace_back();
        change.listing.room = room;
        const auto found = tables_.find(room);
        if (found == tables_.end()) continue;
        Table& table = found->second;
        table.changed = table.changed.value_or(now);
        change.listing = table.listing();
        change.listing.room = room;
        change.listing.changed = *table.changed;
        change.listing.locked = table.locked || draining_;
        // Those who asked for the held seats of a struck room may have been seated in another since.
        change.revives = table.tickets > 0 || !table.code.empty();
    }
    return changes;
}

bool Seating::has(const std::string& room) const {
    const std::scoped_lock lock(mutex_);
    return tables_.contains(room);
}

bool Seating::isDraining() const {
    const std::scoped_lock lock(mutex_);
    return draining_;
}

std::size_t Seating::rooms() const {
    const std::scoped_lock lock(mutex_);
    return tables_.size();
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
