#pragma once

#include "query/member_index.hpp"
#include "spatial_grid.hpp"

#include <limner/group.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <utility>
#include <vector>

namespace limner {

/// A pool allocator for objects of one size. It frees its memory only in its destructor.
class Pool {
public:
    Pool(std::size_t size, std::size_t alignment) : size_(size), alignment_(alignment) {}

    bool matches(std::size_t size, std::size_t alignment) const { return size == size_ && alignment == alignment_; }
    void* take();
    void release(void* slot) { free_.push_back(slot); }

private:
    struct Release {
        std::align_val_t alignment;
        void operator()(void* block) const { ::operator delete(block, alignment); }
    };

    std::size_t size_;
    std::size_t alignment_;
    std::vector<std::unique_ptr<void, Release>> blocks_;
    std::vector<void*> free_;
};

/// A Group's data: a link to each member, with holes where members have left, and the pools for spawned members.
class Members {
public:
    struct Member : Link {
        std::uint32_t pool = 0;
        bool owned = false; ///< Whether it is destroyed when it is removed.
        Members* members = nullptr;
        /// The pooled object. If the game moves from it, the link follows the move and this does not.
        Component* spawned = nullptr;
    };
    /// Scratch memory for a pair query, kept so that the next query allocates nothing.
    struct Search {
        SpatialGrid grid;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    };

    explicit Members(World& home) : world(&home) {}
    Members(const Members&) = delete;
    Members& operator=(const Members&) = delete;
    ~Members();

    std::size_t count() const { return count_; }
    std::size_t slots() const { return links_.size(); }
    /// Null at a hole, or past the end.
    Component* at(std::size_t slot) const { return slot < links_.size() ? links_[slot].rawTarget() : nullptr; }
    Member* find(const Component& c) const;
    std::uint32_t slotOf(const Member& member) const { return &member - links_.data(); }
    /// Counts a query among so many members, and says whether it should use `index`.
    bool usesIndex(std::size_t size) {
        if (size <= MemberIndex::smallGroup) return false;
        if (!index) index = std::make_unique<MemberIndex>(*this);
        return index->countQuery();
    }

    std::uint32_t poolFor(std::size_t size, std::size_t alignment);
    void* allocate(std::uint32_t pool) { return pools_[pool].take(); }
    Member& add(Component& c);
    /// Adds a component as spawn() does. Without a pool, its storage stays the caller's.
    void adopt(Component& c, std::optional<std::uint32_t> pool, const GroupOptions& options, PlainType plainType);
    bool ownsAny() const;
    /// Destroys the member if the group owns it, and otherwise only unlinks it.
    static void remove(Member& member);
    void clear();
    /// Removes the members from a slot on, and their slots. The group must own none of them.
    void truncate(std::size_t size);
    /// Call this when a member's link is reset.
    static void leave(const Member& member);
    /// Destructs the spawned members that have left and returns their storage to the pools. Compacts the links once
    /// over half are holes.
    void recycle();

    World* world; ///< Null once the world is destroyed.
    std::unique_ptr<Search> search;
    std::unique_ptr<MemberIndex> index;
    std::vector<std::uint32_t> candidates; ///< Scratch memory for the queries that use it.

private:
    void compact();

    std::vector<Member> links_;
    std::size_t count_ = 0;
    std::vector<std::pair<Component*, std::uint32_t>> toRecycle_; // each with its pool
    std::vector<Pool> pools_;
};

} // namespace limner
