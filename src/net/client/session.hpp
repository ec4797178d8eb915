#pragma once

#include "client/connection.hpp"
#include "client/room_state.hpp"
#include "client/timeline.hpp"
#include "storage_request.hpp"

#include <deque>
#include <map>
#include <span>
#include <utility>

namespace limner::net {

/// One tick's controls for each of a client's players, by their places.
using TickControls = std::array<Controls, limit::localPlayers>;

/// The part of a client that needs no World: the room's players, values, messages and entities. Client adds the
/// components. A tick is receive(), perhaps steer(), and then send().
class Session {
public:
    /// A listener may call any of the session's methods except the three of a tick.
    class Listener : public RoomState::Listener, public Timeline::Observer {
    public:
        virtual void statusChanged(Status status) = 0;
        /// The entity that this client shared under that id is now another's.
        virtual void passedOn(EntityId id) = 0;
        /// The client's earlier seat has lapsed, and it has a new one.
        virtual void reseated() = 0;

    protected:
        ~Listener() = default;
    };

    /// Bad options, and bad requests later, are reported and not thrown.
    Session(ClientOptions options, std::unique_ptr<Network> network, int tickRate);

    /// Tells the listener of all that has happened since the last tick, and of each entity's state in this tick.
    void receive(Listener& listener);
    /// Queues this tick's controls, and returns them quantised as the room will see them. Nothing while disconnected.
    std::optional<TickControls> steer(std::span<const Controls> controls);
    /// Sends what is due. `owned` is all that this client shares, with each one's Shared::id as its id. `view` is what
    /// the cameras show. `digest` is that of the predicted bodies, if there are any.
    void send(const EntityList& owned, const Rect& view, std::uint32_t digest = notPredicting);
    void leave() { connection_.leave(); }
    /// A game of Limn's may choose its rate after it has joined.
    void setTickRate(int rate) { tickRate_ = rate; }

    void chat(std::string_view text);
    void rename(std::string_view name);
    void send(const Message& message);
    void set(std::string_view key, std::string_view value);

    /// Sends a read of the room's storage. `done` is called from receive(), unless the session is destroyed first.
    void query(const StorageRequest& request, PlayerId subject, std::function<void(const StorageResult&)> done);
    /// See Client::addPlayer().
    int addPlayer(std::string_view name);
    void removePlayer(int place);
    /// Asks for the same further players as an earlier session, and answers that one's queries with a failure.
    void takeOver(Session& earlier);

    const ClientOptions& options() const { return connection_.options(); }
    Network& network() const { return connection_.network(); }
    const Timeline& timeline() const { return timeline_; }
    /// The player at one of this client's places, or 0.
    PlayerId playerAt(std::size_t place) const { return place == 0 ? id() : places_[place].player; }
    /// How many places are in use, up to the last that is.
    std::size_t places() const;
    std::optional<std::size_t> placeOf(PlayerId player) const;
    Status status() const { return status_; }
    const std::string& problem() const { return connection_.problem(); }
    double ping() const { return connection_.roundTrip() * 1000; }
    Traffic traffic() const;
    const std::string& room() const { return connection_.locator().room(); }
    const std::string& code() const { return connection_.locator().code(); }
    const std::string& identity() const { return connection_.identity(); }
    const std::string& guestKey() const { return connection_.guestKey(); }
    void setToken(std::string_view token) { connection_.setCredential(token); }
    void offerGuestKey(std::string_view key) { connection_.offerGuestKey(key); }
    /// 0 until it is first connected.
    PlayerId id() const { return roomState_.id(); }
    bool isTrusted() const { return trusted_; }
    bool isHost() const { return status_ == Status::Connected && roomState_.host() == id(); }
    const std::vector<Player>& players() const { return roomState_.players(); }
    Player* player(PlayerId id) { return roomState_.player(id); }
    std::string_view value(std::string_view key) const { return roomState_.value(key); }

    /// The room's latest corrections of the client's bodies. Each is returned once.
    std::vector<Correction> takeCorrections() { return std::exchange(corrections_, {}); }
    /// The controls that the room had not run at its last snapshot, oldest first.
    const std::deque<TickControls>& unconfirmed() const { return unconfirmed_; }
    /// Inputs are numbered from 1, across connections. This is the number of the last that the room has confirmed.
    std::uint64_t confirmedInputs() const { return earlierInputs_ + confirmed_; }

private:
    struct Place {
        std::optional<std::string> name; // while a player is wanted there
        PlayerId player = 0;
    };
    struct Query {
        std::string failure;
        std::function<void(const StorageResult&)> done;
        bool isLost = false;
    };

    void askForPlace(std::size_t place);
    void handleSeat(Listener* listener, bool isFirst);
    void answerQuery(const ReliableMessage& reliable);
    void failLostQueries();
    void poll();
    void wake();
    void suspend();
    void welcomed(const Welcome& welcome, bool resumed);
    bool take(const Snapshot& snapshot);
    void applyNext(Listener* listener);
    void upload(const EntityList& owned, const Rect& view, Update& update);

    Connection connection_;
    Timeline timeline_;
    int tickRate_;
    std::uint64_t ticks_ = 0;
    double seconds_ = 0; // of those ticks
    std::uint64_t ticksAtWake_ = 0;

    // The room as the game knows it, and the messages that will bring that up to date.
    Status status_ = Status::Connecting;
    RoomState roomState_;
    std::deque<ReliableMessage> inbox_;
    std::size_t inboxBytes_ = 0;
    std::array<Place, limit::localPlayers> places_; // the first is not used
    std::map<int, Query> queries_;
    int lastQuery_ = 0;
    std::uint64_t earlierInputs_ = 0;

    // These are reset for each connection.
    int roomRate_ = 0;
    bool trusted_ = false;
    std::array<std::vector<Input>, limit::localPlayers> unsent_;
    std::deque<TickControls> unconfirmed_;
    std::uint64_t confirmed_ = 0;
    std::array<std::uint16_t, limit::localPlayers> buttons_{};
    bool urgent_ = false;
    std::vector<Correction> corrections_;
    std::optional<EntityList> uploaded_;
    std::optional<Rect> view_;
    std::string uploadBytes_;
};

} // namespace limner::net
