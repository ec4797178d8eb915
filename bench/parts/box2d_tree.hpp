#pragma once

#include <limner/component.hpp>

#include <box2d/b2_dynamic_tree.h>

#include <algorithm>
#include <vector>

/// Components in a Box2D tree that is kept from tick to tick. Lengths are in metres of 32 pixels, which its margins are
/// tuned for.
struct Box2dTree {
    static constexpr float pixelsPerMetre = 32;

    explicit Box2dTree(const std::vector<limner::Component*>& components) : members(components) {
        for (const limner::Component* c : members) {
            proxies.push_back(tree.CreateProxy(boxOf(*c), nullptr));
            boxes.resize(std::max<std::size_t>(boxes.size(), proxies.back() + 1));
        }
    }

    /// Call in each tick, before any query.
    void update() {
        for (std::size_t i = 0; i < proxies.size(); ++i) {
            const limner::Component& c = *members[i];
            boxes[proxies[i]] = boxOf(c);
            tree.MoveProxy(proxies[i], boxes[proxies[i]], inMetres({c.speedX, c.speedY}));
        }
    }

    static b2Vec2 inMetres(limner::Point p) {
        return {static_cast<float>(p.x / pixelsPerMetre), static_cast<float>(p.y / pixelsPerMetre)};
    }
    static b2AABB boxOf(const limner::Component& c) {
        return {inMetres({c.x, c.y}), inMetres({c.x + c.width, c.y + c.height})};
    }

    const std::vector<limner::Component*>& members;
    b2DynamicTree tree;
    std::vector<int> proxies;
    std::vector<b2AABB> boxes; ///< By proxy, without the tree's margins.
};
