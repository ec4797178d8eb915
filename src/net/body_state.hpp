#pragma once

#include "packets.hpp"

#include <limner/net/shared.hpp>

namespace limner::net {

BodyState bodyStateOf(Component& body);
void setBodyState(Component& body, const BodyState& bodyState);
/// Tells whether two ends agree on a body, without sending it. It is above `awaitingCorrection`.
std::uint32_t digestOf(const Correction& correction);

} // namespace limner::net
