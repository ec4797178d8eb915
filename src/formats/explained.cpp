#include "explained.hpp"

#include "words.hpp"

namespace limner {

void explained(const std::string& prefix, const std::function<void()>& read) try {
    read();
} catch (const Error& error) {
    throw Error(prefix + error.what());
}

} // namespace limner
