// The C++ side of limner-net.js: a Session, with numbers where Client has components. js/net/core.ts declares the
// exports. They are given only parties that are alive, but any other number may be anything. No import throws, or runs
// the game's code.
#include "bitmap.hpp"
#include "client/session.hpp"
#include "saturated.hpp"
#include "web/host.hpp"

#include <limner/net/room_finder.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace limner::net {

/// As in js/net/core.ts, which says what comes with each.
enum class Tidings : std::uint8_t { Status, Seat, Roster, Join, Leave, Chat, Message, Value, Show, Hide, Answer };

LIMNER_IMPORT(hear)
void hear(Tidings kind, const double* numbers, std::size_t count, const char* first, std::size_t firstSize,
          const char* second, std::size_t secondSize);

namespace {

/// The arguments of the next export. There is room for one number too many, which is for the session to refuse.
std::array<double, most::numbers + 1> given;
std::array<std::string, 9> givenTexts;

void tell(Tidings kind, std::span<const double> numbers, std::string_view first = {}, std::string_view second = {}) {
    hear(kind, numbers.data(), numbers.size(), first.data(), first.size(), second.data(), second.size());
}

template <class... Numbers>
std::array<double, sizeof...(Numbers)> listOf(Numbers... numbers) {
    return {static_cast<double>(numbers)...};
}

/// A shared component's numbers, as js/net/looks.ts orders them.
struct Looks {
    double x, y, width, height, angle, radius, color, type, alpha, scale, layer, solid;
    double isCircle, changeAngle, hidden, flipX, flipY;
    double kind, everywhere;
    std::array<double, std::tuple_size_v<decltype(Shared::values)>> values;

    using List = std::array<double, 27>;

    static Looks of(const ComponentFields& c, const Shared& shared) {
        const auto own =
            listOf(c.x, c.y, c.width, c.height, c.angle, c.radius, bytesOf(c.color), c.type, c.alpha, c.scale, c.layer,
                   c.solid, c.isCircle, c.changeAngle, c.hidden, c.flipX, c.flipY, shared.kind, shared.everywhere);
        List list{};
        std::copy(shared.values.begin(), shared.values.end(), std::copy(own.begin(), own.end(), list.begin()));
        return __builtin_bit_cast(Looks, list);
    }

    void putOn(ComponentFields& c, Shared& shared) const {
        c.x = x;
        c.y = y;
        c.width = width;
        c.height = height;
        c.angle = angle;
        c.radius = radius;
        c.color = colorWithBytes(saturated<Pixel>(color));
        c.type = std::min(static_cast<Type>(saturated<std::uint8_t>(type)), Type::Text);
        c.alpha = static_cast<float>(alpha);
        c.scale = static_cast<float>(scale);
        c.layer = saturated<std::int16_t>(layer);
        c.solid = std::min(static_cast<Solid>(saturated<std::uint8_t>(solid)), Solid::SlopeLeft);
        c.isCircle = isCircle != 0;
        c.changeAngle = changeAngle != 0;
        c.hidden = hidden != 0;
        c.flipX = flipX != 0;
        c.flipY = flipY != 0;
        shared.kind = saturated<int>(kind);
        shared.everywhere = everywhere != 0;
        std::transform(values.begin(), values.end(), shared.values.begin(), saturated<int>);
    }
};

bool looksTheSame(const Player& a, const Player& b) {
    return a.id == b.id && a.name == b.name && a.score == b.score && a.connected == b.connected && a.bot == b.bot;
}

/// As js/net/core.ts orders them.
ClientOptions givenOptions() {
    const auto& [game, room, name, server, token, mode, code, listed, guestKey] = givenTexts;
    ClientOptions options{game, room, name, server, saturated<int>(given[0]), std::nullopt, token};
    const auto rating = std::isnan(given[3]) ? std::nullopt : std::optional(given[3]);
    if (given[1] != 0) options.match = {mode, saturated<int>(given[2]), rating, given[4] != 0, code, listed};
    return options;
}

} // namespace

/// One room that a script has joined.
class Party final : Session::Listener {
public:
    Party(ClientOptions options, int tickRate) : session(std::move(options), openNetwork(), tickRate) {}

    Session session;

    void receive() {
        hasBody_ = false;
        session.receive(*this);
        tellRoster();
    }

    /// Adds one of the script's own components to this tick's. Their ids rise.
    void offer(std::uint32_t id, bool jumped, const Looks& looks, std::string text) {
        ComponentFields fields;
        Shared shared{.text = std::move(text), .owner = session.id(), .id = id};
        looks.putOn(fields, shared);
        const auto old =
            std::partition_point(before_.begin(), before_.end(), [id](const Actor& a) { return a.id < id; });
        Figure& figure = owned_.emplace_back(old != before_.end() && old->id == id ? *old : Actor{id, {}}).figure;
        figure.capture(fields, shared, false);
        if (jumped) figure.countJump();
    }

    void send(const Rect& view, const Controls& controls) {
        // A relay's players have no bodies to steer.
        if (hasBody_ || !session.isTrusted()) session.steer(controls);
        session.send(owned_, view);
        std::swap(owned_, before_);
        owned_.clear();
    }

private:
    void statusChanged(Status status) override {
        tellRoster();
        tell(Tidings::Status, listOf(status));
    }
    void joined(const Player& player) override { tellOf(Tidings::Join, player); }
    void left(const Player& player) override { tellOf(Tidings::Leave, player); }
    void chatted(const Player& from, std::string_view text) override { tellOf(Tidings::Chat, from, text); }
    void valueChanged(std::string_view key, std::string_view value) override { tell(Tidings::Value, {}, key, value); }
    void hide(ActorId id) override { tell(Tidings::Hide, listOf(id)); }

    void received(const Message& message) override {
        tellRoster();
        std::vector<double> numbers = message.numbers;
        numbers.push_back(message.from);
        tell(Tidings::Message, numbers, message.type, message.text);
    }

    void show(const Sighting& sighting) override {
        if (sighting.isNew) tellRoster();
        constexpr FieldMask text = FieldMask{1} << field::Text;
        ComponentFields fields;
        Shared shared;
        Sighting{sighting.id, sighting.figure, sighting.place, true, ~text}.dress(fields, shared, true);

        const bool hasText = (sighting.changed & text) != 0;
        const bool isOwnBody = sighting.figure.has(Figure::bodyFlag) && shared.owner == session.id();
        hasBody_ = hasBody_ || isOwnBody;
        const auto head = listOf(sighting.id, sighting.jumped(), hasText, isOwnBody, shared.owner, shared.id);
        const auto looks = __builtin_bit_cast(Looks::List, Looks::of(fields, shared));
        std::array<double, head.size() + std::tuple_size_v<Looks::List>> numbers{};
        std::copy(looks.begin(), looks.end(), std::copy(head.begin(), head.end(), numbers.begin()));
        tell(Tidings::Show, numbers, hasText ? sighting.figure.words() : "");
    }

    void tellOf(Tidings kind, const Player& player, std::string_view text = {}) {
        if (kind != Tidings::Seat) tellRoster();
        tell(kind, listOf(player.id, player.score, player.connected, player.bot), player.name, text);
    }

    /// The script hears of events only after the tick's last, so it is told who was there at each.
    void tellRoster() {
        const std::vector<Player>& now = session.players();
        if (id_ == session.id() && std::equal(now.begin(), now.end(), roster_.begin(), roster_.end(), looksTheSame))
            return;
        roster_ = now;
        id_ = session.id();
        for (const Player& player : now) tellOf(Tidings::Seat, player);
        tell(Tidings::Roster, listOf(id_, session.isHost()));
    }

    std::vector<Player> roster_; // as the script has them
    PlayerId id_ = 0;
    bool hasBody_ = false;
    Cast owned_;
    Cast before_; // the last tick's
};

LIMNER_EXPORT(numbers) double* givenNumbers() {
    return given.data();
}

LIMNER_EXPORT(giveText) void giveText(int index, int size) {
    givenTexts[index] = host::takeReply(size);
}

LIMNER_EXPORT(join) Party* joinParty(int tickRate) {
    auto* party = new Party(givenOptions(), tickRate);
    party->session.offerGuestKey(givenTexts.back());
    return party;
}

/// Answers with one address for all the ways to spell the options' server.
LIMNER_EXPORT(nameServer) void nameServer() {
    tell(Tidings::Answer, {}, Itinerary(givenOptions(), openNetwork()->home()).desk());
}

LIMNER_EXPORT(findRooms) RoomFinder* findRooms() {
    return new RoomFinder(givenOptions(), openNetwork());
}

/// Once it is done it answers with its problem, and then with each room's id and mode, and ends.
LIMNER_EXPORT(takeRooms) void takeRooms(RoomFinder* finder) {
    if (!finder->update()) return;
    tell(Tidings::Answer, {}, finder->problem());
    for (const RoomInfo& each : finder->rooms())
        tell(Tidings::Answer, listOf(each.players, each.roomSize), each.room, each.mode);
    delete finder;
}

/// As in js/net/core.ts, which says what each is given.
enum class Deed : std::uint8_t {
    Receive,
    Offer,
    Send,
    Chat,
    Rename,
    Post,
    Set,
    Get,
    Inquire,
    Describe,
    SetToken,
    Leave,
    Free
};

LIMNER_EXPORT(act) void actInParty(Party* party, Deed deed, std::size_t count, double a, double b) {
    Session& session = party->session;
    const std::string& first = givenTexts[0];
    const std::string& second = givenTexts[1];
    switch (deed) {
    case Deed::Receive: session.setTickRate(saturated<int>(a)); return party->receive();
    case Deed::Offer: {
        Looks::List list{};
        std::copy_n(given.begin(), list.size(), list.begin());
        return party->offer(saturated<std::uint32_t>(a), b != 0, __builtin_bit_cast(Looks, list), first);
    }
    case Deed::Send:
        return party->send({given[0], given[1], given[2], given[3]},
                           {{given[4], given[5]}, given[6], saturated<std::uint16_t>(given[7])});
    case Deed::Chat: return session.chat(first);
    case Deed::Rename: return session.rename(first);
    case Deed::Post:
        return session.send(Message{first, second, {given.begin(), given.begin() + count}, saturated<PlayerId>(a)});
    case Deed::Set: return session.set(first, second);
    case Deed::Get: return tell(Tidings::Answer, {}, session.value(first));
    case Deed::Inquire: {
        const Traffic traffic = session.traffic();
        return tell(Tidings::Answer, listOf(session.ping(), traffic.delay, traffic.bytesIn, traffic.bytesOut),
                    session.problem());
    }
    case Deed::Describe:
        tell(Tidings::Answer, {}, session.room(), session.code());
        return tell(Tidings::Answer, {}, session.identity(), session.guestKey());
    case Deed::SetToken: return session.setToken(first);
    case Deed::Leave: return session.leave();
    case Deed::Free: delete party;
    }
}

} // namespace limner::net
