#pragma once

#include "query/box_tree.hpp"

#include <limner/component.hpp>

#include <cstdint>
#include <vector>

namespace limner {

class Members;

/// Tells a world's indexes when they are out of date. The time between two calls of invalidate() is an epoch.
class Epochs {
public:
    Epochs() = default;
    Epochs(const Epochs&) = delete;
    Epochs& operator=(const Epochs&) = delete;
    ~Epochs() { invalidate(); }

    /// Call when any component may have moved.
    void invalidate() {
        ++current_;
        if (isWatching_) setWatching(false);
    }
    std::uint64_t current() const { return current_; }
    /// Whether an index is in use in this epoch, and so wants MemberIndex::noteMoved() called.
    bool isWatching() const { return isWatching_; }
    void setWatching(bool watching);

    void (*onWatching)(bool) = nullptr; ///< For a script, which can tell of every write.

private:
    std::uint64_t current_ = 1;
    bool isWatching_ = false;
};

/// Finds the members of a group that may answer a query. Fields are written without notice, so only reading every
/// member is sure. That is done while it is cheap: for a small group, and for the first queries of an epoch. After
/// those a BoxTree is brought up to date, and is then kept so for the members that the game is known to have handled.
class MemberIndex {
public:
    static constexpr std::size_t smallGroup = 64;
    static constexpr int scansPerEpoch = 16;

    explicit MemberIndex(const Members& members) : members_(members) {}

    /// Call when the game's code has handled a component, or is about to. The next query reads it again.
    static void noteMoved(const Component& c);
    /// Whether the tree has been brought up to date in this epoch.
    bool isLive() const;
    /// Call when the members are renumbered.
    void invalidate() { liveIn_ = 0; }

    /// Counts a query, and says whether it should use the tree.
    bool countQuery();
    /// Brings the tree up to date. Its ids are the members' slots.
    const BoxTree& tree();

private:
    Aabb boxOf(std::uint32_t slot) const;

    const Members& members_;
    BoxTree tree_;
    std::uint64_t liveIn_ = 0;
    std::uint64_t countedIn_ = 0;
    int scans_ = 0;
    std::uint32_t known_ = 0;          // the tree has read the slots below this
    std::vector<std::uint32_t> noted_; // slots
};

/// What a query's visitor returns to BoxTree::search() so as to see every box that scores up to `score`.
inline float searchLimit(double score) {
    return static_cast<float>(std::min(score * 1.0001, 1e38));
}

} // namespace limner
