#pragma once

#include <limner/tile_map.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <unordered_map>
#include <vector>

namespace limner {

/// A rectangle of cells, with inclusive bounds. It is empty by default.
struct CellRange {
    int left = TileMap::maxCell + 1;
    int top = TileMap::maxCell + 1;
    int right = -TileMap::maxCell - 1;
    int bottom = -TileMap::maxCell - 1;

    bool empty() const { return left > right || top > bottom; }
    friend CellRange operator|(const CellRange& a, const CellRange& b) {
        return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                std::max(a.bottom, b.bottom)};
    }
    friend CellRange operator&(const CellRange& a, const CellRange& b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
};

/// One layer's cells, in chunks that exist only where there are tiles. A cell is three bytes: 20 bits of id and 4
/// flags.
class TileGrid {
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;

    struct Chunk {
        Cell position; // in chunks
        // One spare, so that the last cell can be read as four bytes.
        std::array<std::uint8_t, side * side * 3 + 1> bytes;

        static int offset(int tx, int ty) { return ((ty & (side - 1)) * side + (tx & (side - 1))) * 3; }
        TileId get(int tx, int ty) const {
            TileId packed = 0;
            std::memcpy(&packed, &bytes[offset(tx, ty)], sizeof packed);
            return (packed & maxTileId) | (packed << 8 & tileFlags);
        }
    };

public:
    /// Caches the last chunk, so reading neighbouring cells seldom hashes. set() invalidates it.
    class Reader {
    public:
        explicit Reader(const TileGrid& grid) : grid_(grid) {}
        TileId operator()(int tx, int ty) {
            if (const Cell position{tx >> shift, ty >> shift}; position != position_)
                chunk_ = grid_.find(position_ = position);
            return chunk_ ? chunk_->get(tx, ty) : 0;
        }

    private:
        const TileGrid& grid_;
        Cell position_{1 << 30, 0}; // matches no chunk
        const Chunk* chunk_ = nullptr;
    };

    TileId get(int tx, int ty) const { return Reader(*this)(tx, ty); }
    void set(int tx, int ty, TileId id);
    std::size_t bytes() const { return chunks_.size() * sizeof(Chunk); }

    /// Calls `visit(tx, ty, id)` for each tile in a range, chunk by chunk. Empty space costs nothing.
    template <class Visit>
    void forEach(const CellRange& range, Visit visit) const {
        if (range.empty()) return;
        const auto visitChunk = [&](const Chunk& chunk) {
            const int left = chunk.position.tx * side;
            const int top = chunk.position.ty * side;
            const CellRange part = range & CellRange{left, top, left + side - 1, top + side - 1};
            for (int ty = part.top; ty <= part.bottom; ++ty)
                for (int tx = part.left; tx <= part.right; ++tx)
                    if (const TileId id = chunk.get(tx, ty)) visit(tx, ty, id);
        };
        const CellRange positions{range.left >> shift, range.top >> shift, range.right >> shift, range.bottom >> shift};
        if (std::int64_t{positions.right - positions.left + 1} * (positions.bottom - positions.top + 1) >
            std::ssize(chunks_)) {
            for (const auto& chunk : chunks_) visitChunk(*chunk);
            return;
        }
        for (int y = positions.top; y <= positions.bottom; ++y)
            for (int x = positions.left; x <= positions.right; ++x)
                if (const Chunk* chunk = find({x, y})) visitChunk(*chunk);
    }

private:
    static std::uint64_t keyOf(Cell position) {
        return std::uint64_t{static_cast<std::uint32_t>(position.ty)} << 32 | static_cast<std::uint32_t>(position.tx);
    }
    Chunk* find(Cell position) const {
        const auto found = byPosition_.find(keyOf(position));
        return found == byPosition_.end() ? nullptr : found->second;
    }

    std::vector<std::unique_ptr<Chunk>> chunks_; // in creation order, which unlike a hash table's is portable
    std::unordered_map<std::uint64_t, Chunk*> byPosition_;
    Chunk* lastSet_ = nullptr;
};

inline void TileGrid::set(int tx, int ty, TileId id) {
    const Cell position{tx >> shift, ty >> shift};
    if (!lastSet_ || lastSet_->position != position) lastSet_ = find(position);
    if (!lastSet_) {
        if (id == 0) return;
        lastSet_ = byPosition_[keyOf(position)] = chunks_.emplace_back(std::make_unique<Chunk>()).get();
        lastSet_->position = position;
    }
    const TileId packed = (id & maxTileId) | (id & tileFlags) >> 8;
    std::memcpy(&lastSet_->bytes[Chunk::offset(tx, ty)], &packed, 3);
}

} // namespace limner
