#pragma once

#include <memory>

namespace limner {

/// A deleter that calls a C library's function.
template <auto release>
struct Releaser {
    template <class T>
    void operator()(T* object) const {
        release(object);
    }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

} // namespace limner
