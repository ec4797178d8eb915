#pragma once

#include <functional>
#include <string>

namespace limner {

/// Does some reading, and puts `prefix` before the message of any Error that it throws.
void explained(const std::string& prefix, const std::function<void()>& read);

} // namespace limner
