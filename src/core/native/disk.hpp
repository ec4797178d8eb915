#pragma once

#include "native/descriptor.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace limner {

/// The file of up to 256 MB at exactly that path. Throws an Error that gives the cause.
std::string readWhole(const std::string& path);
/// errno in words.
std::string lastSystemError();

/// A descriptor, for what streams cannot do. After a failure, errno has the cause.
class OpenFile {
public:
    /// `flags` are open()'s.
    OpenFile(const std::string& path, int flags);

    bool isOpen() const { return static_cast<bool>(descriptor_); }
    int descriptor() const { return descriptor_.get(); }
    bool writeAt(std::size_t offset, std::string_view bytes) const;
    bool truncate(std::size_t size) const;
    /// Waits until the disk has all that was written.
    bool sync() const;

private:
    Descriptor descriptor_;
};

} // namespace limner
