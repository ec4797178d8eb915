#pragma once

#include "packets.hpp"

#include <limner/net/shared.hpp>

namespace limner::net {

Motion motionOf(Component& body);
void setMotion(Component& body, const Motion& motion);
/// Tells whether two ends agree on a body, without sending it. It is above `awaitingVerdict`.
std::uint32_t digestOf(const Verdict& verdict);

} // namespace limner::net
