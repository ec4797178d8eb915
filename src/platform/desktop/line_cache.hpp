#pragma once

#include "hash.hpp"
#include "media.hpp"

#include <array>
#include <memory>
#include <memory_resource>
#include <unordered_map>

namespace limner {

/// Caches shaped lines in one arena, which is emptied when it is full. So a label that changes every frame causes no
/// allocation, and memory stays bounded.
class LineCache {
public:
    struct Key {
        const void* font;
        std::string_view text;
        friend bool operator==(const Key&, const Key&) = default;
    };

    const ShapedLine* find(const Key& key) const {
        const auto found = lines_.find(key);
        return found == lines_.end() ? nullptr : &found->second;
    }

    /// Copies the key and the line. The result is valid until a later add().
    const ShapedLine& add(Key key, ShapedLine line) {
        constexpr std::size_t bookkeeping = 160; // a node of the map, and its share of every table of buckets
        const std::size_t size = key.text.size() + line.glyphs.size_bytes() + bookkeeping;
        if (used_ + size > capacity) {
            Lines(&arena_).swap(lines_); // unlike clear(), this frees the buckets too
            arena_.release();
            used_ = 0;
        }
        used_ += size;
        key.text = {copied(std::span(key.text)), key.text.size()};
        line.glyphs = {copied(line.glyphs), line.glyphs.size()};
        return lines_.emplace(key, line).first->second;
    }

private:
    static constexpr std::size_t capacity = 4 << 20;

    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return hashWith(std::hash<const void*>()(key.font), std::hash<std::string_view>()(key.text));
        }
    };

    template <class T>
    const T* copied(std::span<const T> items) {
        T* copy = std::pmr::polymorphic_allocator<T>(&arena_).allocate(items.size());
        std::uninitialized_copy(items.begin(), items.end(), copy);
        return copy;
    }

    using Lines = std::pmr::unordered_map<Key, ShapedLine, KeyHash>;
    using Block = std::array<std::byte, capacity>;
    std::unique_ptr<Block> block_ = std::make_unique_for_overwrite<Block>();
    std::pmr::monotonic_buffer_resource arena_{block_.get(), capacity};
    Lines lines_{&arena_};
    std::size_t used_ = 0;
};

} // namespace limner
