// What a room's clients say. None of it is trusted.
#include "host/host.hpp"
#include "host/spare_capacity.hpp"
#include "plain_text.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

void Host::hear(Guest& guest, std::string_view packet, double now) {
    const auto refuse = [&](std::string_view why) { expel(guest, Farewell::Broken, why); };
    Update update;
    if (!decode(packet, update)) return refuse("that packet is malformed");
    if (update.received && !guest.mail.confirm(*update.received))
        return refuse("that is a receipt for what was not sent");
    if ((update.view || update.offer) && !options_.trustsClients) return refuse("this room does not trust its clients");
    guest.welcomed = true;
    if (update.offer) hearOffer(guest, *update.offer, now);
    if (!guest.visit.line) return;

    if (update.ping) {
        guest.visit.ping = update.ping;
        guest.visit.pingedAt = now;
    }
    if (update.view) {
        const auto [x, y, width, height] = *update.view;
        guest.outlook.area =
            Extent::around({x + width / 2.0, y + height / 2.0}, Point{width / 2.0, height / 2.0} + options_.sight);
    }
    if (update.steering) hearInputs(guest, *update.steering, now);

    Letter letter;
    for (std::string_view letters = update.letters.value_or(""); !letters.empty() && guest.visit.line;) {
        const std::size_t before = letters.size();
        if (!takeLetter(letters, letter)) return refuse("that letter is malformed");
        const std::size_t size = before - letters.size();
        const auto cost = static_cast<double>(size + stampCost);
        if (!guest.postage.spend(cost, now))
            return cutOff(guest, "messages and values may come at 32 kB a second", now);
        guest.visit.account->messageBytes.spend(cost, now);
        guest.mail.noteReceived(size);
        if (!hearLetter(guest, letter, now)) return refuse("that letter is malformed");
    }
}

/// A stall can make an honest client look like a flood, so its seat is kept.
void Host::cutOff(Guest& guest, std::string_view reason, double now) {
    hangUp(*guest.visit.line, Farewell::Flood, reason);
    disconnect(guest, false, now);
}

void Host::hearInputs(Guest& guest, const Update::Steering& steering, double now) {
    guest.visit.digest = steering.digest;
    for (const Input& input : steering.inputs) {
        ++guest.visit.inputs;
        if (guest.leaving || !guest.steps.spend(1, now)) continue;
        guest.steeredAt = now;
        guest.stepsOwed = std::max(guest.stepsOwed - 1, 0.0);
        guest.inputClock += room_.deltaTime();
        guest.moment = input.numbers[Input::Moment];
        steer(guest, input.controls(guest.controls.buttons));
    }
}

bool Host::hearLetter(Guest& guest, const Letter& letter, double now) {
    switch (letter.kind) {
    case Letter::Message:
        room_.receive(guest, {letter.name, letter.text, letter.numbers, letter.player, guest.id});
        return true;
    case Letter::Value: hearValue(guest, letter); return true;
    case Letter::Chat:
    case Letter::Name: hearWords(guest, letter, now); return true;
    default: return false;
    }
}

void Host::hearValue(Guest& guest, const Letter& letter) {
    const std::string fault = options_.trustsClients ? set(letter.name, letter.text, guest.id)
                                                     : "set() does nothing here: this room does not trust its clients";
    if (fault.empty()) return;
    post(guest, {.kind = Letter::Notice, .text = fault});
    post(guest, {Letter::Value, guest.id, letter.name, std::string(value(letter.name))});
}

void Host::hearWords(Guest& guest, const Letter& letter, double now) {
    if (!guest.words.spend(1, now))
        return post(guest,
                    {.kind = Letter::Notice, .text = "some chat was dropped: a player may send two lines a second"});
    const std::string line = plainText(letter.text, letter.kind == Letter::Chat ? most::chatLength : most::nameLength);
    if (line.empty()) return;
    if (letter.kind == Letter::Chat) return room_.chat(guest, line);
    if (guest.isNamed)
        return post(guest, {.kind = Letter::Notice, .text = "rename() does nothing: the player's token names it"});
    // No queue may drop a new name, so each costs its address as much as the longest message.
    guest.visit.account->messageBytes.spend(most::text, now);
    guest.name = line;
    announce(guest);
}

void Host::hearOffer(Guest& guest, const Update::Offer& offer, double now) {
    const double time = static_cast<double>(offer.clock) / 1000;
    if (time < guest.claimClock || !decodeCast(offer.actors, guest.visit.offered, offered_, most::ownedActors))
        return expel(guest, Farewell::Broken, "those shared components are malformed");
    double added = 0;
    std::size_t growth = 0;
    forEachOfBoth(guest.claims, offered_, [&](const Guest::Claim* claim, const Actor* actor) {
        added += claim ? 0 : 1;
        const std::size_t cost = actor ? Troupe::costOf(actor->figure) : 0;
        growth += cost - std::min(cost, claim ? claim->cost : 0);
    });
    if (!guest.offers.spend(1, now) || !guest.adoptions.spend(added, now))
        return cutOff(guest, "a client may share 1,000 new components a second, in 50 offers", now);
    if (growth > 0 && !guest.account->memory.hasRoomFor(growth))
        return cutOff(guest, "the components that this address shares take too much of the server's memory", now);
    guest.claimPlayout.noteArrival(now - tendedAt_, std::exchange(guest.claimClock, time));

    // The first offer of a connection has them all, so those that it had before it resumed are found again.
    claims_.clear();
    forEachOfBoth(guest.claims, offered_, [&](const Guest::Claim* claim, Actor* actor) {
        if (!actor) return troupe_.dismiss(claim->actor);
        Numbers& numbers = actor->figure.numbers;
        numbers[field::Owner] = static_cast<std::int32_t>(guest.id);
        numbers[field::Key] = static_cast<std::int32_t>(actor->id);
        numbers[field::Flags] &= ~Figure::bodyFlag;
        const ActorId id =
            claim ? claim->actor : troupe_.adopt(guest.claimPlayout, *guest.account, guest.outlook.source);
        claims_.push_back({actor->id, id, Troupe::costOf(actor->figure)});
        troupe_.noteClaim(id, actor->figure, time);
    });
    guest.claims = claims_;
    guest.visit.offered = offered_;
    freeSpareCapacity(guest.visit.offered);
}

} // namespace limner::net
