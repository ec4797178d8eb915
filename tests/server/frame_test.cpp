#include "server/loopback.hpp"
#include "transport/frame_reader.hpp"

#include <limner/random.hpp>

namespace limner::net {
namespace {

using testing::ElementsAre;

std::string maskedFrame(std::string_view payload, Opcode opcode, bool last = true) {
    std::string frame = RawClient::frameOf(payload, opcode, last);
    const std::size_t mask = frame.size() - payload.size() - 4;
    for (std::size_t i = mask; i < frame.size(); ++i) frame[i] ^= "\x37\xfa\x21\x3d"[(i - mask) % 4];
    return frame;
}

/// Each frame as its opcode and payload, and then any fault's code.
std::vector<std::string> framesIn(std::string bytes, std::size_t piece) {
    FrameReader reader(100'000);
    std::vector<std::string> frames;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        std::span<char> part(&bytes[at], std::min(piece, bytes.size() - at));
        while (const auto frame = reader.next(part))
            frames.push_back(std::to_string(static_cast<int>(frame->opcode)) + ' ' + std::string(frame->payload));
        reader.shrink();
    }
    if (const auto& fault = reader.fault()) frames.push_back(std::to_string(static_cast<int>(fault->code)));
    return frames;
}

TEST(Frames, AgreeWithTheExamplesOfRfc6455) {
    EXPECT_EQ(acceptKey("dGhlIHNhbXBsZSBub25jZQ=="), "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    EXPECT_THAT(framesIn("\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58", 99), ElementsAre("1 Hello"));
}

TEST(Frames, AreTheSameHoweverTheBytesAreCut) {
    const std::string medium(126, 'm');
    const std::string large(65536, 'l');
    const std::string bytes = maskedFrame("caf\xc3", Opcode::Text, false) + maskedFrame("ping", Opcode::Ping) +
                              maskedFrame("", Opcode{0}, false) + maskedFrame("\xa9", Opcode{0}) +
                              maskedFrame("", Opcode::Binary) + maskedFrame(medium, Opcode::Binary) +
                              maskedFrame(large, Opcode::Text) + maskedFrame("", Opcode::Close);
    for (const std::size_t piece : {1, 2, 3, 5, 7, 13, 1000, 100'000})
        EXPECT_THAT(framesIn(bytes, piece), ElementsAre("9 ping", "1 café", "2 ", "2 " + medium, "1 " + large, "8 "));
}

TEST(Frames, EachBreachOfTheProtocolEndsThemWithItsCode) {
    using namespace std::string_literals;
    const std::string begun = maskedFrame("a", Opcode::Text, false);
    for (const auto& [bytes, code] : std::vector<std::pair<std::string, std::string>>{
             {"\xc1\x80mask", "1002"},
             {"\x8b\x80mask", "1002"},
             {"\x82\xfe\x00\x7dmask"s, "1002"},
             {"\x82\xff\0\0\0\0\0\0\xff\xffmask"s, "1002"},
             {begun + "\x80\xff\xff\xff\xff\xff\xff\xff\xff\xffmask", "1009"},
             {maskedFrame("a", Opcode{0}), "1002"},
             {begun + begun, "1002"},
             {maskedFrame("", Opcode::Ping, false), "1002"},
             {maskedFrame(std::string(126, 'a'), Opcode::Ping), "1002"},
             {maskedFrame("a", Opcode::Close), "1002"},
             {maskedFrame(closePayload(CloseCode::Lost, ""), Opcode::Close), "1002"},
             {maskedFrame(closePayload(CloseCode::Leaving, "") + "\xff", Opcode::Close), "1007"},
             {maskedFrame("\xc0\xaf", Opcode::Text), "1007"},
             {maskedFrame("\xed\xa0\x80", Opcode::Text), "1007"},
             {maskedFrame("\xf4\x90\x80\x80", Opcode::Text), "1007"},
             {maskedFrame("\xe2\x82", Opcode::Text), "1007"}})
        EXPECT_THAT(framesIn(bytes + maskedFrame("after", Opcode::Text), 3), ElementsAre(code))
            << testing::PrintToString(bytes);
}

TEST(Frames, ThatAreDamagedAreStillTheSameHoweverTheyAreCut) {
    const std::string sound = maskedFrame("one", Opcode::Text, false) + maskedFrame("two", Opcode::Pong) +
                              maskedFrame(std::string(130, 'a'), Opcode{0}) + maskedFrame("four", Opcode::Binary);
    Random random(1);
    for (int i = 0; i < 3000; ++i) {
        std::string bytes = sound;
        bytes[random.bits() % 28] = static_cast<char>(random.bits());
        ASSERT_EQ(framesIn(bytes, 1 + random.bits() % 9), framesIn(bytes, bytes.size())) << i;
    }
}

} // namespace
} // namespace limner::net
