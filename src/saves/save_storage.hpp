#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// Where one game's save lies: a file in the user's data folder, or an item of the browser's storage. Nothing here
/// throws, since limner.js cannot unwind.
class Shelf {
public:
    /// The cause of a failure, or empty.
    using Problem = std::string;

    /// Without an id, it goes by the program's name or the page's address.
    explicit Shelf(std::string_view id);
    Shelf(const Shelf&) = delete;
    Shelf& operator=(const Shelf&) = delete;
    ~Shelf();

    /// For messages.
    const std::string& place() const { return place_; }
    /// Leaves `bytes` alone if nothing was ever saved.
    Problem read(std::optional<std::string>& bytes) const;

    /// Runs a job that changes the save. On the desktop that is on another thread, since a disk may take many frames,
    /// and in turn with other copies of the game. The job is told if it cannot have its turn.
    void start(std::function<void(const Problem&)> job);
    /// Whether the last job is done. With `wait`, it is.
    bool done(bool wait);

    // For a job.
    /// All of it or none.
    Problem write(std::string_view bytes) const;
    /// Keeps the save under a name that nothing has yet, which it gives.
    Problem setAside(std::string& where) const;

private:
    struct Worker;

    std::string place_;
    std::unique_ptr<Worker> worker_;
};

} // namespace limner
