#include "code_strings.hpp"

#include "encoding.hpp"
#include "strings.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace limner {
namespace {

bool isWordLetter(char c) {
    return (lowerCase(c) >= 'a' && lowerCase(c) <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
           static_cast<unsigned char>(c) >= 0x80;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Replaces each std::format or printf placeholder with a gap.
std::string withFormatGaps(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::size_t end = text[0] == '{' ? text.substr(0, 16).find('}') : std::string_view::npos;
        if (text[0] == '%') {
            end = text.find_first_not_of("0123456789lz", 1);
            if (end < text.size() && std::string_view("dsiu").find(text[end]) == std::string_view::npos)
                end = std::string_view::npos;
        }
        result += end < text.size() ? stringGap : text.substr(0, 1);
        text.remove_prefix(end < text.size() ? end + 1 : 1);
    }
    return result;
}

/// Reads tokens. For each open bracket, it keeps the concatenation ("sum") that is being read inside it.
class StringReader {
public:
    StringReader(std::string_view code, Syntax syntax) : rest_(code), isCpp_(syntax == Syntax::Cpp) {}

    std::vector<CodeString> read() && {
        while (!rest_.empty()) readToken();
        for (; !levels_.empty(); levels_.pop_back()) endSum();
        return std::move(strings_);
    }

private:
    struct Operand {
        std::string text;
        bool isLiteral = false;
        std::string_view name{}; // set if the operand is a variable or a field
    };
    /// What the next operand does to the sum.
    enum class Link : std::uint8_t { Starts, Adds, Extends };
    struct Level {
        std::vector<Operand> sum{};
        Link link = Link::Starts;
        std::string_view target{}; // the variable that the sum is assigned to
        std::string_view callee{}; // the word before the bracket
        bool isTemplate = false;   // the bracket is a template's ${
        bool isImport = false;
    };

    bool take(std::string_view token) {
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::string_view takeThrough(std::string_view end) {
        const std::string_view taken = rest_.substr(0, rest_.find(end));
        rest_.remove_prefix(std::min(taken.size() + end.size(), rest_.size()));
        return taken;
    }

    void readToken() {
        const char c = rest_[0];
        if (static_cast<unsigned char>(c) <= ' ') return rest_.remove_prefix(1);
        if (take("//") || (!isCpp_ && take("<!--")) || (isCpp_ && take("#include"))) return void(takeThrough("\n"));
        if (take("/*")) return void(takeThrough("*/"));
        if (isWordLetter(c)) return readWord();

        const std::string_view word = std::exchange(lastWord_, {});
        const bool followsValue = std::exchange(followsValue_, false);
        if (c == '/' && !isCpp_ && !followsValue && skipRegularExpression()) return;
        rest_.remove_prefix(1);
        if (c == '"' || c == '\'') return addLiteral(readLiteral(c), word);
        if (c == '`' && !isCpp_) return readTemplatePart(word);
        if (c == '(' || c == '[' || c == '{') {
            if (c == '{') endSum();
            levels_.push_back({.callee = word, .isImport = isOneOf(word, {"import", "importScripts"})});
        } else if (c == ')' || c == ']' || c == '}') {
            closeBracket(c);
        } else {
            readOperator(c, word, followsValue);
        }
    }

    void readOperator(char c, std::string_view word, bool followsValue) {
        Level& level = levels_.back();
        if ((c == '+' || c == '-') && take({&c, 1})) { // ++ or --
            followsValue_ = followsValue;
        } else if (c == '+' || (isCpp_ && c == '<' && take("<"))) {
            level.link = Link::Adds;
        } else if (std::string_view(".*/%-").find(c) != std::string_view::npos || (c == ':' && take(":")) ||
                   (c == '?' && take("."))) {
            if (c == '-') take(">");
            if (level.link == Link::Starts) level.link = Link::Extends;
        } else {
            level.isImport |= c == ',' && trimmed(rest_.substr(0, 200)).starts_with("import.meta.url");
            endSum();
            if (c == '=' || c == ':') level.target = word;
        }
    }

    void readWord() {
        const bool isNumber = rest_[0] >= '0' && rest_[0] <= '9';
        const auto goesOn = [&](char c) { return isWordLetter(c) || (isCpp_ && isNumber && c == '\''); };
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, goesOn));
        rest_.remove_prefix(word.size());
        if (isCpp_ && isOneOf(word, {"R", "u8R"}) && take("\"")) {
            const std::string end = ')' + std::string(takeThrough("(")) + '"';
            return addLiteral(std::string(takeThrough(end)), {});
        }
        if (isCpp_ && word == "u8") return;
        lastWord_ = word;
        followsValue_ = !isOneOf(word, {"return", "typeof", "case", "in", "of", "else", "void", "yield", "await"});
        addUnknown(word);
    }

    /// Returns false if the line has no closing slash, which means that this slash is a division.
    bool skipRegularExpression() {
        bool isInClass = false;
        for (std::size_t at = 1; at < std::min<std::size_t>(rest_.size(), 20'000) && rest_[at] != '\n'; ++at) {
            const char c = rest_[at];
            if (c == '\\') ++at;
            if (c == '[' || c == ']') isInClass = c == '[';
            if (c != '/' || isInClass) continue;
            rest_.remove_prefix(at + 1);
            return followsValue_ = true;
        }
        return false;
    }

    /// Reads up to the closing quote, or up to a template's next ${, which is not consumed.
    std::string readLiteral(char quote) {
        std::string text;
        while (!rest_.empty() && !take({&quote, 1}) && !rest_.starts_with(quote == '`' ? "${" : "\n")) {
            if (take("\\")) {
                readEscape(text);
            } else {
                text += rest_[0];
                rest_.remove_prefix(1);
            }
            isTemplateOpen_ = quote == '`' && rest_.starts_with("${");
        }
        if (isCpp_ && !take("sv")) take("s");
        return text;
    }

    void readEscape(std::string& text) {
        if (rest_.empty() || take("\n") || take("\r\n")) return;
        const char c = rest_[0];
        rest_.remove_prefix(1);
        const std::optional<char32_t> number = takeHex(rest_, c == 'u' ? 4 : c == 'x' ? 2 : 0);
        if (!number)
            text += c == 'n' || c == 'r' || c == 't' ? '\n' : c;
        else if (isCpp_ && c == 'x')
            text += static_cast<char>(*number);
        else
            text += utf8Of(*number);
    }

    void readTemplatePart(std::string_view word) {
        isTemplateOpen_ = rest_.starts_with("${");
        addLiteral(readLiteral('`'), word);
        if (!isTemplateOpen_ || !take("${")) return;
        levels_.push_back({.isTemplate = true});
        followsValue_ = false;
    }

    void closeBracket(char bracket) {
        if (levels_.size() == 1) return endSum();
        const Level inner = levels_.back();
        const bool isWrapped = inner.isTemplate || (isCpp_ && inner.callee == "string");
        const Operand value = isWrapped && inner.sum.size() == 1 ? inner.sum[0] : Operand{std::string(stringGap)};
        if (isWrapped && inner.sum.size() == 1) levels_.back().sum.clear();
        endSum();
        levels_.pop_back();

        Level& level = levels_.back();
        followsValue_ = bracket != '}';
        if (inner.isTemplate) {
            level.sum.push_back(value);
            level.link = Link::Adds;
            return readTemplatePart({});
        }
        if (bracket == '}') return endSum();
        if (level.link == Link::Starts) level.link = Link::Extends; // a call or an index
        addUnknown({});
        level.sum.back() = value;
    }

    /// `word` is the identifier before the literal, if there is one.
    void addLiteral(std::string text, std::string_view word) {
        Level& level = levels_.back();
        const bool isAdjacent =
            isCpp_ && level.link == Link::Starts && !level.sum.empty() && level.sum.back().isLiteral;
        if (level.link != Link::Adds && !isAdjacent && !level.sum.empty()) endSum();
        level.isImport |= !isCpp_ && isOneOf(word, {"import", "from"});
        level.sum.push_back({std::move(text), true});
        level.link = Link::Starts;
        followsValue_ = true;
    }

    void addUnknown(std::string_view name) {
        Level& level = levels_.back();
        if (level.link == Link::Starts && !level.sum.empty()) endSum();
        if (level.link == Link::Extends && !level.sum.empty() && !level.sum.back().isLiteral) level.sum.pop_back();
        level.sum.push_back({std::string(stringGap), false, name});
        level.link = Link::Starts;
    }

    void endSum() {
        Level& level = levels_.back();
        std::string written;
        std::string known;
        for (const Operand& operand : level.sum) {
            const auto value = values_.find(operand.name);
            if (operand.isLiteral || !written.ends_with(stringGap)) written += operand.text;
            if (value != values_.end())
                known += value->second;
            else if (operand.isLiteral || !known.ends_with(stringGap))
                known += operand.text;
        }
        if (level.sum.size() > 1 || (!level.sum.empty() && level.sum[0].isLiteral)) {
            if (written != stringGap) strings_.push_back({written, level.isImport});
            if (known != written) strings_.push_back({known, level.isImport});
            if (isCpp_ && withFormatGaps(known) != known) strings_.push_back({withFormatGaps(known)});
            if (!level.target.empty() && known.size() < 1000 && known != stringGap) values_[level.target] = known;
        }
        level = {.callee = level.callee, .isTemplate = level.isTemplate, .isImport = level.callee == "importScripts"};
    }

    std::string_view rest_;
    bool isCpp_;
    std::vector<Level> levels_{1};
    std::string_view lastWord_;   // empty unless the last token was a word
    bool followsValue_ = false;   // a slash here is a division
    bool isTemplateOpen_ = false; // the last literal ended at a ${
    std::map<std::string_view, std::string> values_;
    std::vector<CodeString> strings_;
};

} // namespace

std::vector<CodeString> stringsIn(std::string_view code, Syntax syntax) {
    return StringReader(code, syntax).read();
}

} // namespace limner
