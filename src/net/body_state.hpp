#pragma once

#include "packets.hpp"

#include <limner/net/shared.hpp>

namespace limner::net {

BodyState bodyStateOf(Component& body);
void setBodyState(Component& body, const BodyState& bodyState);
/// A hash that shows whether client and room agree on a body. It is always above `awaitingCorrection`.
std::uint32_t digestOf(const Correction& correction);

} // namespace limner::net
