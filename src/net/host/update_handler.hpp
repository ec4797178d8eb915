#pragma once

#include "host/body_controller.hpp"
#include "host/message_sender.hpp"
#include "host/message_shapes.hpp"
#include "host/storage_client.hpp"
#include "host/upload_handler.hpp"

namespace limner::net {

/// Decodes and validates the packets that a room's clients send, and dispatches their parts. It trusts none of them.
class UpdateHandler {
public:
    /// Seats a client's further player at a place, from 1. The Host sets it.
    std::function<void(RoomMember& leader, std::size_t place, std::string_view name, double now)> addCompanion;
    MessageShapes shapes;

    UpdateHandler(Room& room, const RoomOptions& options, const Roster& roster, BodyController& bodies,
                  UploadHandler& uploads, MessageSender& messages, StorageClient& storage)
        : room_(room), options_(options), roster_(roster), bodies_(bodies), uploads_(uploads), messages_(messages),
          storage_(storage) {}

    void receive(RoomMember& member, std::string_view packet, double now);

private:
    bool handleMessage(RoomMember& member, const ReliableMessage& message, double now);
    void handleValue(RoomMember& member, const ReliableMessage& message);
    void handleChatOrName(RoomMember& member, const ReliableMessage& message, double now);
    bool handleCompanion(RoomMember& member, const ReliableMessage& message, double now) const;
    bool handleQuery(RoomMember& member, const ReliableMessage& message, double now);

    Room& room_;
    const RoomOptions& options_;
    const Roster& roster_;
    BodyController& bodies_;
    UploadHandler& uploads_;
    MessageSender& messages_;
    StorageClient& storage_;
};

} // namespace limner::net
