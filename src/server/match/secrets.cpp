#include "match/secrets.hpp"

#include "matching.hpp"
#include "resources.hpp"

#include <array>

namespace limner::net::matching {
namespace {

constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyz234567";
/// No characters that are easily confused on a screen or a whiteboard: no 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G, U or V.
constexpr std::string_view codeLetters = "34679ACDEFHJKMNPRTWXY";

std::string randomText(std::string_view letters, std::size_t length) {
    const std::size_t fair = 256 - 256 % letters.size(); // higher bytes would favour the first letters
    std::string text;
    while (text.size() < length) {
        std::array<char, 32> bytes{};
        os::fillWithSecureRandom(bytes);
        for (const unsigned char byte : bytes)
            if (byte < fair && text.size() < length) text += letters[byte % letters.size()];
    }
    return text;
}

} // namespace

std::string randomName(std::size_t length) {
    return randomText(nameLetters, length);
}

bool isName(std::string_view text) {
    return !text.empty() && text.size() < 64 && text.find_first_not_of(nameLetters) == std::string_view::npos;
}

std::string newRoomId() {
    return matchedRoomMark + randomName(16);
}

bool isRoomId(std::string_view text) {
    return isMatchedRoom(text) && isName(text.substr(1));
}

std::string newSeat() {
    return randomName(26);
}

std::string newCode() {
    return randomText(codeLetters, 8);
}

std::string normalizeCode(std::string_view typed) {
    std::string code;
    for (const char c : typed)
        if (c != '-' && c != ' ' && c != '\t' && c != '\r' && c != '\n')
            code += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return code;
}

} // namespace limner::net::matching
