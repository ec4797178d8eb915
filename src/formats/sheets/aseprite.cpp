// What Aseprite says of a sheet besides its frames.

#include "sheets/frames.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <numeric>

namespace limner {
namespace {

constexpr int maxFrameNumber = 1'000'000;

/// The frames' numbers in the sprite, which tags and slices go by. "Ignore Empty" leaves gaps in them, which only the
/// frames' names show.
std::vector<int> frameNumbersOf(const SpriteSheet& sheet, const Node* tags) {
    std::vector<int> numbers;
    const NumberedName first(sheet.frame(0).name);
    for (int i = 0; i < sheet.count(); ++i) {
        const NumberedName name(sheet.frame(i).name);
        if (name.stem != first.stem || name.number <= (i == 0 ? -1 : numbers.back())) break;
        numbers.push_back(name.number);
    }
    // Names with no gap may only count from 1, unless a tag shows that the first frames are missing.
    const auto reachesPast = [&](const Node& tag) {
        const int to = tag.integer("to", 0, maxFrameNumber);
        return to >= sheet.count() && to <= numbers.back();
    };
    if (std::ssize(numbers) == sheet.count() &&
        (numbers.back() - numbers.front() >= sheet.count() ||
         (tags && std::any_of(tags->children.begin(), tags->children.end(), reachesPast))))
        return numbers;
    numbers.resize(sheet.count());
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// The index of the first frame that has that number or a higher one.
int indexFrom(const std::vector<int>& numbers, int number) {
    return static_cast<int>(std::lower_bound(numbers.begin(), numbers.end(), number) - numbers.begin());
}

void addTag(const Node& tag, const std::vector<int>& numbers, const std::string& file, SpriteSheet& sheet) {
    const int from = tag.integer("from", 0, maxFrameNumber);
    const int to = tag.integer("to", from, maxFrameNumber);
    const int repeats = tag.integer("repeat", 0, 65535, 0);
    const int direction = tag.choice("direction", {"forward", "reverse", "pingpong", "pingpong_reverse"});
    const int first = indexFrom(numbers, from);
    const int last = indexFrom(numbers, to + 1) - 1;
    if (first > last || to > numbers.back())
        report("the sheet " + inQuotes(file) + ": the tag " + inQuotes(tag.string("name")) + " is frames " +
               std::to_string(from) + " to " + std::to_string(to) + ", of which the export has " +
               (first > last ? "none. It is left out" : "only some. It is cut short"));
    if (first <= last)
        sheet.addAnimation(tag.string("name"),
                           {first, last, 0, repeats == 0, static_cast<Direction>(direction), std::max(repeats, 1)});
}

/// Nothing for the empty key that ends a slice.
std::optional<SheetSlice> sliceOf(const Node& key) {
    const PixelRect bounds = rectOf(requiredChild(key, "bounds"), -Image::maxSide);
    if (bounds.empty()) return std::nullopt;
    const Rect box{1.0 * bounds.x, 1.0 * bounds.y, 1.0 * bounds.width, 1.0 * bounds.height};
    const Node* pivot = key.child("pivot");
    return SheetSlice{box, pivot ? Point{box.x + pivot->number("x"), box.y + pivot->number("y")} : box.center()};
}

} // namespace

void addTagsAndSlices(const Node& meta, const std::string& file, SpriteSheet& sheet) {
    const Node* tags = meta.child("frameTags");
    const std::vector<int> numbers = frameNumbersOf(sheet, tags);
    if (tags)
        for (const Node& tag : tags->children) addTag(tag, numbers, file, sheet);

    const Node* slices = meta.child("slices");
    if (!slices) return;
    const Node* hitBox = nullptr;
    for (const Node& slice : slices->children) {
        const std::string_view name = slice.string("name", "");
        for (const Node& key : requiredChild(slice, "keys").children) {
            sheet.setSlice(name, indexFrom(numbers, key.integer("frame", 0, maxFrameNumber, 0)), sliceOf(key));
            if (!hitBox && equalsIgnoreCase(name, "hitbox")) hitBox = key.child("bounds");
        }
    }
    if (hitBox) sheet = sheet.withHitBox(rectOf(*hitBox, -Image::maxSide));
}

} // namespace limner
