#include "match/seating.hpp"

#include "match/rations.hpp"
#include "match/rules.hpp"
#include "match/secrets.hpp"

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
            seating_->vacate(room_, rating_);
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

std::optional<double> Seating::Table::rating() const {
    if (ratings.empty()) return std::nullopt;
    return std::accumulate(ratings.begin(), ratings.end(), 0.0) / static_cast<double>(ratings.size());
}

std::optional<Note::Kind> Seating::refusal(const Note& ask, const Table& table, double now) const {
    using enum Note::Kind;
    constexpr double skew = 0.1; // the asker has judged the band by its own idea of the time
    if (ask.code != table.code) return Gone;
    if (draining_) return Draining;
    if (table.locked) return Locked;
    if (table.players >= table.pool.size) return Full;
    if (ask.keepsToBand && waitFor(ask.rating, table.rating()) > std::fmax(now - table.changed.value_or(now), 0) + skew)
        return Retry;
    if (holds_.size() >= mostHeld) return Busy;
    if (const auto held = heldBy_.find(ask.address);
        held != heldBy_.end() && held->second >= mostHeldByAddress * addressShare_ && !isLocal(ask.address))
        return Greedy;
    return std::nullopt;
}

Seating::Verdict Seating::hold(const Note& ask, const std::optional<Listing>& draft, double now) {
    const std::scoped_lock lock(mutex_);
    touched_.insert(ask.room); // a refusal shows that its entry is out of date
    if (!draft && !tables_.contains(ask.room)) return {Note::Kind::Gone};
    if (draft) tables_.try_emplace(ask.room, Table{.pool = draft->pool, .code = draft->code});
    Table& table = tables_[ask.room];
    if (const auto kind = refusal(ask, table, now)) {
        if (table.players == 0) tables_.erase(ask.room);
        return {*kind};
    }

    ++table.players;
    if (ask.rating) table.ratings.insert(*ask.rating);
    table.changed = now;
    std::string seat = newSeat();
    holds_[seat] = {ask.room, ask.identity, ask.address, ask.rating, now + holdTime};
    expiries_.emplace(now + holdTime, seat);
    ++heldBy_[ask.address];
    return {Note::Kind::Seat, std::move(seat)};
}

Seating::Hold Seating::unhold(const std::string& seat) {
    Hold hold = std::move(holds_.extract(seat).mapped());
    expiries_.erase({hold.expires, seat});
    if (--heldBy_[hold.address] == 0) heldBy_.erase(hold.address);
    return hold;
}

void Seating::vacate(const std::string& room, std::optional<double> rating) {
    touched_.insert(room);
    Table& table = tables_[room];
    if (rating) table.ratings.erase(table.ratings.find(*rating));
    table.changed.reset();
    if (--table.players == 0) tables_.erase(room);
}

void Seating::release(const std::string& seat) {
    const std::scoped_lock lock(mutex_);
    if (!holds_.contains(seat)) return;
    const Hold hold = unhold(seat);
    vacate(hold.room, hold.rating);
}

std::shared_ptr<Ticket> Seating::redeem(std::string_view room, std::string_view seat, double now) {
    const std::string secret(seat);
    const std::scoped_lock lock(mutex_);
    const auto found = holds_.find(secret);
    if (found == holds_.end() || found->second.room != room || now >= found->second.expires) return nullptr;
    const Hold hold = unhold(secret);
    Table& table = tables_[hold.room];
    ++tickets_;
    if (++table.tickets == 1) touched_.insert(hold.room); // now it may be listed again, if its entry has gone
    return std::make_shared<Stub>(shared_from_this(), hold, table.pool);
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
    while (!expiries_.empty() && expiries_.begin()->first <= now) {
        const Hold hold = unhold(std::string(expiries_.begin()->second));
        vacate(hold.room, hold.rating);
    }

    std::vector<Directory::Change> changes;
    for (const std::string& room : std::exchange(touched_, {})) {
        Directory::Change& change = changes.emplace_back();
        change.listing.room = room;
        const auto found = tables_.find(room);
        if (found == tables_.end()) continue;
        Table& table = found->second;
        const double changed = table.changed.value_or(now);
        table.changed = changed;
        change.listing = {.room = room,
                          .pool = table.pool,
                          .code = table.code,
                          .players = table.players,
                          .rating = table.rating(),
                          .changed = changed,
                          .locked = table.locked || draining_};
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
