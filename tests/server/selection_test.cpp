// The rule for which files players are given.
#include "project_id.hpp"
#include "selection.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace limner {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct PlayersFiles : testing::Test {
    using Files = std::map<std::string, std::string>;
    using Names = std::set<std::string>;

    void put(const Files& files) const {
        for (const auto& [name, bytes] : files) {
            fs::create_directories((folder / name).parent_path());
            scratch.write("game/" + name, bytes);
        }
    }
    Names given(Entry entry = Entry::Page, const std::string& inner = "") {
        selection = Selector().select(fs::canonical(folder / inner), entry);
        Names names;
        for (const auto& [file, stamp] : selection.given) names.insert(file);
        return names;
    }
    /// Just the `wanted` and the `named`, which are empty files, are given.
    void expectGiven(const Files& wanted, Names named, const Names& others, Entry entry = Entry::Page) {
        put(wanted);
        for (const Names& names : {named, others})
            for (const std::string& name : names) put({{name, ""}});
        for (const auto& [name, bytes] : wanted) named.insert(name);
        EXPECT_EQ(given(entry), named);
    }
    void expectOfScript(const std::string& code, const Names& named, const Names& others) {
        expectGiven({{"index.html", "<script src=game.js></script>"}, {"game.js", code}}, named, others);
    }

    Scratch scratch;
    fs::path folder = scratch.path("game");
    Selection selection;
};

TEST_F(PlayersFiles, AFileIsNamedByItsWholePath) {
    expectOfScript(R"js(fetch("data/config.json?v=2"); load('/a%20b.txt', `./100%.txt`, "img\\\u00e9.png", e["key"]);
        fetch(language + "/words.json"); fetch("https://example.com/c.txt"); say("see notes.txt"))js",
                   {"data/config.json", "a b.txt", "100%.txt", "img/é.png", "assets/deep/any.bin"},
                   {"config.json", "backend/config.json", "backend/data/config.json", "backend/game.js", "key",
                    "words.json", "en/words.json", "c.txt", "notes.txt", "photo.png", "assets/.env", "assets/a.png~"});
}

TEST_F(PlayersFiles, TheLoadingCallsNameTheirFilesAndABitmapFontItsPages) {
    const Files fonts{{"fonts/a.fnt", "info size=8\npage id=0 file=\"a 0.png\"\r\npage id=1 file=a1.png\r\n"},
                      {"fonts/b.xml", "<font><pages><page id='0' file='b.png'/></pages></font>"}};
    const std::string calls = R"(display.loadFont("fonts/b.xml"); label.font = "8px fonts/a.fnt";
        display.loadText("credits.txt"); display.loadBytes("level.bin"); display.loadJson("data/a.json");
        display.preload({"hero.png", "words.csv"});)";
    const Names named{"fonts/a 0.png", "fonts/a1.png", "fonts/b.png", "credits.txt",
                      "level.bin",     "data/a.json",  "hero.png",    "words.csv"};
    Files page = fonts;
    page.insert({{"index.html", "<script src=game.js></script>"}, {"game.js", calls}});
    expectGiven(page, named, {"fonts/c.png", "notes.txt"});
    put({{"main.cpp", calls}});
    expectGiven(fonts, named, {}, Entry::CppGame);
}

TEST_F(PlayersFiles, ACommentNamesNothingAndHidesNothing) {
    expectOfScript(R"js(// "no1.txt" isn't
        /* 'no2.txt' */ f("//", "a.txt"); x = /["'/*]/.test(y) ? "b.txt" : z / 2 + f("c.txt") / 3;
        return /\/\/"/, `${f(`d.txt` /* "no3.txt" */)} // `, i++ / 2, "e.txt" // 1 / 2
        "f.txt")js",
                   {"a.txt", "b.txt", "c.txt", "d.txt", "e.txt", "f.txt"}, {"no1.txt", "no2.txt", "no3.txt"});
}

TEST_F(PlayersFiles, APathThatIsPutTogetherNamesWhatFitsIt) {
    expectOfScript(
        R"js(a("img/" + (n + 1) * 2 + ".png", `tile${t[i].n}.png`, name + ".wav", "levels/" + f(n) + ".json");
        const home = "data"; b(`${home}/one.txt`, base + "/text/two.png", "three.txt?" + now, "sfx/" + file, "art/");
        c(name + ".json", name + ".js", `${hp}/${most}`, "p" + n, "/api/" + route, "*.gif"))js",
        {"img/1.png", "tile7.png", "jump.wav", "levels/1.json", "data/one.txt", "text/two.png", "three.txt",
         "sfx/a.ogg", "art/a.png"},
        {"img/old/1.png", "img/a.psd", "other/tile7.png", "package.json", "server.js", "one.txt", "sfx/contract.txt",
         "private/passport.png", "passport.png", "api/pay.js", "a.gif"});
}

TEST_F(PlayersFiles, AnAddressThatMayBeAnotherHostsNamesNoData) {
    expectOfScript(R"js(f(API + "/backend/config.json", API + "/users/" + name + ".json", cdn + "/" + id + ".png"))js",
                   {}, {"backend/config.json", "users/alice.json", "private/passport.png", "Screenshot.png"});
}

TEST_F(PlayersFiles, AFolderIsJoinedWithTheNamesThatTheCodeLists) {
    expectOfScript(
        R"js(const all = ["one.json", "enemies/bat", "../key.txt"]; f("levels/" + all[i], "img/" + n + ".png"))js",
        {"levels/one.json", "img/enemies/bat.png"}, {"levels/two.json", "img/enemies/old.png", "key.txt"});
}

TEST_F(PlayersFiles, ANamedFileThatAToolMadeIsLeftOutWithAWarning) {
    expectOfScript(R"js(f("build/tower.png", "node_modules/kit/a.png", "build/none.png"))js", {},
                   {"build/tower.png", "node_modules/kit/a.png"});
    EXPECT_THAT(selection.warnings, ElementsAre(HasSubstr("build/tower.png"), HasSubstr("node_modules/kit/a.png")));
}

TEST_F(PlayersFiles, EachGameInAServedFolderKeepsItsOwnServerBack) {
    put({{".gitignore", "*.sql"}});
    expectGiven({{"game/index.html", "<script src=limner.js></script><a href=server/db.json><a href=build/o.json>"}},
                {"game/assets/words.sql", "admin/index.html"},
                {"game/server/db.json", "game/server/index.html", "game/build/o.json", "admin/assets/dump.sql"},
                Entry::Site);
}

TEST_F(PlayersFiles, AGameInASubfolderHasAnIdOfItsOwn) {
    put({{".limner-id", "k3y"}, {"index.html", ""}, {"snake/index.html", ""}, {"pong/index.html", ""}});
    EXPECT_EQ(idOfPage(folder, "index.html"), "k3y");
    EXPECT_EQ(idOfPage(folder, "levels/two.html"), "k3y");
    EXPECT_EQ(idOfPage(folder, "snake/index.html"), "k3y-" + digestOfPath("snake"));
    EXPECT_EQ(idOfPage(folder.parent_path(), "game/snake/levels/two.html"), idOfPage(folder, "snake/index.html"));
    EXPECT_NE(idOfPage(folder, "pong/index.html"), idOfPage(folder, "snake/index.html"));
}

TEST_F(PlayersFiles, WebpacksLoaderNamesItsChunksAndNoOtherScript) {
    expectGiven({{"index.html", "<script src=js/main.js></script>"},
                 {"js/main.js", R"(r.u=e=>e+".js",r.miniCssF=e=>e+".css",self.webpackChunk=[])"},
                 {"js/12.js", "self.webpackChunk.push([])"}},
                {"js/12.css"}, {"js/server.js", "server.js"});
}

TEST_F(PlayersFiles, APageLeadsToStylesScriptsAndOtherPages) {
    expectGiven(
        {{"index.html", R"html(<!-- <img src="no.png"> --><p title="notes.txt">notes.txt<a href="help.html">
                    <link rel=stylesheet href=css/a.css><img srcset="a.png 2x,b.png 3x" data-src="c.png">
                    <i style="background: url(d.png)" onclick="f('e.txt')"></i><template><img src=f.png></template>
                    <script type=importmap>{"imports": {"lib/": "./js/lib/"}}</script>
                    <script type=module>import "./js/main.js"</script>)html"},
         {"help.html", "<img src=g.png>"},
         {"css/a.css", R"css(/* url(no.png) */ @import "b.css"; a { background: URL( \e9 \ .png ) })css"},
         {"js/main.js", R"js(import { a } from "./config.js"; import("lib/a.js"); fetch("data.txt");
                    new URL("own.txt", import.meta.url); p.innerHTML = `<img src="icon${n}.png">`; s = "url(h.png)")js"}},
        {"a.png", "b.png", "c.png", "d.png", "e.txt", "f.png", "g.png", "h.png", "icon1.png", "css/b.css", "css/é .png",
         "js/config.js", "js/lib/a.js", "data.txt", "js/own.txt"},
        {"no.png", "css/no.png", "notes.txt", "b.css", "config.js", "js/data.txt", "own.txt", "admin/index.html"});
}

TEST_F(PlayersFiles, MapsSheetsAndListsLeadToTheirFiles) {
    expectGiven({{"index.html", R"(<script>load(name + ".json", "list.json")</script>)"},
                 {"assets/a.tmx", R"(<map tilewidth="1"><tileset source="../sets/a.tsx"/><object template="../a.tx"/>
                    <property type="file" value="../talk.txt"/><property value="../notes.txt"/></map>)"},
                 {"sets/a.tsx", R"(<tileset tilewidth="1"><image source="a #1.png"/></tileset>)"},
                 {"a.tx", R"(<template><tileset source="sets/b.json"/></template>)"},
                 {"sets/b.json", R"({"tilewidth": 1, "image": "b.png"})"},
                 {"hero.json", "\xEF\xBB\xBF{\"frames\": [], \"meta\": {\"image\": \"hero.png\"}}"},
                 {"list.json", R"({"main": "server.js", "load": ["img/a.png", "img/b.png"]})"}},
                {"talk.txt", "sets/a #1.png", "sets/b.png", "hero.png", "img/a.png", "img/b.png"},
                {"notes.txt", "b.png", "server.js", "package.json"});
}

TEST_F(PlayersFiles, ProjectsAndAtlasesLeadToTheirLevelsPagesAndImages) {
    expectGiven(
        {{"index.html",
          R"(<script>load("maps/w.ldtk#" + name, "g.tiled-project#maps/a.tmx", "a.json", "b.json")</script>)"},
         {"maps/w.ldtk",
          R"({"defs": {"tilesets": [{"relPath": "../t.png"}]}, "levels": [{"externalRelPath": "w/a.ldtkl"}]})"},
         {"maps/w/a.ldtkl", R"({"bgRelPath": "sky.png", "fieldInstances": [{"__type": "String", "__value": "notes.txt"},
                    {"__type": "Array<FilePath>", "__value": ["a, b.txt"]}]})"},
         {"g.tiled-project", R"({"propertyTypes": [{"members": [{"type": "file", "value": "cry.txt"}]}]})"},
         {"a.json", R"({"frames": [], "meta": {"image": "D:\\art\\a.png", "related_multi_packs": ["page.json"]}})"},
         {"page.json", R"({"frames": [], "meta": {}})"},
         {"b.json", R"({"textures": [{"image": "b0.png"}], "meta": {}})"}},
        {"t.png", "maps/sky.png", "maps/a, b.txt", "maps/a.tmx", "cry.txt", "a.png", "page.png", "b0.png"},
        {"maps/notes.txt", "maps/w/sky.png"});
}

TEST_F(PlayersFiles, CppSourcesNameFilesAndAreNotGiven) {
    put({{"src/main.cpp", R"cpp(#include "table.txt"
            // load("no.txt")
            int n = 1'000; char quote = '"'; load("a" ".txt"s, R"x(b.txt)x", std::format("img/{}.png", n), "main.cpp");
            const std::string sounds = "sfx"; load(sounds + "/c.txt", std::string("d/") + name + ".csv");
            snprintf(path, 20, "level%02d.txt", n);)cpp"},
         {"server/main.cpp", R"(load("rules.json"))"},
         {"tests/test.cpp", R"(load("fixture.txt"))"}});
    expectGiven({}, {"a.txt", "b.txt", "img/1.png", "sfx/c.txt", "d/1.csv", "level01.txt"},
                {"table.txt", "no.txt", "main.cpp", "rules.json", "fixture.txt", "src/a.txt"}, Entry::CppGame);
    EXPECT_TRUE(given(Entry::CppServer).contains("rules.json"));
}

TEST_F(PlayersFiles, WhatGitIgnoresIsGivenOnlyFromAssets) {
    put({{".gitignore", "\xEF\xBB\xBF*.txt\r\n!open.txt\r\n/private/\r\n!private/b.png\r\nassets\r\nlimner.js\r\n"},
         {"sub/.gitignore", "c.png"}});
    expectOfScript(R"(f("a.txt", "open.txt", "private/b.png", "sub/c.png", "sub/d.png", "server/e.png", "limner.js"))",
                   {"open.txt", "sub/d.png", "assets/a.txt"},
                   {"a.txt", "private/b.png", "sub/c.png", "server/e.png", "limner.js"});
    EXPECT_THAT(selection.warnings,
                ElementsAre(HasSubstr(R"("a.txt" is not given to players, though "game.js" names it: git ignores it)"),
                            HasSubstr("private/b.png"), HasSubstr("it is in server/"), HasSubstr("sub/c.png")));
    EXPECT_THAT(selection.leftOutText(), testing::StartsWith(R"(Left out: "a.txt", "private/b.png", "sub/c.png". If)"));
}

TEST_F(PlayersFiles, ARepositorysRulesCountUnlessTheyIgnoreTheWholeGame) {
    put({{".git/HEAD", "ref: refs/heads/main\n"}, {".git/objects/a", ""}, {".git/refs/a", ""}});
    put({{".gitignore", "*.txt\ndist/\nout/*\n"}, {".git/info/exclude", "*.csv"}});
    for (const std::string inner : {"source", "dist", "out"}) {
        put({{inner + "/index.html", "<a href=a.txt><a href=b.csv><a href=c.bin>"}, {inner + "/.gitignore", "*.bin"}});
        put({{inner + "/a.txt", ""}, {inner + "/b.csv", ""}, {inner + "/c.bin", ""}});
    }
    EXPECT_THAT(given(Entry::Site, "source"), ElementsAre("index.html"));
    EXPECT_THAT(given(Entry::Site, "dist"), ElementsAre("a.txt", "b.csv", "index.html"));
    EXPECT_THAT(given(Entry::Site, "out"), ElementsAre("a.txt", "b.csv", "index.html"));
    EXPECT_THAT(given(Entry::Site), ElementsAre("source/index.html"));
}

TEST_F(PlayersFiles, ALinkGivesOnlyWhatItsTargetCould) {
    put({{"index.html", ""}, {".gitignore", "ignored"}, {"ignored", ""}, {".env", ""}, {"art/a.png", ""}});
    put({{"assets/b.png", ""}, {"../outside", ""}});
    for (const std::string target : {"ignored", ".env", "art", "../outside"})
        fs::create_symlink("../" + target, folder / "assets" / ("to" + fs::path(target).filename().string()));
    EXPECT_THAT(given(), ElementsAre("assets/b.png", "assets/toart/a.png", "index.html"));
    EXPECT_THAT(selection.errors, ElementsAre(HasSubstr("\"assets/tooutside\" is a link")));
}

TEST_F(PlayersFiles, AServedFolderMayHoldSeveralGamesAndExports) {
    put({{".gitignore", "old/"}, {"out/.limner-export", ""}, {"host/.limner-export", ""}});
    expectGiven({{"snake/index.html", "<script src=../shared.js></script>"},
                 {"pong/index.html", "<script src=/shared.js></script>"},
                 {"shared.js", "load('hero.png')"},
                 {"tetris.html", "<script src=epic.js></script>"}},
                {"snake/hero.png", "pong/hero.png", "snake/assets/a.bin", "out/index.html", "out/game.zip", "epic.js"},
                {"hero.png", "admin.html", "old/index.html", "old/assets/a.png", "notes/assets/a.txt", "host/server",
                 "server/index.html"},
                Entry::Site);
}

TEST_F(PlayersFiles, CodeThatIsCutShortAnywhereIsStillRead) {
    const std::string code = R"js(f("a.txt"); `a${`b${{c: "\u12"}}`}\x` /[/]\// R"x( ')}] "<a b='url(\">@import" /*)js";
    put({{"index.html", "<script src=game.js></script><link href=a.css>"}, {"a.txt", ""}});
    for (std::size_t length = 10; length <= code.size(); ++length) {
        const std::string part = code.substr(0, length);
        put({{"game.js", part}, {"a.css", part}, {"main.cpp", part}});
        EXPECT_TRUE(given().contains("a.txt") && given(Entry::CppGame).contains("a.txt")) << part;
    }
}

TEST_F(PlayersFiles, TheIdIsReadAsEditorsSaveItAndGoesAheadOfEveryScript) {
    put({{".limner-id", "\xEF\xBB\xBFk3y\r\n"}});
    EXPECT_EQ(readProjectId(folder), "k3y");
    put({{".limner-id", "\"><script>"}});
    EXPECT_THAT(readProjectId(folder), IsEmpty());

    const std::string tag = R"(<meta name="limner-id" content="k3y">)";
    for (const auto& [before, after] : Files{{"<!doctype html><!-- <head> --><html><HEAD a='>'>", "<script></script>"},
                                             {"<!doctype html>é", "<script></script><head>"},
                                             {"no tags", ""}}) {
        const std::string tagged = std::string(before).append(tag).append(after);
        EXPECT_EQ(withProjectId(before + after, "k3y"), tagged);
        EXPECT_EQ(withProjectId(tagged, "other"), tagged);
    }
}

} // namespace
} // namespace limner
