#pragma once

#include <mutex>

namespace limner {

/// Guards the few tables that all worlds share, which may run on different threads.
#ifdef __wasm__
struct Mutex { // a page has one thread, and std::mutex would bring the text of every system error
    void lock() {}
    void unlock() {}
};
#else
using Mutex = std::recursive_mutex;
#endif

} // namespace limner
