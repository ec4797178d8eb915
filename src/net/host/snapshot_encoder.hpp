#pragma once

#include "entity_delta.hpp"
#include "spatial_grid.hpp"

#include <optional>

namespace limner::net {

/// A player and its team. 0 is none of either.
struct Viewer {
    PlayerId player = 0;
    int team = 0;
};

/// The entities that one client has in sight.
struct InterestSet {
    struct Known {
        EntityId id = 0;
        std::uint64_t since = 0; ///< The number of the snapshot in which it appeared.
    };

    PlayerId player = 0;
    std::uint32_t source = 0; ///< The number that the room has given to the player's address, from 1.
    EntityId body = 0;
    std::optional<Aabb> area; ///< Without an area, everything is in sight.
    std::vector<Known> known;
    std::vector<Viewer> viewers; ///< The client's players, whose hidden fields it is sent.
};

/// Encodes a room's latest snapshot for each player. Each entity's change is encoded once, and copied to all who have
/// it in sight. That runs for every pair of player and entity, so the data is in flat arrays.
class SnapshotEncoder {
public:
    /// The bytes that one address's entities may take in a player's snapshot: this much for changes, and as much again
    /// for new entities.
    static constexpr std::int32_t largestBudget = 32 << 10;
    static constexpr std::int32_t smallestBudget = 4 << 10;
    struct Budgets {
        std::int32_t own = largestBudget; ///< For the player's own address.
        std::int32_t others = largestBudget;
    };

    /// Who is sent an entity, and whose share it counts against.
    struct Routing {
        PlayerId author = 0;      ///< It is not sent to this player.
        std::uint32_t source = 0; ///< As in the author's InterestSet, or 0 for the room's own entities.
        /// Set for hidden fields, which are in sight where that entity is, and for the `readers` alone.
        const EntityState* hiddenPartOf = nullptr;
        Viewer readers{};
    };

    /// Starts the next snapshot.
    void begin();
    /// Add entities in the order of their ids. `now` must last until the next begin().
    void add(EntityId id, const EntityState* before, const EntityState& now, const Routing& routing);

    /// Snapshots are numbered from 1.
    std::uint64_t number() const { return number_; }
    /// Updates an interest set, and appends to `bytes` the delta from the previous snapshot or, if `fresh`, from an
    /// empty one. Entities that are over their source's share are left out.
    void encodeFor(InterestSet& interest, bool fresh, Budgets budgets, std::string& bytes);

private:
    struct Box {
        explicit Box(const Aabb& extent);
        bool touches(const Box& o) const {
            return (left <= o.right) & (o.left <= right) & (top <= o.bottom) & (o.top <= bottom);
        }

        float left, top, right, bottom;
    };
    struct Span {
        std::uint32_t first = 0;
        std::uint32_t size = 0;
    };
    struct Item {
        EntityId id;
        Routing routing;
        Span change;
        const EntityState* state;
        // These are made when somebody first needs them.
        Span whole{};
        Span likeOther{}; // the change from `other`
        const Item* other = nullptr;
    };

    /// What is left of one source's share of a snapshot.
    struct Share {
        std::int32_t entities;
        std::int32_t changeBytes;
        std::int32_t arrivalBytes;
    };

    bool divideShares(const InterestSet& interest, bool fresh, Budgets budgets);
    std::size_t findNear(const InterestSet& interest, const Aabb& area);
    std::string_view wholeOf(Item& item);
    /// Writes a new entity, and returns its size. `previous` is the one before it in the client's list, if any.
    std::size_t writeArrival(DeltaWriter& writer, Item& item, const Item* previous);
    std::string_view bytesOf(Span span) const { return {bytes_.data() + span.first, span.size}; }

    std::uint64_t number_ = 0;
    std::vector<Item> items_;
    std::vector<Box> boxes_;
    std::string bytes_;
    SpatialGrid grid_;
    bool gridded_ = false;
    std::vector<std::uint8_t> isSource_; // by a source's number, whether it has any entity
    std::int32_t clientSources_ = 0;
    std::int64_t clientChangeBytes_ = 0;

    // Working memory.
    std::vector<Share> shares_;
    std::vector<std::uint32_t> places_;
    std::vector<InterestSet::Known> known_;
};

} // namespace limner::net
