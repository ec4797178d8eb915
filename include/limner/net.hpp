#pragma once

// All of the engine, and multiplayer. See docs/multiplayer.md.
#include <limner/limner.hpp>
#include <limner/net/client.hpp>
#include <limner/net/controls.hpp>
#include <limner/net/fields.hpp>
#include <limner/net/match.hpp>
#include <limner/net/player.hpp>
#include <limner/net/replay.hpp>
#include <limner/net/room.hpp>
#include <limner/net/room_finder.hpp>
#include <limner/net/server.hpp>
#include <limner/net/shared.hpp>
#include <limner/net/storage.hpp>
