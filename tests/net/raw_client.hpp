#pragma once

#include "entity_delta.hpp"
#include "net/rig.hpp"
#include "packets.hpp"

namespace limner::net {

/// A client that can send any bytes.
struct RawClient {
    explicit RawClient(Rig& home, const Hello& hello = {.game = "yard"}, const std::string& url = "")
        : rig(home), pipe(home.dial({}, url)) {
        send(hello);
    }

    template <class Packet>
    void send(const Packet& packet) {
        std::string bytes;
        encode(packet, bytes);
        pipe->up.push(bytes, rig.now);
    }
    void post(const ReliableMessage& message, int times = 1) {
        std::string messages;
        for (int i = 0; i < times; ++i) encode(message, messages);
        Update update;
        update.messages = messages;
        send(update);
    }
    /// Sends so many messages of 8,000 bytes.
    void sendBulk(int count) { post({ReliableMessage::Message, 0, "", std::string(8000, 'x')}, count); }
    void upload(const EntityList& entityList) {
        std::string bytes;
        encodeDelta(std::exchange(uploaded, entityList), entityList, bytes);
        Update update;
        update.upload = {static_cast<std::uint64_t>(rig.now * 1000), bytes};
        send(update);
    }
    /// Why the server has closed it, if it has.
    std::string fate() {
        rig.run(0.1);
        while (const auto item = pipe->down.pop(rig.now))
            if (const auto* ending = std::get_if<Socket::CloseReason>(&*item))
                return std::to_string(static_cast<int>(ending->code)) + " " + ending->reason;
        pipe->unread = 0;
        return "open";
    }

    Rig& rig;
    EntityList uploaded;
    std::shared_ptr<Pipe> pipe;
};

} // namespace limner::net
