#include "characters.hpp"
#include "line_breaker.hpp"
#include "support/common.hpp"

#include <fstream>
#include <sstream>

namespace limner {
namespace {

using Offsets = std::vector<std::size_t>;

/// A line of one of Unicode's test files: a text, and the offsets after its start at which it breaks.
struct BreakCase {
    std::string line;
    std::string text;
    Offsets breaks;
};

void appendUtf8(std::string& text, unsigned long code) {
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((more == 0 ? 0 : 0xff80 >> more) | code >> (6 * more));
    for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) text += static_cast<char>(0x80 | (code >> shift & 63));
}

/// None if the system lacks the file, or has another version's.
std::vector<BreakCase> readBreakCases(const std::string& name) {
    std::ifstream file("/usr/share/unicode/auxiliary/" + name + ".txt");
    std::string line;
    std::vector<BreakCase> cases;
    if (!std::getline(file, line) || line != "# " + name + "-15.0.0.txt") return cases;
    while (std::getline(file, line)) {
        BreakCase each{line.substr(0, line.find('#')), {}, {}};
        if (each.line.empty() || each.line.find("D800") != std::string::npos) continue; // UTF-8 has no surrogates
        std::istringstream words(each.line);
        for (std::string word; words >> word;) {
            if (word == "÷" && !each.text.empty()) each.breaks.push_back(each.text.size());
            if (word != "÷" && word != "×") appendUtf8(each.text, std::stoul(word, nullptr, 16));
        }
        cases.push_back(each);
    }
    return cases;
}

Offsets lineBreaksOf(std::string_view text) {
    Offsets breaks;
    LineBreaker breaker(text);
    while (breaks.empty() || breaks.back() < text.size()) breaks.push_back(breaker.next().at);
    return breaks;
}

/// It also checks that going backwards finds the same.
Offsets characterEndsOf(std::string_view text) {
    Offsets ends;
    for (std::size_t at = 0; at < text.size(); at = ends.back()) {
        ends.push_back(nextCharacter(text, at));
        EXPECT_EQ(previousCharacter(text, ends.back()), at) << text;
    }
    return ends;
}

TEST(Unicode, LinesBreakAsInUnicodesOwnTests) {
    const std::vector<BreakCase> cases = readBreakCases("LineBreakTest");
    if (cases.empty()) GTEST_SKIP() << "it needs the package unicode-data 15.0";
    EXPECT_GT(cases.size(), 7000);
    for (const BreakCase& each : cases) ASSERT_EQ(lineBreaksOf(each.text), each.breaks) << each.line;
}

TEST(Unicode, CharactersEndAsInUnicodesOwnTests) {
    const std::vector<BreakCase> cases = readBreakCases("GraphemeBreakTest");
    if (cases.empty()) GTEST_SKIP() << "it needs the package unicode-data 15.0";
    EXPECT_GT(cases.size(), 500);
    for (const BreakCase& each : cases) ASSERT_EQ(characterEndsOf(each.text), each.breaks) << each.line;
}

TEST(Unicode, LinesBreakAfterSpacesAndHyphensButNotInNumbersOrBeforePunctuation) {
    EXPECT_THAT(lineBreaksOf("well-made $1,000.50 !"), ElementsAre(5, 10, 21));
    EXPECT_THAT(lineBreaksOf("你好。世"), ElementsAre(3, 9, 12));
}

TEST(Unicode, AnAccentAFlagAndAFamilyAreEachOneCharacter) {
    EXPECT_THAT(characterEndsOf("e\u0301🇫🇷🇩🇪👨\u200d👩\u200d👧\r\nx"), ElementsAre(3, 11, 19, 37, 39, 40));
}

TEST(Unicode, EachByteThatIsNotUtf8IsACharacterAndAnyOffsetIsSafe) {
    EXPECT_THAT(characterEndsOf("\xff\x80\xc0\x80é\xe2\x82"), ElementsAre(1, 2, 3, 4, 6, 7, 8));
    EXPECT_EQ(nextCharacter("ab", 99), 2);
    EXPECT_EQ(previousCharacter("ab", 99), 1);
    EXPECT_EQ(previousCharacter("", 0), 0);
    EXPECT_EQ(previousCharacter("é", 1), 0);
}

} // namespace
} // namespace limner
