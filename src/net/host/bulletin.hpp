#pragma once

#include "figure.hpp"
#include "spatial_grid.hpp"

#include <optional>

namespace limner::net {

/// What one player has in sight.
struct Outlook {
    struct Known {
        ActorId id = 0;
        std::uint64_t since = 0; ///< The number of the snapshot that brought it.
    };

    PlayerId player = 0;
    ActorId body = 0;
    std::optional<Extent> area; ///< Without one, everything.
    std::vector<Known> known;
};

/// A room's latest snapshot. Each actor's change is encoded once, and copied to all who have it in sight. That is done
/// for each pair of them, so what it needs lies in flat arrays.
class Bulletin {
public:
    /// Starts the next one.
    void begin(std::size_t expected);
    /// In the order of their ids. `now` must last until the next begin(). Its `author`, if any, is not told of it.
    void add(ActorId id, const Figure* before, const Figure& now, PlayerId author);

    /// They count from 1.
    std::uint64_t number() const { return number_; }
    /// Brings an outlook up to it, and appends to `bytes` the changes from the one before or, if `fresh`, from nothing.
    void show(Outlook& outlook, bool fresh, std::string& bytes);

private:
    struct Box {
        explicit Box(const Extent& extent);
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
        ActorId id;
        PlayerId author;
        Span change;
        Span whole{}; // made when somebody first needs it
        const Figure* figure;
    };

    std::size_t findNear(const Outlook& outlook, const Extent& area);
    std::string_view wholeOf(Item& item);
    std::string_view bytesOf(Span span) const { return {bytes_.data() + span.first, span.size}; }

    std::uint64_t number_ = 0;
    std::vector<Item> items_;
    std::vector<Box> boxes_;
    std::string bytes_;
    SpatialGrid grid_;
    bool gridded_ = false;

    // Working memory.
    std::vector<std::uint32_t> places_;
    std::vector<Outlook::Known> known_;
};

} // namespace limner::net
