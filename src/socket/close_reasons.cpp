#include "close_reasons.hpp"

#include "strings.hpp"

namespace limner::net {

Socket::CloseReason badAddress(std::string_view url, std::string_view why) {
    // A browser's own message may quote the address too.
    return {CloseCode::Broken,
            "the address " + inQuotes(beforeQuery(url)) + " cannot be used: " + std::string(beforeQuery(why))};
}

Socket::CloseReason sendQueueFull() {
    return {CloseCode::Lost, "more than " + std::to_string(maxUnsent >> 20) + " MB were waiting to be sent"};
}

Socket::CloseReason messageTooBig() {
    return {CloseCode::TooBig,
            "the server sent a message of more than " + std::to_string(limit::serverPacket >> 20) + " MB"};
}

Socket::CloseReason notBinary() {
    return {CloseCode::WrongData, "the server sent text, where Limner's protocol is binary"};
}

} // namespace limner::net
