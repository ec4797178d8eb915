#pragma once

#include "spatial_grid.hpp"

#include <limner/component.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <utility>
#include <vector>

namespace limner {

/// Storage for objects of one size. It is handed back to the system only when the pool ends.
class Pool {
public:
    Pool(std::size_t size, std::size_t alignment) : size_(size), alignment_(alignment) {}

    bool serves(std::size_t size, std::size_t alignment) const { return size == size_ && alignment == alignment_; }
    void* take();
    void give(void* slot) { free_.push_back(slot); }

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

/// What a Group keeps: a link to each member, with holes where members have left, and the storage of those spawned.
class Members {
public:
    struct Member : Link {
        std::uint32_t pool = 0;
        Members* members = nullptr;
        Component* spawned = nullptr; ///< What lies in the pool. The link leaves it if the game moves from it.
    };
    /// A search's working memory, kept so that the next allocates nothing.
    struct Search {
        SpatialGrid grid;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    };

    explicit Members(World& home) : world(&home) {}
    Members(const Members&) = delete;
    Members& operator=(const Members&) = delete;
    ~Members();

    std::size_t count() const { return count_; }
    std::size_t places() const { return links_.size(); }
    /// Null at a hole, or past the end.
    Component* at(std::size_t place) const { return place < links_.size() ? links_[place].rawTarget() : nullptr; }
    Member* find(const Component& c) const;

    std::uint32_t poolFor(std::size_t size, std::size_t alignment);
    void* allocate(std::uint32_t pool) { return pools_[pool].take(); }
    void add(Component& c, std::optional<std::uint32_t> pool);
    /// Destroys it if it was spawned, and otherwise lets it go.
    static void remove(Member& member);
    void clear();
    /// Call as a member's link is reset.
    static void leave(const Member& member);
    /// Ends the spawned ones that have left, frees their storage, and closes the holes once they are many.
    void recycle();

    World* world; ///< Null once that has ended.
    std::unique_ptr<Search> search;

private:
    void closeHoles();

    std::vector<Member> links_;
    std::size_t count_ = 0;
    std::vector<std::pair<Component*, std::uint32_t>> spent_; // each with its pool
    std::vector<Pool> pools_;
};

} // namespace limner
