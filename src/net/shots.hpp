#pragma once

#include "solid/bodies.hpp"

#include <limner/group.hpp>
#include <limner/net/shared.hpp>

#include <functional>
#include <span>
#include <vector>

namespace limner::net {

/// While it exists, launch() works for one body on this thread.
class LaunchScope {
public:
    using Launch = std::function<Component*(Component& body, const LaunchOptions& options)>;

    LaunchScope(Component& body, Launch launch);
    LaunchScope(const LaunchScope&) = delete;
    LaunchScope& operator=(const LaunchScope&) = delete;
    ~LaunchScope();

private:
    friend Component* launch(Component& body, const LaunchOptions& options);

    Ref<> body_;
    Launch launch_;
    LaunchScope* outer_;
};

/// The shots that one player has in flight. The room and the player's client move and judge them by this same code.
class Shots {
public:
    using OnHit = std::function<void(Component& shot, Component& target)>;

    bool empty() const { return shots_.empty(); }
    bool isFull() const;
    /// Gives a new component its options, and takes over its motion.
    void add(Component& shot, const Component& body, const LaunchOptions& options);
    /// Leaves them to the world's ticks.
    void releaseAll();

    // Each input calls these three in order. Handlers may destroy anything, and launch nothing.
    void move(const Ref<>& body, std::span<const MovingSolid> moving);
    /// Calls `onHit` for each of the `targets` that a shot has touched for the first time, the nearest first.
    void findHits(const Group<>& targets, const Component* body, const OnHit& onHit);
    /// Destroys those that have struck a solid, or whose life is over.
    void destroySpent(const std::function<void(Component&)>& beforehand = {});

    /// Calls `visit(shot, motion)`, with each one's last move.
    template <class Visit>
    void forEach(Visit visit) const {
        for (const Shot& shot : shots_)
            if (shot.component) visit(*shot.component, shot.motion);
    }

private:
    struct Shot {
        Ref<> component;
        Point motion{};
        bool isSpent = false;
        std::vector<Ref<>> touched{};
    };

    std::vector<Shot> shots_;
};

/// Whether a component is a shot, or a client's copy of one.
bool isShot(const Component& component);
void markAsShot(Component& component);

} // namespace limner::net
