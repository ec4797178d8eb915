#include "peer_game.hpp"

namespace {

void advance(rules::Body& body) {
    body.x += body.speedX;
    body.y += body.speedY;
}

} // namespace

PeerGame::PeerGame(std::uint32_t seed) : dice_(seed) {
    for (int layer = 0; layer < rules::layers; ++layer) layers_[layer] = dice_.layer(layer);
    for (rules::Body& enemy : enemies_) enemy = dice_.enemy();
}

/// An enemy is listed wherever the corner of a bullet that hits it can be, so a bullet looks in one cell.
void PeerGame::fillGrid() {
    heads_.fill(-1);
    entries_.clear();
    for (const rules::Body& enemy : enemies_) {
        const int left = cellOf(enemy.x - rules::bulletSide), right = cellOf(enemy.x + rules::enemySide);
        const int top = cellOf(enemy.y - rules::bulletSide), bottom = cellOf(enemy.y + rules::enemySide);
        for (int row = top; row <= bottom; ++row)
            for (int column = left; column <= right; ++column) {
                int& head = heads_[row * gridColumns + column];
                entries_.push_back({enemy.x, enemy.y, head});
                head = static_cast<int>(entries_.size()) - 1;
            }
    }
}

bool PeerGame::hitsAnEnemy(const rules::Body& bullet) const {
    for (int i = heads_[cellOf(bullet.y) * gridColumns + cellOf(bullet.x)]; i >= 0; i = entries_[i].next) {
        const float x = bullet.x - entries_[i].x, y = bullet.y - entries_[i].y;
        if (x > -rules::bulletSide && x < rules::enemySide && y > -rules::bulletSide && y < rules::enemySide)
            return true;
    }
    return false;
}

void PeerGame::step() {
    ++tick;
    fillGrid();
    std::erase_if(bullets_, [this](const rules::Body& bullet) {
        if (rules::hasLeft(bullet)) return true;
        const bool hit = hitsAnEnemy(bullet);
        hits += hit ? 1 : 0;
        return hit;
    });
    while (bullets_.size() < rules::bullets) bullets_.push_back(dice_.bullet());

    for (int burst = 0, i = firstSparkOf(tick); burst < rules::bursts; ++burst) {
        const rules::Body& enemy = enemies_[dice_.roll(rules::enemies)];
        for (const int end = i + rules::sparksInBurst; i < end; ++i) {
            sparkKinds_[i] = dice_.roll(rules::sparkKinds);
            sparks_[i] = dice_.spark(enemy.x, enemy.y);
        }
    }
    for (int i = 0; i < rules::labels; ++i)
        labels_[i] = {static_cast<int>(std::floor(enemies_[i].x)),
                      static_cast<int>(std::floor(enemies_[i].y)) - rules::labelRise};

    for (rules::Body& enemy : enemies_) {
        rules::bounce(enemy);
        advance(enemy);
    }
    for (rules::Body& bullet : bullets_) advance(bullet);
    for (rules::Body& spark : sparks_) {
        spark.speedY += rules::sparkGravity;
        advance(spark);
    }
}
