#pragma once

inline constexpr const char* orbPath = SOURCE_FOLDER "/examples/sprites/orb.png";
inline constexpr const char* ordinaryPath = SOURCE_FOLDER "/bench/sprites/ordinary.png";
inline constexpr const char* artPath = SOURCE_FOLDER "/bench/game/art.png";
inline constexpr const char* dungeonPath = SOURCE_FOLDER "/bench/lit/dungeon.png";
inline constexpr const char* passesPath = SOURCE_FOLDER "/bench/lit/passes.glsl";
inline constexpr const char* fontPath = SOURCE_FOLDER "/examples/explorer/glimmer.ttf";
