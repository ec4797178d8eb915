#include "ldtk/document.hpp"

#include "strings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace limner::ldtk {
namespace {

constexpr std::size_t maxTiles = 1 << 24;

bool isForEditor(std::string_view key) {
    constexpr std::array<std::string_view, 8> keys{"realEditorValues",
                                                   "autoRuleGroups",
                                                   "cachedPixelData",
                                                   "savedSelections",
                                                   "fieldDefs",
                                                   "toc",
                                                   "enums",
                                                   "__grid"};
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// What a message calls an item of a list.
std::string_view itemOfList(std::string_view list) {
    if (list == "entities") return "entity";
    if (list.ends_with("Instances")) return list.substr(0, list.size() - 9);
    return list.ends_with('s') ? list.substr(0, list.size() - 1) : "entry";
}

/// Passes a parser's events on to a tree, but for the tiles and what is not needed.
class Filter final : public ParseEvents {
public:
    explicit Filter(std::vector<std::vector<PlacedTile>>& tileLists) : tileLists_(tileLists) {}

    void openJson(std::string key, bool isList) override {
        const Node* parent = tree_.current();
        if (skipped_ > 0 || (inTiles_ == 0 && isForEditor(key)) || (inTiles_ > 1 && (inTiles_ > 2 || key != "px"))) {
            checkDepth(++skipped_);
        } else if (inTiles_ > 0) {
            if (++inTiles_ == 2) addTile();
            coordinates_ = 0;
        } else if (parent && isList && (key == "gridTiles" || key == "autoLayerTiles")) {
            tree_.addAttribute(std::move(key), std::to_string(tileLists_.size()));
            tileLists_.emplace_back();
            inTiles_ = 1;
        } else {
            tree_.openJson(parent && parent->isList ? std::string(itemOfList(parent->name)) : std::move(key), isList);
        }
    }

    void addJsonValue(std::string key, std::string value, Properties::Kind kind) override {
        if (skipped_ > 0) return;
        if (inTiles_ > 0) return addToTile(key, value);
        if (!isInFieldArray())
            return tree_.addJsonValue(key == "identifier" || key == "__identifier" ? "name" : std::move(key),
                                      std::move(value), kind);
        tree_.open("entry");
        tree_.addJsonValue("__value", std::move(value), kind);
        tree_.close();
    }

    void addJsonNull(std::string /*key*/) override {
        if (skipped_ > 0 || inTiles_ > 0 || !isInFieldArray()) return;
        tree_.open("entry"); // so that later items keep their numbers
        tree_.close();
    }

    void close() override {
        if (skipped_ > 0)
            --skipped_;
        else if (inTiles_ > 0)
            --inTiles_;
        else
            tree_.close();
    }

    Node finish() { return tree_.finish(); }

private:
    bool isInFieldArray() const {
        return tree_.current() && tree_.current()->isList && tree_.current()->name == "__value";
    }

    void addTile() {
        if (++tiles_ > maxTiles) throw Error("it has more than the limit of 16777216 tiles");
        tileLists_.back().emplace_back();
    }

    void addToTile(std::string_view key, std::string_view text) {
        const bool isCoordinate = inTiles_ == 3;
        if (inTiles_ == 1 || !(isCoordinate || key == "t" || key == "f" || key == "a")) return;
        const double value = parseNumber(text).value_or(NAN);
        if (!(std::abs(value) <= 1e9) || (!isCoordinate && value < 0))
            throw Error("a tile has " + std::string(isCoordinate ? "px" : key) + " " + inQuotes(text) +
                        "; expected a number from " + (isCoordinate ? "-1000000000" : "0") + " to 1000000000");
        PlacedTile& tile = tileLists_.back().back();
        const auto whole = static_cast<int>(value);
        if (isCoordinate) (coordinates_++ == 0 ? tile.x : tile.y) = whole;
        if (key == "t") tile.tile = (tile.tile & tileFlags) | std::min<TileId>(whole, maxTileId);
        if (key == "f") tile.tile |= ((whole & 1) != 0 ? tileFlipX : 0) | ((whole & 2) != 0 ? tileFlipY : 0);
        if (key == "a") tile.alpha = static_cast<float>(std::min(value, 1.0));
    }

    TreeBuilder tree_;
    std::vector<std::vector<PlacedTile>>& tileLists_;
    std::size_t tiles_ = 0;
    std::size_t skipped_ = 0; // how many of the open values are left out
    int inTiles_ = 0;         // 1 in a list of tiles, 2 in a tile, and 3 in its position
    int coordinates_ = 0;
};

} // namespace

Document::Document(std::string_view bytes) {
    if (trimmed(bytes).empty()) throw Error("it is empty");
    Filter filter(tileLists_);
    parseJson(bytes, filter);
    root_ = filter.finish();
    root_.name = root_.child("layerInstances") ? "level" : "project";
}

std::span<const PlacedTile> Document::tiles(const Node& layer, std::string_view key) const {
    if (!layer.has(key)) return {};
    return tileLists_[layer.integer(key, 0, static_cast<int>(tileLists_.size()) - 1)];
}

std::span<const Node> itemsOf(const Node& owner, std::string_view list) {
    const Node* found = owner.child(list);
    return found ? found->children : std::span<const Node>();
}

std::string_view textOf(const Node& owner, std::string_view list) {
    const Node* found = owner.child(list);
    return found ? found->text : std::string_view();
}

void readNumbers(const Node& owner, std::string_view list, std::span<double> to) {
    std::string_view text = textOf(owner, list);
    for (double& number : to) {
        number = parseNumber(takeUntil(text, ",")).value_or(NAN);
        if (!(std::abs(number) <= 1e9))
            owner.fail("has " + std::string(list) + " " + inQuotes(textOf(owner, list)) + "; expected " +
                       std::to_string(to.size()) + " numbers of at most 9 digits before their points");
    }
}

Point pointOf(const Node& owner, std::string_view list) {
    std::array<double, 2> both{};
    readNumbers(owner, list, both);
    return {both[0], both[1]};
}

std::optional<Color> colorOf(const Node& owner, std::string_view attribute) {
    if (!owner.has(attribute)) return std::nullopt;
    const auto color = Color::parse(owner.string(attribute));
    if (!color) owner.failAttribute(attribute, "#rrggbb");
    return color;
}

} // namespace limner::ldtk
