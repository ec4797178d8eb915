#pragma once

#include "allowance.hpp"
#include "guide/request.hpp"
#include "host/service.hpp"

#include <limner/random.hpp>

#include <vector>

namespace limner::net {

/// One world of the JSON protocol. Clients say where they are, and everybody is told of everything, the sender too.
class GuideWorld {
public:
    using Id = std::uint64_t;

    static constexpr double side = 2000;
    static constexpr double playerSide = 36;   ///< A player's place is the top left corner of its square.
    static constexpr double bulletSpeed = 600; ///< Pixels a second.
    static constexpr int hitPoints = 10;
    static constexpr std::size_t mostPlayers = 1000;

    /// False if it has closed the line instead. Each id must be higher than the last. A player who comes with a name,
    /// from its token, cannot change it.
    bool join(Id id, Line& line, std::string_view name, Random& random, double now);
    void leave(Id id);
    void receive(Id id, const GuideRequest& request, double now);
    void advance(double now);
    bool empty() const { return players_.empty(); }

private:
    struct Member {
        Id id;
        Line* line;
        Point at;
        std::string_view color;
        std::string name;
        bool nameIsFixed;
        std::int64_t score = 0;
        bool unannounced = false; // it has moved since the others were told
        // Each message is copied to everybody, so these bound what one client adds to the others' queues.
        Allowance moves{250, 250};
        Allowance shots{20, 40};
        Allowance words{5, 50};

        std::string state() const;
    };
    struct Bullet {
        Id shooter;
        Point at;
        Point velocity;
        double time; // at which it was there
    };
    struct Target {
        Point at;
        Id id;
    };

    Member& member(Id id);
    void move(Member& from, Point to, double now);
    void announceMove(Member& mover);
    void speak(Member& from, const GuideRequest& request, double now);
    void shoot(Member& from, const GuideRequest& request, double now);
    /// False once it has hit, or left the world.
    bool fly(Bullet& bullet, double now);
    void broadcast(std::string_view message);

    std::vector<Member> players_; // by id
    std::vector<Bullet> bullets_;
    std::vector<Target> targets_; // the players from left to right, while bullets fly
    Allowance joins_{100, mostPlayers};
};

} // namespace limner::net
