#pragma once

#include "host/handshake.hpp"
#include "match/address_buckets.hpp"
#include "match/directory.hpp"
#include "match/rules.hpp"

#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>

namespace limner::net::matching {

/// This server's own rooms, and the authority on which of their seats are free. Any thread may use it. It must be in a
/// shared_ptr, since its tickets keep it alive.
///
/// To hold a seat costs nothing, so holds that look idle *yield*: the same seat is offered to another player too, and
/// goes to whoever comes first.
class Seating : public std::enable_shared_from_this<Seating> {
public:
    struct HoldResult {
        ServerMessage::Kind kind;
        std::string seat{};
    };

    /// `wake` is called when a ticket has changed something.
    explicit Seating(
        std::function<void()> wake = [] {}, double addressShare = 1)
        : wake_(std::move(wake)), addressShare_(addressShare) {}

    /// Holds a seat if it can. A room that is not here is made from `draft`, if there is one.
    HoldResult hold(const ServerMessage& ask, const std::optional<Listing>& draft, double now);
    void release(const std::string& seat);
    std::shared_ptr<Ticket> redeem(std::string_view room, std::string_view seat, double now);
    void drain();

    /// Puts a room among the next changes, as closed if it is not here.
    void touch(const std::string& room);
    void touchAll();
    /// Ends the expired holds, and returns each room that has changed since the last call, without its owner.
    std::vector<Directory::Change> takeChanges(double now);

    /// Whether the seats held for an address yield. It is then offered no seat that is held for another.
    bool isHoarding(const std::string& address, double now);
    bool has(const std::string& room) const;
    bool isDraining() const;
    std::size_t rooms() const;
    std::size_t heldSeats() const;
    std::size_t tickets() const;

private:
    class SeatTicket;
    struct Hold {
        std::string room;
        std::string identity;
        std::string address;
        std::optional<double> rating;
        double expires = 0;
        bool isHoarded = false;
        bool isOverdue = false;
    };
    struct RoomRecord {
        Pool pool{};
        std::string code{};
        std::set<const Hold*> holds{};
        int tickets = 0;
        std::multiset<double> ratings{}; // those of the tickets
        std::optional<double> changed{}; // cleared when a player leaves, and set by the next takeChanges()
        bool locked = false;
        std::string soleAddress{}; // the one address that all its players came from, or empty
        bool surplus = false;

        bool yields(const Hold& hold) const { return hold.isHoarded || (hold.isOverdue && tickets > 0); }
        /// All but its id, owner, time and lock.
        Listing listing() const;
    };
    using Queue = std::set<std::pair<double, std::string>>; // seats, by their expiry

    std::optional<ServerMessage::Kind> refusal(const ServerMessage& ask, const RoomRecord& record, double now);
    bool hoards(const std::string& address, double now);
    void markHoarded(const std::string& address);
    void countRoom(RoomRecord& record, const std::string& address);
    void uncountRoom(RoomRecord& record);
    Hold removeHold(const std::string& seat);
    void vacate(const std::string& room, bool wasFirm);
    void age(double now);

    const std::function<void()> wake_;
    const double addressShare_;
    mutable std::mutex mutex_;
    std::unordered_map<std::string, RoomRecord> records_;
    std::unordered_map<std::string, Hold> holds_; // by their secrets
    Queue expiries_;
    Queue prompt_;                                            // those that are not yet overdue
    std::unordered_map<std::string, std::set<Hold*>> heldBy_; // by address, but for this machine's
    std::unordered_map<std::string, int> roomsOf_;            // by their sole address
    AddressBuckets lapses_{1 / lapseMemory, 1};
    std::set<std::string> touched_;
    std::size_t tickets_ = 0;
    bool draining_ = false;
};

} // namespace limner::net::matching
