#include "node.hpp"
#include "strings.hpp"

#include <expat.h>

#include <exception>
#include <memory>

namespace limner {
namespace {

struct Parse {
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreate(nullptr), XML_ParserFree};
    TreeBuilder tree;
    std::exception_ptr failure;

#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209 // which deprecates the older function
    int line() const { return static_cast<int>(XML_GetCurrentLineNumber64(parser.get())); }
#else
    int line() const { return static_cast<int>(XML_GetCurrentLineNumber(parser.get())); }
#endif

    /// An exception must not pass through Expat's C.
    template <class Step>
    static void guarded(void* self, Step step) {
        auto& parse = *static_cast<Parse*>(self);
        try {
            if (!parse.failure) step(parse);
        } catch (...) {
            parse.failure = std::current_exception();
            XML_StopParser(parse.parser.get(), XML_FALSE);
        }
    }
};

void onStart(void* self, const char* name, const char** attributes) {
    Parse::guarded(self, [&](Parse& parse) {
        parse.tree.open(name).line = parse.line();
        for (; *attributes; attributes += 2) parse.tree.addAttribute(attributes[0], attributes[1]);
    });
}

void onEnd(void* self, const char* /*name*/) {
    Parse::guarded(self, [](Parse& parse) { parse.tree.close(); });
}

void onText(void* self, const char* text, int length) {
    Parse::guarded(self, [&](Parse& parse) { parse.tree.current()->text.append(text, length); });
}

void onDoctype(void* self, const char* /*name*/, const char* /*system*/, const char* /*public*/, int hasDefinitions) {
    Parse::guarded(self, [&](Parse&) {
        if (hasDefinitions) throw Error("its DOCTYPE holds definitions, which Tiled never writes");
    });
}

} // namespace

Node parseXml(std::string_view bytes) {
    Parse parse;
    XML_Parser parser = parse.parser.get();
    XML_SetUserData(parser, &parse);
    XML_SetElementHandler(parser, onStart, onEnd);
    XML_SetCharacterDataHandler(parser, onText);
    XML_SetStartDoctypeDeclHandler(parser, onDoctype);
    if (XML_Parse(parser, bytes.data(), static_cast<int>(bytes.size()), XML_TRUE) == XML_STATUS_OK)
        return parse.tree.finish();

    if (parse.failure) std::rethrow_exception(parse.failure);
    const XML_Error code = XML_GetErrorCode(parser);
    const std::string where = "line " + std::to_string(parse.line()) + ": ";
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR)
        throw Error(where + "it ends too soon, as if it were cut short");
    throw Error(where + "it is not sound XML in its stated encoding, or else UTF-8: " + XML_ErrorString(code));
}

} // namespace limner
