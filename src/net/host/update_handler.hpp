#pragma once

#include "host/body_controller.hpp"
#include "host/message_sender.hpp"
#include "host/upload_handler.hpp"

namespace limner::net {

/// Decodes and validates the packets that a room's clients send, and dispatches their parts. It trusts none of them.
class UpdateHandler {
public:
    UpdateHandler(Room& room, const RoomOptions& options, const Roster& roster, BodyController& bodies,
                  UploadHandler& uploads, MessageSender& messages)
        : room_(room), options_(options), roster_(roster), bodies_(bodies), uploads_(uploads), messages_(messages) {}

    void receive(RoomMember& member, std::string_view packet, double now);

private:
    bool handleMessage(RoomMember& member, const ReliableMessage& message, double now);
    void handleValue(RoomMember& member, const ReliableMessage& message);
    void handleChatOrName(RoomMember& member, const ReliableMessage& message, double now);
    void sendNotice(RoomMember& member, std::string text);

    Room& room_;
    const RoomOptions& options_;
    const Roster& roster_;
    BodyController& bodies_;
    UploadHandler& uploads_;
    MessageSender& messages_;
};

} // namespace limner::net
