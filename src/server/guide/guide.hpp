#pragma once

#include "guide/guide_world.hpp"

#include <map>
#include <string>
#include <unordered_map>

namespace limner::net {

/// The service at /: the JSON protocol of Limn's multiplayer guide, with a world for each ?room=NAME. It keeps no
/// clock of its own, so each advance() is a tick.
class Guide final : public Service {
public:
    explicit Guide(std::uint64_t seed) : random_(seed) {}

    void opened(Line& line, const Pass& pass, double now) override;
    void received(Line& line, std::string_view message, double now) override;
    void closed(Line& line, Farewell code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !worlds_.empty(); }

private:
    using Worlds = std::map<std::string, GuideWorld>;
    struct Seat {
        Worlds::iterator world;
        GuideWorld::Id id;
    };

    Random random_;
    Worlds worlds_;
    std::unordered_map<Line*, Seat> seats_;
    GuideWorld::Id nextId_ = 1;
};

} // namespace limner::net
