// The parts of child_process.cpp that libuv does not make portable.
#pragma once

#include <uv.h>

#include <cstdint>

namespace limner::os {

/// Repairs any state inherited from our own parent that libuv cannot work with. Call it before making a loop.
void prepareForChildren();

/// What happens to a child if this process dies first.
enum class OnParentDeath : std::uint8_t { Terminate, Kill };

/// Calls uv_spawn(), and ties the child's life to ours. With `ownGroup` it leads a new process group.
int spawnTied(uv_loop_t& loop, uv_process_t& process, uv_process_options_t options, OnParentDeath fate, bool ownGroup);

/// Sends one of libuv's signals to a child or, with `wholeGroup`, to the group that it leads.
void signalChild(uv_process_t& process, int signal, bool wholeGroup);

} // namespace limner::os
