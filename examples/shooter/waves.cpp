#include "waves.hpp"

#include <algorithm>

namespace shooter {
namespace {

void sting(Bullets& bullets, const Component& from, double towardsShip) {
    bullets.fire(from, trig::direction(towardsShip) * 3, Hue::Green);
}

void spray(Bullets& bullets, const Component& from, double towardsShip) {
    for (const double speed : {2.2, 2.4, 2.6}) bullets.fan(from, 3, towardsShip, 0.4, speed, Hue::Pink);
}

void burst(Bullets& bullets, const Component& from, double towardsShip) {
    for (const double speed : {1.7, 1.8, 1.9}) bullets.ring(from, 21, towardsShip, speed, Hue::Amber);
}

constexpr Breed gnat{"gnat.png", 48, 48, 1, 130, sting};
constexpr Breed moth{"moth.png", 80, 64, 8, 110, spray};
constexpr Breed beetle{"beetle.png", 104, 104, 70, 75, burst, true};

constexpr Route swoop{{{{120, -60}, {120, 520}, {700, 520}, {1020, 120}}}, 300};
constexpr Route loop{{{{-60, 90}, {1100, 620}, {700, -330}, {-60, 420}}}, 440};
constexpr Route dive{{{{440, -60}, {440, 300}, {440, 400}, {440, 780}}}, 330};
constexpr Route cross{{{{-60, 70}, {300, 260}, {660, 260}, {1020, 70}}}, 480};
constexpr Route dip{{{{480, -60}, {480, 330}, {480, 330}, {480, -60}}}, 660};
constexpr Route flank{{{{150, -60}, {220, 340}, {340, 340}, {300, -60}}}, 720};

} // namespace

const std::vector<Wave>& waves() {
    static const std::vector<Wave> all{
        {
            {.start = 90, .breed = gnat, .route = swoop, .count = 6, .lag = 16, .twinned = true},
            {.start = 360, .breed = gnat, .route = dive, .count = 5, .lag = 16, .spacing = {-64, 0}, .twinned = true},
            {.start = 480, .breed = beetle, .route = dip},
        },
        {
            {.start = 90, .breed = moth, .route = cross, .count = 5, .lag = 45},
            {.start = 330, .breed = gnat, .route = loop, .count = 8, .lag = 14, .twinned = true},
            {.start = 600, .breed = beetle, .route = dip},
            {.start = 640, .breed = moth, .route = flank, .twinned = true},
        },
        {
            {.start = 90, .breed = gnat, .route = dive, .count = 7, .lag = 12, .spacing = {-60, 0}, .twinned = true},
            {.start = 240, .breed = beetle, .route = flank, .twinned = true},
            {.start = 480, .breed = gnat, .route = swoop, .count = 8, .lag = 14, .twinned = true},
            {.start = 720, .breed = moth, .route = cross, .count = 3, .lag = 50, .twinned = true},
        },
    };
    return all;
}

Point Route::at(int tick) const {
    const double t = std::max(tick, 0) / static_cast<double>(ticks);
    const double u = 1 - t;
    return points[0] * (u * u * u) + points[1] * (3 * u * u * t) + points[2] * (3 * u * t * t) +
           points[3] * (t * t * t);
}

Enemy::Enemy(const Squad& squad, int place, bool mirrored)
    : Sprite(squad.breed.sheet, squad.breed.width, squad.breed.height, 2, 7), breed(squad.breed), health(breed.health),
      route_(squad.route), age_(-squad.start - place * squad.lag) {
    for (Point& point : route_.points) {
        point = point + squad.spacing * place;
        if (mirrored) point.x = fieldWidth - point.x;
    }
    setCenter(route_.at(age_));
    enableCircleCollision(width * 0.4);
    life = route_.ticks - age_;
    layer = layers::enemies;
}

void Enemy::move() {
    const Point next = route_.at(++age_);
    angle = (center().x - next.x) * 0.08;
    setCenter(next);
}

void Enemy::attack(Bullets& bullets, const Component& ship) const {
    // A shot from behind or from close by could not be dodged.
    const bool fair = ship.y - y > 180;
    if (fair && age_ > 0 && age_ % breed.reload == breed.reload / 2) breed.volley(bullets, *this, aim(*this, ship));
}

} // namespace shooter
