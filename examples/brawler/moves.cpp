#include "moves.hpp"

#include <algorithm>
#include <array>

namespace brawler {
namespace {

constexpr move::PlatformerOptions legs{
    .speed = 2.8, .jumpHeight = 72, .minJumpHeight = 24, .maxFallSpeed = 9, .airJumps = 1};

constexpr std::uint16_t jumpButton = 1;
constexpr std::uint16_t dropButton = 2;
constexpr std::uint16_t swingButton = 4;

constexpr auto conditionFields =
    std::to_array<std::pair<const char*, int Condition::*>>({{"damage", &Condition::damage},
                                                             {"lives", &Condition::lives},
                                                             {"swung", &Condition::swung},
                                                             {"stunned", &Condition::stunned},
                                                             {"shielded", &Condition::shielded},
                                                             {"pose", &Condition::pose}});

} // namespace

net::Controls Intent::controls() const {
    const int buttons = (jump ? jumpButton : 0) | (drop ? dropButton : 0) | (swing ? swingButton : 0);
    return {.move = {run, 0}, .buttons = static_cast<std::uint16_t>(buttons)};
}

Condition Condition::of(const Component& body) {
    Condition condition;
    for (const auto& [name, member] : conditionFields)
        condition.*member = static_cast<int>(net::shared(body).fields.number(name, condition.*member));
    return condition;
}

void Condition::storeIn(Component& body) const {
    for (const auto& [name, member] : conditionFields) net::shared(body).fields.set(name, this->*member);
}

void embody(Component& body, int seat, Point start) {
    body.gravity = pull;
    body.collisionLayers = fighterLayer;
    body.flipX = seat % 2 == 1;
    body.setCenter(start);
}

bool obey(Component& body, Condition& condition, const Intent& intent) {
    condition.shielded = std::max(condition.shielded - 1, 0);
    condition.swung = std::min(condition.swung + 1, rested);
    if (condition.stunned > 0) {
        --condition.stunned;
        condition.pose = Condition::Hurt;
        move::decelerate(body, body.onGround() ? 0.2 : 0.03, 0);
        return false;
    }

    const bool hasJumped = move::platformer(body, intent.run, intent.jump, legs);
    if (intent.drop) body.dropThrough();
    if (intent.run != 0 && condition.swung >= landed) body.flipX = intent.run < 0;
    if (intent.swing && condition.swung == rested) condition.swung = condition.shielded = 0;
    if (body.onGround())
        condition.pose = body.speedX == 0 ? Condition::Idle : Condition::Run;
    else
        condition.pose = body.gravitySpeed < 0 ? Condition::Jump : Condition::Fall;
    return hasJumped;
}

void takeBlow(Component& body, Condition& condition, double side) {
    condition.damage += 12;
    body.speedX = side * (1 + condition.damage / 26.0);
    body.gravitySpeed = -2.4 - condition.damage / 40.0;
    condition.stunned = 14 + condition.damage / 4;
    condition.swung = rested;
}

void dropIn(Component& body, Condition& condition, Point start) {
    condition.damage = condition.stunned = 0;
    condition.shielded = 120;
    body.stopMove();
    move::teleport(body, start.x - body.width / 2, 24);
}

void steerFighter(Component& body, const net::Controls& controls) {
    Condition condition = Condition::of(body);
    const Intent intent{controls.move.x, (controls.buttons & jumpButton) != 0, (controls.buttons & dropButton) != 0,
                        (controls.pressed & swingButton) != 0};
    if (obey(body, condition, intent)) net::cue(body, "jump");
    if (condition.swung == 0) net::cue(body, "swing");
    // The blow is a shot that nobody sees, so the room judges it by what this player saw.
    if (condition.swung == raised + 1)
        net::launch(body, {.kind = BlowKind,
                           .speed = {body.speedX, 0},
                           .from = body.center() + Point{20 * facing(body), -4},
                           .width = 26,
                           .height = 28,
                           .life = landed - raised,
                           .collide = Collide::No});
    condition.storeIn(body);
}

} // namespace brawler
