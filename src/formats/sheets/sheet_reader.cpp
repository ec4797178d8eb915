// Gathers a sheet's frames from all of its pages, and makes an atlas's clips.

#include "sheets/frames.hpp"
#include "strings.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace limner {
namespace {

constexpr std::size_t maxPages = 256;

class SheetReader {
public:
    SheetReader(const std::string& path, const Files& files) : path_(path), files_(files) {}

    SpriteSheet read() {
        const Node root = readJsonFile(path_);
        const Node* meta = root.child("meta");
        if (meta) readRelatedFiles(*meta);
        if (frames_.empty()) root.fail("has 0 frames; expected 1 to 65536");
        // An atlas's frames come in the order of packing, over several pages. An animation's order means something.
        if (!isAnimation_) groupByName();
        addListedClips();

        SpriteSheet sheet({frames_.begin(), frames_.end()}, frames_.front().size);
        for (const auto& [name, clip] : clips_) sheet.addAnimation(name, clip);
        for (int i = 0; i < sheet.count(); ++i) {
            const auto& pivot = frames_[i].pivot;
            if (pivot) sheet.setSlice("pivot", i, SheetSlice{{0, 0, frames_[i].size.x, frames_[i].size.y}, *pivot});
            if (!pivot && i > 0 && frames_[i - 1].pivot) sheet.setSlice("pivot", i, {});
        }
        if (meta) addTagsAndSlices(*meta, path_, sheet);
        return sheet;
    }

private:
    Node readJsonFile(const std::string& file) {
        const std::string bytes = files_.read(file);
        if (bytes.size() > 5 && bytes.compare(4, 2, "\xe0\xa5") == 0)
            throw Error("it is Aseprite's own file; expected the JSON of File > Export Sprite Sheet");
        Node root = parseJson(bytes);
        root.name = "sheet";
        if (const Node* textures = root.child("textures")) { // Phaser's form, with every page in one file
            for (const Node& page : textures->children) readPage(requiredChild(page, "frames"), page, file);
        } else {
            const Node& meta = requiredChild(root, "meta");
            isAnimation_ = isAnimation_ || meta.child("frameTags") || meta.child("slices");
            readPage(requiredChild(root, "frames"), meta, file);
        }
        if (const Node* animations = root.child("animations"))
            for (const Node& clip : animations->children) listedClips_.emplace(clip.name, clip.text);
        return root;
    }

    void readPage(const Node& listed, const Node& page, const std::string& file) {
        if (++pages_ > maxPages) throw Error("it has more than the limit of 256 pages");
        addFrames(listed, page, file, files_, frames_);
        isAnimation_ = isAnimation_ || (!listed.children.empty() && listed.children.front().has("duration"));
    }

    /// In TexturePacker's multipack, each page's file lists all the others.
    void readRelatedFiles(const Node& meta) {
        const Node* related = meta.child("related_multi_packs");
        std::set<std::string> seen{pathBeside(path_, path_.substr(path_.rfind('/') + 1))};
        for (std::string_view names = related ? std::string_view(related->text) : ""; !names.empty();) {
            const std::string file = pathBeside(path_, takeUntil(names, ","));
            try {
                if (seen.insert(file).second) readJsonFile(file);
            } catch (const Error& error) {
                throw Error("its page " + inQuotes(file) + ": " + error.what());
            }
        }
    }

    /// Sorts the frames so that "run_2" comes before "run_10", and makes a clip "run" of them.
    void groupByName() {
        std::vector<std::tuple<std::string_view, int, std::size_t>> order;
        for (const PackedFrame& frame : frames_) {
            const NumberedName name(frame.name);
            order.emplace_back(name.stem, name.number, order.size());
        }
        std::sort(order.begin(), order.end());
        std::vector<PackedFrame> sorted;
        for (const auto& [stem, number, index] : order) {
            const auto at = static_cast<int>(sorted.size());
            sorted.push_back(frames_[index]);
            const std::string name(stem.substr(0, stem.find_last_not_of(" _-./") + 1));
            if (number < 0 || name.empty()) continue;
            Animation& clip = clips_.try_emplace(name, Animation{at, at}).first->second;
            if (clip.last == at - 1) clip.last = at;
        }
        frames_ = std::move(sorted);
    }

    /// PixiJS's form lists each clip's frames. A clip is a range, so frames that are not in a row are added again.
    void addListedClips() {
        if (listedClips_.empty()) return;
        const SpriteSheet named({frames_.begin(), frames_.end()}, {});
        for (const auto& [name, list] : listedClips_) {
            std::vector<int> indices;
            for (std::string_view names = list; !names.empty();)
                if (const int index = named.frameNamed(takeUntil(names, ",")); index >= 0) indices.push_back(index);
            if (indices.empty()) continue;
            int first = indices.front();
            if (std::adjacent_find(indices.begin(), indices.end(), [](int a, int b) { return b != a + 1; }) !=
                indices.end()) {
                if (frames_.size() + indices.size() > SpriteSheet::maxFrames)
                    throw Error("its animations take it past the limit of 65536 frames");
                first = static_cast<int>(frames_.size());
                for (const int index : indices) {
                    PackedFrame copy = frames_[index];
                    copy.name.clear();
                    frames_.push_back(std::move(copy));
                }
            }
            clips_[name] = {first, first + static_cast<int>(indices.size()) - 1};
        }
    }

    const std::string& path_;
    const Files& files_;
    std::vector<PackedFrame> frames_;
    SpriteSheet::Animations clips_;
    std::map<std::string, std::string> listedClips_; // the frames' names, with commas between them
    std::size_t pages_ = 0;
    bool isAnimation_ = false;
};

} // namespace

SpriteSheet readSpriteSheet(const std::string& path, const Files& files) {
    return SheetReader(path, files).read();
}

} // namespace limner
