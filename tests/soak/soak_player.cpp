#include "soak_player.hpp"

#include "arena/rules.hpp"

#include <stdexcept>

namespace limner::soak {
namespace {

Event arrivalOf(const net::ClientOptions& options) {
    if (!options.match) return Event::JoinByName;
    return options.match->isPrivate ? Event::JoinInPrivate : Event::JoinByMatch;
}

} // namespace

SoakPlayer::SoakPlayer(const net::ClientOptions& options, std::unique_ptr<net::Network> network, std::uint64_t seed,
                       EventLog& eventLog)
    : random_(seed), eventLog_(eventLog), arrival_(arrivalOf(options)), lastTick_(random_.integer(2 * 60, 15 * 60)),
      client_(world_, options, std::move(network)) {
    client_.onStatus = [this](net::Status status) { statusChanged(status); };
    client_.onChat = [this](const net::Player& from, std::string_view) { isAnswered_ |= &from == client_.me(); };
}

void SoakPlayer::statusChanged(net::Status status) {
    // Until the room has heard from it, it has no seat to keep.
    if (stage_ == Stage::Arriving) {
        if (status == net::Status::Connected) client_.chat("hello");
    } else if (status == net::Status::Reconnecting) {
        resume_ = client_.problem() == "the server does not answer" ? Event::ResumeAfterSilence : Event::ResumeAfterCut;
    }
}

void SoakPlayer::play() {
    client_.update(controls());
    world_.step();
    if (client_.status() == net::Status::Closed) throw std::runtime_error("a player was refused: " + client_.problem());
    if (client_.status() != net::Status::Connected) return;
    ++ticks_;
    if (stage_ != Stage::Arriving) check();
    if (resume_) eventLog_.note(*resume_);
    if (resume_ && stage_ == Stage::Keeping && score_ > 0) eventLog_.note(Event::ResumeWithScore);
    resume_.reset();
    score_ = client_.me()->score;
    advance();
}

void SoakPlayer::advance() {
    if (stage_ == Stage::Keeping || !isAnswered_) return;
    if (stage_ == Stage::Arriving) {
        eventLog_.note(arrival_);
        id_ = client_.me()->id;
        identity_ = client_.identity();
        room_ = client_.room();
        stage_ = Stage::Fighting;
        return;
    }
    if (stage_ == Stage::Fighting && score_ == 0) return;
    // The first answer shows that its last shot is judged, and the second that the score for that has come.
    stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
    isAnswered_ = false;
    if (stage_ != Stage::Keeping) client_.chat("truce");
}

void SoakPlayer::check() const {
    const net::Player& me = *client_.me();
    const bool isScoreRight = stage_ == Stage::Keeping ? me.score == score_ : me.score >= score_;
    if (me.id == id_ && isScoreRight && client_.identity() == identity_ && client_.room() == room_) return;
    const auto describe = [](net::PlayerId id, const std::string& identity, const std::string& room, int score) {
        return "player " + std::to_string(id) + " (" + identity + ") of " + room + " with " + std::to_string(score);
    };
    throw std::runtime_error(describe(id_, identity_, room_, score_) + " has become " +
                             describe(me.id, client_.identity(), client_.room(), me.score));
}

net::Controls SoakPlayer::controls() {
    const Component* body = client_.body();
    if (!body) return {};
    std::optional<Point> nearest;
    for (const net::Player& other : client_.players()) {
        if (!other.body || other.body->hidden || &other == client_.me()) continue;
        const Point way = other.body->center() - body->center();
        if (!nearest || trig::length(way) < trig::length(*nearest)) nearest = way;
    }
    if (stage_ != Stage::Fighting || !nearest) {
        const Point wander{random_.range(-1, 1), random_.range(-1, 1)};
        return {.move = wander};
    }
    return {trig::length(*nearest) > 200 ? *nearest : Point(), trig::atan2(nearest->y, nearest->x), arena::fireButton};
}

} // namespace limner::soak
