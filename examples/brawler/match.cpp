#include "match.hpp"

#include "bot.hpp"

namespace brawler {

Controls::Controls(Display& display, int seat) : Actions(display, {.pad = seat, .player = teams[seat].name}) {
    const auto bindWith = [&](const char* action, const char* first, const char* second, std::vector<std::string> pad) {
        if (seat < 2) pad.emplace_back(seat == 0 ? first : second);
        bind(action, pad);
    };
    bindWith("left", "left", "a", {"pad.leftStick.left", "pad.left"});
    bindWith("right", "right", "d", {"pad.leftStick.right", "pad.right"});
    bindWith("down", "down", "s", {"pad.leftStick.down", "pad.down"});
    bindWith("jump", "up", "w", {"pad.a"});
    bindWith("swing", "space", "f", {"pad.x", "pad.b"});
}

Match::Match(Display& display, SoundManager& sounds, std::span<Controls> controls, const Rules& rules)
    : foundry(display, display.loadMap("foundry.ldtk")), fighters(display), display_(display), sounds_(sounds),
      players_(controls.first(rules.players)),
      hud_(display, {.anchor = ui::Anchor::Top, .offset = {0, -8}, .horizontal = true, .framed = true}),
      views_(display, addFighters(rules), foundry.map.bounds(), rules.splitsScreen),
      spectacle_(display, sounds, views_) {
    hud_.gap = 36;
    hud_.hidden = rules.players == 0;
    foundry.lava.onEnter([this](Component&, Component& fallen) { melt(fallen); });
}

const Group<Fighter>& Match::addFighters(const Rules& rules) {
    const SpriteSheet sheet = display_.loadSheet("fighter.json");
    for (int seat = 0; seat < rules.fighters && seat < std::ssize(foundry.starts); ++seat) {
        const std::string tag = seat < rules.players ? std::string{'P', static_cast<char>('1' + seat)} : "";
        scores_.push_back(&hud_.label(fighters.spawn(display_, sheet, seat, tag, foundry.starts[seat]).score()));
        scores_.back()->color = teams[seat].color;
    }
    return fighters;
}

void Match::update() {
    for (Fighter& fighter : fighters) {
        const Fighter* rival = fighters.nearest(fighter.center(), {.ignoring = &fighter});
        const bool isPlayers = fighter.seat < std::ssize(players_);
        fighter.act(isPlayers ? players_[fighter.seat].intent()
                              : botIntent(display_, fighter, rival, fighter.seat, fighter.last.jump),
                    sounds_);
    }
    for (Fighter& fighter : fighters) strike(fighter);

    const Rect pool = foundry.lava.box();
    const Point spark{display_.random.range(pool.x, pool.right()), pool.y - 16};
    if (!display_.isSolid({spark.x, spark.y, 1, 1})) spectacle_.ember(spark);
    views_.update();
}

void Match::strike(Fighter& attacker) {
    fighters.forEachHit(attacker.mallet, [&](Fighter& victim) {
        if (victim.condition.shielded > 0 || !attacker.claimHit(victim)) return;
        takeBlow(victim, victim.condition, facing(attacker));
        scores_[victim.seat]->text = victim.score();
        spectacle_.blow(victim, victim.condition.damage);
        display_.time.hitStop(50 + victim.condition.damage / 2.0);
        if (victim.seat < std::ssize(players_)) players_[victim.seat].rumble(0.6, 120);
    });
    foundry.crates.forEachHit(attacker.mallet, [&](Crate& crate) {
        if (!attacker.claimHit(crate)) return;
        crate.knock(facing(attacker));
        sounds_.play("knock", {.at = crate.center()});
    });
}

void Match::melt(Component& fallen) {
    auto* fighter = dynamic_cast<Fighter*>(&fallen);
    spectacle_.splash({fallen.center().x, fallen.y}, fighter != nullptr);
    if (auto* crate = dynamic_cast<Crate*>(&fallen)) crate->restock();
    if (!fighter) return;
    if (winner()) ++fighter->condition.lives; // the match is over
    fighter->melt();
    scores_[fighter->seat]->text = fighter->score();
}

} // namespace brawler
