#include "match.hpp"

#include "bot.hpp"

namespace brawler {
namespace {

Intent playerIntent(const Controls& input) {
    return {input.axis("left", "right"), input.held("jump"), input.held("down"), input.pressed("swing")};
}

} // namespace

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
    : foundry(display), fighters(display), display_(display), sounds_(sounds), players_(controls.first(rules.players)),
      sparks_(display),
      hud_(display, {.anchor = ui::Anchor::Top, .offset = {0, -8}, .horizontal = true, .framed = true}) {
    const SpriteSheet sheet = display.loadSheet("fighter.json");
    hud_.gap = 36;
    hud_.hidden = rules.players == 0;
    for (int seat = 0; seat < rules.fighters && seat < std::ssize(foundry.starts); ++seat) {
        const std::string tag = seat < rules.players ? std::string{'P', static_cast<char>('1' + seat)} : "";
        scores_.push_back(&hud_.label(""));
        scores_.back()->color = teams[seat].color;
        showScore(fighters.spawn(display, sheet, seat, tag, foundry.starts[seat]));
    }
    foundry.lava.onEnter([this](Component&, Component& fallen) { melt(fallen); });
    views_.emplace(display, fighters, foundry.map.bounds(), rules.splitsScreen);
}

void Match::update() {
    for (Fighter& fighter : fighters) {
        const bool isPlayers = fighter.seat < std::ssize(players_);
        fighter.obey(isPlayers ? playerIntent(players_[fighter.seat]) : botIntent(display_, fighters, fighter),
                     sounds_);
    }
    for (Fighter& fighter : fighters) strike(fighter);

    const Rect pool = foundry.lava.box();
    const Point spark{display_.random.range(pool.x, pool.right()), pool.y - 16};
    const ParticleOptions ember{
        .width = 1.5, .height = 1.5, .color = "#ffb02e", .speedY = -0.9, .friction = 0.99, .alphaFade = 0.017};
    if (!display_.isSolid({spark.x, spark.y, 1, 1})) sparks_.emit(spark.x, spark.y, ember);
    if (views_) views_->update();
}

void Match::strike(Fighter& attacker) {
    fighters.forEachHit(attacker.mallet, [&](Fighter& victim) {
        if (victim.isShielded() || !attacker.claimHit(victim)) return;
        victim.takeBlow(attacker.facing());
        showScore(victim);
        sounds_.play("blow", {.at = victim.center()});
        sparks_.burst(victim.center().x, victim.center().y, 14,
                      {.width = 2, .height = 2, .color = "#fff0a0", .alphaFade = 0.05, .randomSpeed = 7});
        display_.time.hitStop(50 + victim.damage / 2.0);
        if (views_) views_->shake(160, 2 + victim.damage / 40.0);
        if (victim.seat < std::ssize(players_)) players_[victim.seat].rumble(0.6, 120);
    });
    foundry.crates.forEachHit(attacker.mallet, [&](Crate& crate) {
        if (!attacker.claimHit(crate)) return;
        crate.speedX = 4 * attacker.facing();
        crate.gravitySpeed = -3;
        sounds_.play("knock", {.at = crate.center()});
    });
}

void Match::melt(Component& fallen) {
    sparks_.burst(fallen.center().x, fallen.y, 50,
                  {.width = 3,
                   .height = 3,
                   .speedY = -4,
                   .gravity = 0.18,
                   .randomSpeed = 5,
                   .colors = {"#fff0a0", "#ffb02e", "#f2571f"}});
    sounds_.play("splash", {.at = fallen.center()});
    if (auto* crate = dynamic_cast<Crate*>(&fallen)) crate->restock();
    auto* fighter = dynamic_cast<Fighter*>(&fallen);
    if (!fighter) return;
    if (winner()) ++fighter->lives; // the match is over
    fighter->melt();
    showScore(*fighter);
    if (views_) views_->shake(400, 5);
}

void Match::showScore(const Fighter& fighter) {
    std::string& text = scores_[fighter.seat]->text;
    text = fighter.lives > 0 ? std::to_string(fighter.damage) + "% " : "Out";
    for (int life = 0; life < fighter.lives; ++life) text += "♥";
}

} // namespace brawler
