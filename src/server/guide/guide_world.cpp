#include "guide/guide_world.hpp"

#include "guide/json_writer.hpp"
#include "host/spare_capacity.hpp"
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

constexpr std::string_view tooBusy = "this address or this world is sending too much";
/// Chat cannot be caught up with later, so a client misses it only when it is much further behind.
constexpr std::size_t longestBacklogForChat = 256 << 10;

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

std::string GuideWorld::Member::moveNews() const {
    return news("playerMoved", id).field("x", at.x).field("y", at.y).finish();
}

std::string GuideWorld::Member::nameNews() const {
    return news("playerNameChanged", id).field("name", name).finish();
}

std::string GuideWorld::Member::scoreNews() const {
    return news("scoreUpdate", id).field("score", score).finish();
}

bool GuideWorld::join(Id id, Line& line, const Pass& pass, Random& random) {
    if (players_.size() >= mostPlayers) {
        line.close(Farewell::TryLater, "this world is full");
        return false;
    }
    const auto share = shares_.try_emplace(pass.account).first;
    ++share->second.players;
    const Point at{random.range(200, 600), random.range(200, 600)};
    const std::string_view color = guideColors[random.bits() % guideColors.size()];
    const std::string given = plainText(pass.identity.name, most::nameLength);
    const Member& joiner = players_.emplace_back(
        Member{id, &line, share, at, color, given.empty() ? "Player " + std::to_string(id) : given, !given.empty()});

    JsonWriter all;
    for (const Member& each : players_) all.raw(std::to_string(each.id), each.state());
    line.send(news("init").field("playerId", id).raw("players", all.finish()).finish());
    broadcastToAll(news("playerJoined").raw("player", joiner.state()).finish());
    return true;
}

void GuideWorld::leave(Id id) {
    const auto share = member(id).share;
    share->second.bullets -= std::erase_if(bullets_, [id](const Bullet& each) { return each.shooter == id; });
    if (--share->second.players == 0) shares_.erase(share);
    std::erase_if(players_, [id](const Member& each) { return each.id == id; });
    broadcastToAll(news("playerLeft", id).finish());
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

void GuideWorld::move(Member& from, Point to, double now) {
    from.at = inWorld(to);
    from.unannounced = true;
    if (canBroadcast(from, now) && from.moves.spend(1, now)) announceMove(from, now);
    if (from.at != to) complain(*from.line, outOfWorld);
}

void GuideWorld::announceMove(Member& mover, double now) {
    if (!std::exchange(mover.unannounced, false)) return;
    broadcastFrom(mover, mover.moveNews(), longestBacklog, now);
    mover.movedAt = serial_;
}

void GuideWorld::speak(Member& from, const GuideRequest& request, double now) {
    const bool isChat = request.kind == GuideRequest::Kind::Chat;
    const std::string text = plainText(request.text, isChat ? most::chatLength : most::nameLength);
    if (text.empty()) return complain(*from.line, isChat ? "\"message\" is blank" : "\"name\" is blank");
    if (!isChat && from.nameIsFixed) return complain(*from.line, "this player's name comes from its token");
    if (!from.words.spend(1, now)) return complain(*from.line, "more than 5 lines of chat or names a second");
    if (!canBroadcast(from, now)) return complain(*from.line, tooBusy);
    announceMove(from, now);
    if (isChat) {
        const std::string chat = news("chat", from.id).field("name", from.name).field("message", text).finish();
        return broadcastFrom(from, chat, longestBacklogForChat, now);
    }
    from.name = text;
    broadcastFrom(from, from.nameNews(), longestBacklog, now);
    from.renamedAt = serial_;
}

void GuideWorld::shoot(Member& from, const GuideRequest& request, double now) {
    if (!from.shots.spend(1, now)) return complain(*from.line, "more than 20 shots a second");
    std::size_t& flying = from.share->second.bullets;
    if (!canBroadcast(from, now) || flying >= mostBulletsFromAddress || bullets_.size() >= mostBullets)
        return complain(*from.line, tooBusy);
    announceMove(from, now);
    const Point at = inWorld(request.at);
    bullets_.push_back({from.id, at, trig::direction(request.angle) * bulletSpeed, now});
    ++flying;
    JsonWriter shot = news("bulletFired", from.id);
    broadcastFrom(from, shot.field("x", at.x).field("y", at.y).field("angle", request.angle).finish(), longestBacklog,
                  now);
    if (at != request.at) complain(*from.line, outOfWorld);
}

void GuideWorld::advance(double now) {
    copies_ = 0;
    for (Member& each : players_) {
        each.backlog = each.line->backlog();
        if (each.missedFrom != 0 && each.backlog <= longestBacklog / 2 && copies_ < mostCopiesInTick / 2) catchUp(each);
    }
    moveBullets(now);
    // Starting where the last tick left off gives each waiting move its turn.
    const std::size_t first = turn_;
    for (std::size_t i = 0; i < players_.size(); ++i) {
        const std::size_t index = (first + i) % players_.size();
        Member& each = players_[index];
        if (!(each.unannounced || each.hitsToTell > 0) || !canBroadcast(each, now)) continue;
        announceMove(each, now);
        announceHits(each, now);
        turn_ = index + 1;
    }
}

void GuideWorld::announceHits(Member& shooter, double now) {
    // Pages may count these, so each hit has its own for as long as that can be paid for.
    for (; shooter.hitsToTell > 0 && canBroadcast(shooter, now); --shooter.hitsToTell) {
        shooter.score += hitPoints;
        broadcastFrom(shooter, shooter.scoreNews(), longestBacklog, now);
        shooter.scoredAt = serial_;
    }
}

void GuideWorld::catchUp(Member& reader) {
    const Serial since = std::exchange(reader.missedFrom, 0);
    for (const Member& each : players_) {
        if (each.movedAt >= since) reader.line->send(each.moveNews());
        if (each.renamedAt >= since) reader.line->send(each.nameNews());
        if (each.scoredAt >= since) reader.line->send(each.scoreNews());
    }
    constexpr std::size_t copiesInWriting = 16; // what it costs to write a message afresh
    copies_ += players_.size() * copiesInWriting;
}

void GuideWorld::moveBullets(double now) {
    if (bullets_.empty()) return;
    targets_.clear();
    for (const Member& each : players_) targets_.push_back({each.at, each.id});
    std::sort(targets_.begin(), targets_.end(), [](const Target& a, const Target& b) { return a.at.x < b.at.x; });
    std::size_t flying = 0;
    for (Bullet& bullet : bullets_) {
        if (fly(bullet, now))
            bullets_[flying++] = bullet;
        else
            --member(bullet.shooter).share->second.bullets;
    }
    bullets_.resize(flying);
    freeSpareCapacity(bullets_);
}

bool GuideWorld::fly(Bullet& bullet, double now) {
    const Point from = bullet.at;
    const Point step = bullet.velocity * (now - std::exchange(bullet.time, now));
    const Point to = bullet.at = from + step;

    const auto isLeft = [&](const Target& each) { return each.at.x + playerSide < std::min(from.x, to.x); };
    for (auto each = std::partition_point(targets_.begin(), targets_.end(), isLeft);
         each != targets_.end() && each->at.x <= std::max(from.x, to.x); ++each) {
        if (each->at.y > std::max(from.y, to.y) || each->at.y + playerSide < std::min(from.y, to.y)) continue;
        if (each->id == bullet.shooter || !crosses(from, step, each->at)) continue;
        ++member(bullet.shooter).hitsToTell;
        return false;
    }
    return std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) <= side + playerSide;
}

bool GuideWorld::canBroadcast(const Member& from, double now) const {
    return copies_ < mostCopiesInTick && !from.share->first->jsonBytes.isOverspent(now);
}

void GuideWorld::broadcastFrom(const Member& from, std::string_view message, std::size_t backlog, double now) {
    from.share->first->jsonBytes.spend(static_cast<double>(message.size()), now);
    copies_ += players_.size();
    ++serial_;
    for (Member& each : players_) {
        if (each.backlog <= backlog)
            each.line->send(message);
        else if (each.missedFrom == 0)
            each.missedFrom = serial_;
    }
}

void GuideWorld::broadcastToAll(std::string_view message) {
    for (const Member& each : players_) each.line->send(message);
}

} // namespace limner::net
