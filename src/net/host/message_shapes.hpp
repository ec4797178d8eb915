#pragma once

#include <limner/net/player.hpp>

#include <string_view>

namespace limner::net {

/// The types of message that a room has declared. See Room::accept().
class MessageShapes {
public:
    void declare(std::string_view type, const MessageShape& shape) { shapes_[std::string(type)] = shape; }
    /// Why the room is not to see a message, or else empty. It quotes nothing but names, made plain.
    std::string fault(const Message& message) const;

private:
    std::map<std::string, MessageShape, std::less<>> shapes_;
};

} // namespace limner::net
