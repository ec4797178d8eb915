#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace limner {

/// A fresh folder, with a space and an accent in its name, that is removed with this.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string path(const std::string& name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;

private:
    std::filesystem::path folder_;
};

std::string contentsOf(const std::string& path);

/// A program that a test started. It ends with this, or with the test's own process.
class Process {
public:
    explicit Process(std::vector<std::string> command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Its exit status, if it has ended; 128 and the number of a signal that killed it.
    std::optional<int> status();
    int wait();
    void signal(int number) const;
    int id() const { return id_; }
    /// Its standard output and error so far.
    std::string output() const { return contentsOf(scratch_.path("output")); }

private:
    bool reap(int options);

    Scratch scratch_;
    int id_ = 0;
    std::optional<int> status_;
};

} // namespace limner
