#pragma once

#include "bound/rooms.hpp"

namespace limner::script {

/// A room that JavaScript has made. It calls the RoomHooks, and the garbage collector destroys it.
class ScriptRoom final : public net::Room {
public:
    enum class Stage : std::uint8_t { New, Hosted, Ended };

    explicit ScriptRoom(const net::RoomOptions& options);

    void join(net::Player& player) override;
    void rejoin(net::Player& player) override;
    void leave(net::Player& player) override;
    void steer(net::Player& player, Component& body, const net::Controls& controls) override;
    void hit(net::Player& player, Component& shot, Component& target) override;
    void update(double dt) override;
    void receive(net::Player& from, const net::Message& message) override;
    void chat(net::Player& from, std::string_view text) override;

    Stage stage = Stage::New;
};

/// A maker for a lobby or a replay. When that lets go of a room, it is emptied if `isEmptied`, so that nothing in the
/// core keeps the garbage collector from it.
net::RoomMaker hosting(ScriptMaker make, bool isEmptied = true);

} // namespace limner::script
