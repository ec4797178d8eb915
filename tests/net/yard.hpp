#pragma once

#include "net/rig.hpp"
#include "support/common.hpp"

namespace limner::net {

/// A round trip of 150 ms, give or take 30.
inline constexpr Conditions laggy{0.075, 0.015};

inline void walk(Component& body, const Controls& controls) {
    body.speedX = controls.move.x * 4;
    body.speedY = controls.move.y * 4;
    body.angle = controls.aim;
}

/// Runs, and jumps with button 1. Its `stun` field counts the ticks for which it cannot.
inline void runAndJump(Component& body, const Controls& controls) {
    body.physics = true;
    body.gravity = 0.5;
    body.collide = Collide::Slide;
    if (Fields& fields = shared(body).fields; fields.number("stun") > 0) return void(fields.add("stun", -1));
    body.speedX = controls.move.x * 4;
    if (controls.pressed == 1 && body.onGround()) body.gravitySpeed = -9;
}

/// A room in which each player walks a square. Tests add the rest.
struct Yard : Room {
    explicit Yard(const RoomOptions& options) : Room(options) {}

    void join(Player& player) override {
        player.body = spawn(32, 32, "gold", 100 * player.id, 100);
        if (onJoin) onJoin(player);
    }
    void leave(Player& player) override {
        gone.push_back(player.id);
        if (onLeave) onLeave(player);
    }
    void hit(Player& player, Component& shot, Component& target) override {
        if (onHit) onHit(player, shot, target);
    }
    void steer(Player& player, Component& body, const Controls& controls) override {
        moves(body, controls);
        if (onSteer) onSteer(player, controls);
    }
    void update(double /*dt*/) override {
        if (onUpdate) onUpdate();
    }
    void receive(Player& /*from*/, const Message& message) override {
        if (message.type == "throw") throw std::runtime_error("out of\ncheese");
        heard.push_back(message);
    }

    std::function<void(Component&, const Controls&)> moves = walk;
    std::function<void(Player&)> onJoin;
    std::function<void(Player&)> onLeave;
    std::function<void(Player&, Component&, Component&)> onHit;
    std::function<void(Player&, const Controls&)> onSteer;
    std::function<void()> onUpdate;
    std::vector<PlayerId> gone;
    std::vector<Message> heard;
};

struct InYard : testing::Test, Rig {
    InYard() { open(); }

    void open(const RoomOptions& options = {}) {
        host("yard", yard, options);
        host("relay", relay);
    }

    /// Returns once it is in the room, and has settled.
    Machine& enter(const std::string& name, Conditions conditions = {}, const std::string& game = "yard") {
        Machine& machine = add({.game = game, .name = name}, conditions);
        machine.client->steer = walk;
        EXPECT_TRUE(runUntil([&] { return machine.client->status() == Status::Connected; }))
            << machine.client->problem();
        run(1);
        return machine;
    }

    /// One player's body on another's machine, or null.
    static Component* bodyOf(const Machine& whose, const Machine& on) {
        const Player* player = on.client->player(whose.client->me()->id);
        return player ? player->body.get() : nullptr;
    }
    Player& inRoom(const Machine& machine) const { return *yard->player(machine.client->me()->id); }

    Reports reports;
    Yard* yard = nullptr;
    Relay* relay = nullptr;
};

} // namespace limner::net
