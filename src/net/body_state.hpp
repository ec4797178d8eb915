#pragma once

#include "packets.hpp"

#include <limner/net/shared.hpp>

#include <span>

namespace limner::net {

BodyState bodyStateOf(Component& body);
/// `carrier` is the component that the state names, if any.
void setBodyState(Component& body, const BodyState& bodyState, Component* carrier);
/// A hash that shows whether client and room agree on the client's bodies. It is always above `awaitingCorrection`.
std::uint32_t digestOf(std::span<const Correction> corrections);

} // namespace limner::net
