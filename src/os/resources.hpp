// What a long-running server needs to know of its process and its machine.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace limner::os {

/// Seconds of processor time that the calling thread has used.
double threadCpuTime();
/// The same for all the threads of the process.
double processCpuTime();
/// In bytes.
std::optional<std::uint64_t> residentMemory();
/// How many cores the process may keep busy, given its affinity and its container's quota. At least 1.
int usableCores();

/// How many files and sockets the process may have open.
std::uint64_t openFileLimit();
/// Raises that limit towards `wanted`, as far as the system allows. Returns the new limit.
std::uint64_t raiseOpenFileLimit(std::uint64_t wanted);

std::string hostName();
/// Fills the buffer, of up to 256 bytes, with random bytes that are fit for secrets. Throws std::system_error.
void fillWithSecureRandom(std::span<char> buffer);

/// False while a write to standard error would block, because its reader has stalled.
bool stderrIsWritable();
/// Makes a write to a closed pipe fail, where it would otherwise end the process.
void ignoreBrokenPipes();
/// The signal that asks a server to read its files again.
int reloadSignal();

} // namespace limner::os
