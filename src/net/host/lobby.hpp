#pragma once

#include "host/service.hpp"

#include <limner/net/room.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

namespace limner::net {

struct Guest;
struct Hello;

/// The service at /play: it greets each line, seats it in a room or gives it its seat back, and runs the rooms.
class Lobby final : public Service {
public:
    static constexpr std::size_t mostRooms = 10'000;
    static constexpr std::size_t mostMail = 128 << 20; ///< Bytes of letters that wait, in all the rooms.
    static constexpr double helloTime = 5;             ///< Seconds that a line may take to say what it wants.

    /// `log` takes a line for the operator. It holds no token, and players' text only as plainText().
    explicit Lobby(std::function<void(const std::string&)> log);
    ~Lobby() override;

    void host(std::string_view game, std::function<std::unique_ptr<Room>()> make);

    void opened(Line& line, const Pass& pass, double now) override;
    void received(Line& line, std::string_view message, double now) override;
    void closed(Line& line, Farewell code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !visits_.empty() || !rooms_.empty(); }

private:
    using RoomName = std::pair<std::string, std::string>; // the game's, and its own
    using Rooms = std::map<RoomName, std::unique_ptr<Room>>;
    struct Visit {
        double since = 0;
        std::optional<Rooms::iterator> room; // none until its hello
        Guest* guest = nullptr;
        std::string roomInAddress; // for a hello that names none
    };

    void greet(Line& line, std::string_view message, double now);
    void seat(Line& line, Host& host, const Hello& hello, double now);
    void dismiss(Line& line, Farewell code, std::string_view reason);
    void limitMail();
    template <class Work>
    void inRoom(Rooms::iterator room, Work work);

    std::function<void(const std::string&)> log_;
    std::map<std::string, std::function<std::unique_ptr<Room>()>, std::less<>> games_;
    std::unordered_map<Line*, Visit> visits_;
    Rooms rooms_;
    double nextSweep_ = 0;
};

} // namespace limner::net
