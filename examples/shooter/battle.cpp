#include "battle.hpp"

#include <algorithm>

namespace shooter {

Battle::Battle(World& world)
    : bolts(world, {.destroyOutside = true}), pickups(world, {.destroyOutside = true}), enemies(world), bullets(world),
      world_(world), bosses_(world), effects_(world),
      banner_("", {.font = "italic bold 56px Arial", .x = fieldWidth / 2.0, .y = 400, .align = Align::Center}) {
    banner_.layer = layers::hud;
    world.add(ship);
    world.add(banner_);
    nextWave();
}

void Battle::update(const Controls& controls) {
    effects_.update();
    if (lost()) return;

    ship.steer(controls, bolts);
    for (const Enemy& enemy : enemies) enemy.attack(bullets, ship);
    if (boss) boss->attack(bullets, ship);

    bolts.forEachHit(enemies, [&](Component& bolt, Enemy& enemy) { hitEnemy(bolt, enemy); });
    bolts.forEachHit(bosses_, [&](Component& bolt, Boss&) { hitBoss(bolt); });
    pickups.forEachNear(ship.center(), 36, [&](Component& pickup) { collect(pickup); });
    bullets.forEachHit(ship, [&](Component&) { hitShip(); });
    enemies.forEachHit(ship, [&](Enemy&) { hitShip(); });
    if (boss && boss->crashWith(ship)) hitShip();

    if (enemies.empty() && wave <= waves().size()) nextWave();
}

void Battle::nextWave() {
    if (++wave > waves().size()) {
        announce("WARNING", "#ff3f6a");
        move::sound::play("alarm");
        boss = bosses_.spawn();
        return;
    }
    announce("WAVE " + std::to_string(wave), "#b4ecff");
    for (const Squad& squad : waves()[wave - 1]) {
        for (int place = 0; place < squad.count; ++place) {
            enemies.spawn(squad, place, false);
            if (squad.twinned) enemies.spawn(squad, place, true);
        }
    }
}

void Battle::announce(const std::string& words, Color color) {
    banner_.setText(words);
    banner_.color = color;
    banner_.alpha = 1;
    world_.tween(banner_, &Component::alpha, 2000, 0, {.ease = Ease::In});
}

void Battle::strike(Component& bolt, Component& target) {
    effects_.sparks(bolt.center(), 2, "#58b8ff");
    bolt.destroy();
    target.flash("#ffffffb0", 90);
    target.scale = 1.08F;
    world_.tween(target, &Component::scale, 120, 1);
}

void Battle::hitEnemy(Component& bolt, Enemy& enemy) {
    strike(bolt, enemy);
    if (--enemy.health > 0) return;
    score += 100 * enemy.breed.health;
    effects_.explode(enemy.center(), enemy.width / 48);
    if (enemy.breed.dropsGun) drop(Prize::Gun, enemy.center());
    enemy.destroy();
}

void Battle::hitBoss(Component& bolt) {
    if (boss->resting()) return bolt.destroy();
    strike(bolt, *boss);
    score += 10;
    const int phase = boss->phase();
    --boss->health;
    if (boss->phase() == phase) return;

    score += 5 * static_cast<int>(bullets.count());
    clearBullets();
    effects_.explode(boss->center(), 3);
    effects_.shake(18);
    boss->rest(150);
    if (boss->health > 0) return drop(phase == 0 ? Prize::Gun : Prize::Life, boss->center());

    // These timers end with the boss, and the boss with this battle, so `this` is safe.
    world_.every(*boss, 110, [this](Boss& dying) {
        const Point way = trig::direction(world_.random.range(0, fullTurn));
        effects_.explode(dying.center() + way * world_.random.range(30, 120), 1.5);
    });
    world_.after(*boss, 2000, [this](Boss& dying) {
        effects_.explode(dying.center(), 6);
        score += 10'000 * ship.lives;
        dying.destroy();
    });
}

void Battle::hitShip() {
    if (ship.shielded > 0 || won()) return;
    effects_.explode(ship.center(), 2);
    effects_.shake(16);
    ship.shielded = 180;
    ship.guns = std::max(ship.guns - 1, 2);
    if (--ship.lives == 0) ship.destroy();
}

void Battle::drop(Prize prize, Point at) {
    Component& pickup = pickups.spawn(36, 36, Image("pickups.png").region(36 * static_cast<int>(prize), 0, 36, 36));
    pickup.data<Prize>() = prize;
    pickup.setCenter(at);
    pickup.speedY = 2;
    pickup.layer = layers::ship;
}

void Battle::collect(Component& pickup) {
    if (pickup.data<Prize>() == Prize::Life)
        ++ship.lives;
    else
        ship.guns = std::min(ship.guns + 1, Ship::maxGuns);
    score += 500;
    effects_.sparks(pickup.center(), 30, "#8af3ff");
    move::sound::play("pickup");
    pickup.destroy();
}

void Battle::clearBullets() {
    for (const Component& bullet : bullets) effects_.sparks(bullet.center(), 1, "#ffd23f");
    bullets.clear();
}

} // namespace shooter
