#pragma once

#include "client/connection.hpp"
#include "client/timeline.hpp"

#include <deque>
#include <map>

namespace limner::net {

/// All of a client that needs no World: who is in the room, its values and messages, and where its actors are. Client
/// and limner.js each put their own components on it. A tick is receive(), perhaps steer(), and then send().
class Session {
public:
    /// It may call any of the session's methods but those three.
    class Listener : public Timeline::Audience {
    public:
        virtual void statusChanged(Status status) = 0;
        virtual void joined(const Player& player) = 0;
        virtual void left(const Player& player) = 0;
        virtual void chatted(const Player& from, std::string_view text) = 0;
        virtual void received(const Message& message) = 0;
        virtual void valueChanged(std::string_view key, std::string_view value) = 0;

    protected:
        ~Listener() = default;
    };

    /// What is wrong with the options, or with anything that the game asks for later, is reported.
    Session(ClientOptions options, std::unique_ptr<Network> network, int tickRate);

    /// Tells of all that has happened since the last tick, and shows the actors as they are in this one.
    void receive(Listener& listener);
    /// Queues this tick's controls, and returns them as the room will have them. Nothing, unless it is connected.
    std::optional<Controls> steer(const Controls& controls);
    /// Sends what is due. `owned` is all that this client shares, with each one's Shared::id as its id. `view` is the
    /// camera's. `digest` is that of the predicted body, if there is one.
    void send(const Cast& owned, const Rect& view, std::uint32_t digest = 0);
    void leave() { connection_.leave(); }

    void chat(std::string_view text);
    void rename(std::string_view name);
    void send(const Message& message);
    void set(std::string_view key, std::string_view value);

    Status status() const { return status_; }
    const std::string& problem() const { return connection_.problem(); }
    double ping() const { return connection_.roundTrip() * 1000; }
    Traffic traffic() const;
    /// 0 until it is first connected.
    PlayerId id() const { return id_; }
    bool isHost() const;
    const std::vector<Player>& players() const { return players_; }
    Player* player(PlayerId id);
    std::string_view value(std::string_view key) const;

    /// What the room last said of the player's body, once.
    std::optional<Verdict> takeVerdict() { return std::exchange(verdict_, std::nullopt); }
    /// The controls that the room had not run when it last spoke, oldest first.
    const std::deque<Controls>& unconfirmed() const { return unconfirmed_; }

private:
    struct Value {
        std::string text;
        int ownInFlight = 0; // while there are any, the room's news of it is older than what it holds
    };

    void poll();
    void welcomed(const Welcome& welcome);
    bool take(const Snapshot& snapshot);
    void open(const Letter& letter, Listener* listener);
    void meet(const Letter& letter, Listener* listener);
    void hearValue(const Letter& letter, Listener* listener);
    void startAfresh(PlayerId id, Listener* listener);
    void offer(const Cast& owned, const Rect& view, Update& update);

    Connection connection_;
    Timeline timeline_;
    int tickRate_;
    std::uint64_t ticks_ = 0;

    // The room as the game knows it, and the letters that will bring that up to date.
    Status status_ = Status::Connecting;
    PlayerId id_ = 0;
    std::vector<Player> players_;
    std::map<std::string, Value, std::less<>> values_;
    std::deque<Letter> inbox_;
    std::size_t inboxBytes_ = 0;

    // These start again with each connection.
    std::vector<Input> unsent_;
    std::deque<Controls> unconfirmed_;
    std::uint64_t confirmed_ = 0;
    std::uint16_t buttons_ = 0;
    bool urgent_ = false;
    std::optional<Verdict> verdict_;
    std::optional<Cast> offered_;
    std::optional<Rect> view_;
    std::string offerBytes_;
};

} // namespace limner::net
