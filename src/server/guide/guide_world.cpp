#include "guide/guide_world.hpp"

#include "guide/json_writer.hpp"
#include "plain_text.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace limner::net {
namespace {

constexpr std::array<std::string_view, 6> guideColors{"#ff6b6b", "#5b8cff", "#7fffb2", "#ffbb6b", "#ff6bff", "#6bffb2"};

JsonWriter news(std::string_view type) {
    JsonWriter json;
    json.field("type", type);
    return json;
}

JsonWriter news(std::string_view type, GuideWorld::Id id) {
    return std::move(news(type).field("id", id));
}

/// A type that the protocol's first clients do not know, and so pass over.
void complain(Line& line, std::string_view cause) {
    line.send(news("error").field("message", plainText(cause, most::chatLength)).finish());
}

Point inWorld(Point at) {
    return {std::clamp(at.x, 0.0, GuideWorld::side), std::clamp(at.y, 0.0, GuideWorld::side)};
}

constexpr std::string_view outOfWorld = "the position is outside the world, and was clamped to 0-2000";

/// Whether any of a step lies in the square of the player at `corner`.
bool crosses(Point from, Point step, Point corner) {
    double first = 0;
    double last = 1;
    const auto clip = [&](double gap, double along) {
        if (along == 0) return gap <= 0 && gap + GuideWorld::playerSide >= 0;
        const double near = gap / along;
        const double far = (gap + GuideWorld::playerSide) / along;
        first = std::max(first, std::min(near, far));
        last = std::min(last, std::max(near, far));
        return first <= last;
    };
    return clip(corner.y - from.y, step.y) && clip(corner.x - from.x, step.x);
}

} // namespace

std::string GuideWorld::Member::state() const {
    JsonWriter json;
    return json.field("id", id).field("x", at.x).field("y", at.y).field("color", color).field("name", name).finish();
}

bool GuideWorld::join(Id id, Line& line, std::string_view name, Random& random, double now) {
    const bool full = players_.size() >= mostPlayers;
    if (full || !joins_.spend(1, now)) {
        line.close(Farewell::TryLater, full ? "this world is full" : "players are joining this world too fast");
        return false;
    }
    const Point at{random.range(200, 600), random.range(200, 600)};
    const std::string_view color = guideColors[random.bits() % guideColors.size()];
    const std::string given = plainText(name, most::nameLength);
    const Member& joiner = players_.emplace_back(
        Member{id, &line, at, color, given.empty() ? "Player " + std::to_string(id) : given, !given.empty()});

    JsonWriter all;
    for (const Member& each : players_) all.raw(std::to_string(each.id), each.state());
    line.send(news("init").field("playerId", id).raw("players", all.finish()).finish());
    broadcast(news("playerJoined").raw("player", joiner.state()).finish());
    return true;
}

void GuideWorld::leave(Id id) {
    std::erase_if(players_, [id](const Member& each) { return each.id == id; });
    std::erase_if(bullets_, [id](const Bullet& each) { return each.shooter == id; });
    broadcast(news("playerLeft", id).finish());
}

GuideWorld::Member& GuideWorld::member(Id id) {
    return *std::partition_point(players_.begin(), players_.end(), [id](const Member& each) { return each.id < id; });
}

void GuideWorld::receive(Id id, const GuideRequest& request, double now) {
    Member& from = member(id);
    switch (request.kind) {
    case GuideRequest::Kind::Refused: return complain(*from.line, request.text);
    case GuideRequest::Kind::Move: return move(from, request.at, now);
    case GuideRequest::Kind::Chat:
    case GuideRequest::Kind::NameChange: return speak(from, request, now);
    case GuideRequest::Kind::Shoot: return shoot(from, request, now);
    }
}

// A move that is past the allowance still counts, but only the last such in a tick is passed on.
void GuideWorld::move(Member& from, Point to, double now) {
    from.at = inWorld(to);
    from.unannounced = true;
    if (from.moves.spend(1, now)) announceMove(from);
    if (from.at != to) complain(*from.line, outOfWorld);
}

void GuideWorld::announceMove(Member& mover) {
    if (!std::exchange(mover.unannounced, false)) return;
    broadcast(news("playerMoved", mover.id).field("x", mover.at.x).field("y", mover.at.y).finish());
}

void GuideWorld::speak(Member& from, const GuideRequest& request, double now) {
    const bool isChat = request.kind == GuideRequest::Kind::Chat;
    const std::string text = plainText(request.text, isChat ? most::chatLength : most::nameLength);
    if (text.empty()) return complain(*from.line, isChat ? "\"message\" is blank" : "\"name\" is blank");
    if (!isChat && from.nameIsFixed) return complain(*from.line, "this player's name comes from its token");
    if (!from.words.spend(1, now)) return complain(*from.line, "more than 5 lines of chat or names a second");
    announceMove(from);
    if (isChat) return broadcast(news("chat", from.id).field("name", from.name).field("message", text).finish());
    from.name = text;
    broadcast(news("playerNameChanged", from.id).field("name", text).finish());
}

void GuideWorld::shoot(Member& from, const GuideRequest& request, double now) {
    if (!from.shots.spend(1, now)) return complain(*from.line, "more than 20 shots a second");
    announceMove(from);
    const Point at = inWorld(request.at);
    bullets_.push_back({from.id, at, trig::direction(request.angle) * bulletSpeed, now});
    broadcast(news("bulletFired", from.id).field("x", at.x).field("y", at.y).field("angle", request.angle).finish());
    if (at != request.at) complain(*from.line, outOfWorld);
}

void GuideWorld::advance(double now) {
    for (Member& each : players_) announceMove(each);
    if (bullets_.empty()) return;

    targets_.clear();
    for (const Member& each : players_) targets_.push_back({each.at, each.id});
    std::sort(targets_.begin(), targets_.end(), [](const Target& a, const Target& b) { return a.at.x < b.at.x; });
    std::size_t flying = 0;
    for (Bullet& bullet : bullets_)
        if (fly(bullet, now)) bullets_[flying++] = bullet;
    bullets_.resize(flying);
}

bool GuideWorld::fly(Bullet& bullet, double now) {
    const Point from = bullet.at;
    const Point step = bullet.velocity * (now - std::exchange(bullet.time, now));
    const Point to = bullet.at = from + step;

    const auto isLeft = [&](const Target& each) { return each.at.x + playerSide < std::min(from.x, to.x); };
    for (auto each = std::partition_point(targets_.begin(), targets_.end(), isLeft);
         each != targets_.end() && each->at.x <= std::max(from.x, to.x); ++each) {
        if (each->id == bullet.shooter || !crosses(from, step, each->at)) continue;
        Member& shooter = member(bullet.shooter);
        shooter.score += hitPoints;
        broadcast(news("scoreUpdate", shooter.id).field("score", shooter.score).finish());
        return false;
    }
    return std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) <= side + playerSide;
}

void GuideWorld::broadcast(std::string_view message) {
    for (const Member& each : players_) each.line->send(message);
}

} // namespace limner::net
