#pragma once

#include "host/guest.hpp"
#include "tick_clock.hpp"

#include <limner/net/room.hpp>

namespace limner::net {

/// Its time does not tell how much of a guess was right.
bool sameSecret(std::string_view a, std::string_view b);

struct Newcomer {
    std::string_view name;
    std::string identity;
    std::string credential;
    std::string token;
    std::shared_ptr<Ticket> ticket;
    AccountPtr account; ///< A bot has none.
};

/// A tick is late if it starts once the next is due, or is left out.
struct TickCount {
    std::uint64_t all = 0;
    std::uint64_t late = 0;
};

/// The engine's side of a Room: its seats and its clock (host.cpp), what its clients say (hearing.cpp), and the
/// letters (letters.cpp) and snapshots (snapshots.cpp) that they are sent. It calls the game's code, and so may throw.
class Host {
public:
    /// Ends one of the room's lines.
    std::function<void(Line&, Farewell, std::string_view reason)> hangUp;

    Host(Room& room, const RoomOptions& options);

    /// Null if the room is full.
    Guest* admit(Newcomer newcomer, double now);
    Guest& addBot(std::string_view name);
    /// The one whose seat a token holds, or null.
    Guest* holderOf(std::string_view token) const;
    /// Why the holder of a token was lately kicked, or null.
    const std::string* kickOf(std::string_view token) const;
    /// Welcomes a guest on a line, in place of any that it had. False if it cannot have received that much.
    bool connect(Guest& guest, Line& line, AccountPtr account, std::uint64_t received, std::string_view guestKey,
                 double now);
    /// Removes the components that its client shares.
    void dropClaims(Guest& guest);
    /// Starts again with a guest whose client has lost all that it was told, and all that it shared.
    void reintroduce(Guest& guest);
    void repeatGreeting(Guest& guest);
    /// Its line has ended. Unless it has left, its seat is kept.
    void disconnect(Guest& guest, bool left, double now);
    /// Ends its line, and has it leave by the next snapshot.
    void expel(Guest& guest, Farewell code, std::string_view reason);
    void hear(Guest& guest, std::string_view packet, double now);
    /// Runs the ticks that are due, and sends their snapshots.
    void advance(double now, TickCount& count);

    int seated() const { return seated_; }
    const std::string& mode() const { return mode_; }
    bool isLocked() const { return locked_; }
    void lock(bool locked);
    int seats() const { return options_.seats; }
    const std::vector<std::unique_ptr<Guest>>& guests() const { return guests_; }
    /// Null if it has left.
    Guest* guest(PlayerId id) const;
    Troupe& troupe() { return troupe_; }

    /// One tick of a guest's controls.
    void steer(Guest& guest, const Controls& controls);
    void rewind(const Guest& guest, const std::function<void(const Group<>&)>& judge);
    /// Tells everybody what has changed in a player.
    void announce(Guest& guest);
    void post(Guest& to, const Letter& letter);
    void broadcast(const Letter& letter, const Player* except = nullptr);
    /// Returns why not, if it cannot.
    std::string set(std::string_view key, std::string_view value, PlayerId by);
    std::string_view value(std::string_view key) const { return values_.text(key); }

private:
    struct Kick {
        std::string token;
        std::string reason;
        double time = 0;
    };

    Guest& enrol(Newcomer newcomer, bool bot);
    std::uint32_t sourceFor(const AccountPtr& account) const;
    void freeHoardedSeat(const AccountPtr& newcomer);
    void chargeRoom();
    void seeOff();
    void tendGuests(double now);
    void tick(double now);
    void idle(Guest& guest, double now);
    void followBody(Guest& guest);

    void hearInputs(Guest& guest, const Update::Steering& steering, double now);
    bool hearLetter(Guest& guest, const Letter& letter, double now);
    void hearValue(Guest& guest, const Letter& letter);
    void hearWords(Guest& guest, const Letter& letter, double now);
    void hearOffer(Guest& guest, const Update::Offer& offer, double now);
    void cutOff(Guest& guest, std::string_view reason, double now);

    AccountPtr senderOf(const Letter& letter) const;
    void deliver(Guest& to, const Letter& letter, const AccountPtr& sender);
    void chargeMail(Guest& guest);
    void introduce(Guest& guest);

    void publish();
    void sendSnapshots(std::uint64_t turn, double now);
    void sendSnapshot(Guest& guest, double now);
    void sendLastLetters(Guest& guest);
    void send(Guest& guest, const Snapshot& snapshot);

    Room& room_;
    RoomOptions options_;
    TickClock clock_;
    std::optional<double> advancedAt_;
    std::uint64_t publishedTick_ = 0;
    std::uint64_t turns_ = 0; // the ticks over which that snapshot is sent
    std::uint64_t tendedTick_ = 0;
    double tendedAt_ = 0;

    std::vector<std::unique_ptr<Guest>> guests_; // in the order of their ids
    PlayerId lastId_ = 0;
    const Guest* joining_ = nullptr; // during its Room::join()
    int seated_ = 0;
    std::string mode_;
    bool locked_ = false;
    Charge roomCharge_;
    std::vector<Kick> kicks_; // for those who may not have heard
    Troupe troupe_;
    ValueStore values_;

    // Working memory.
    std::string letter_;
    std::string actors_;
    std::string packet_;
    Cast offered_;
    std::vector<Guest::Claim> claims_;
};

} // namespace limner::net
