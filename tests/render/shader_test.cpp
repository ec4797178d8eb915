#include "files.hpp"
#include "gl/gl_shaders.hpp"
#include "painter.hpp"
#include "support/pictures.hpp"

namespace limner {
namespace {

struct Shaded : testing::Test {
    Reports reports;
    Offscreen display{Renderer::Gl};
    Shader swapping{"vec4 effect(vec2 uv) { return picture(uv).bgra; }", "swap"};
};

TEST_F(Shaded, ItChangesOneComponentALayerOrACamera) {
    Component& first = display.spawn(10, 10, plainImage(4, 4, "red"));
    display.spawn(10, 20, "red", 20, 0);
    display.spawn(10, 40, "red", 40, 0).layer = 1;
    first.setShader(swapping);
    EXPECT_EQ(countOf(display.next(), "blue"), 100);
    display.layerEffects(1).shader = swapping;
    EXPECT_EQ(countOf(display.next(), "blue"), 500);
    display.camera.effects.shader = swapping;
    EXPECT_EQ(countOf(display.next(), "blue"), 200);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Shaded, UvRunsFromTheTopLeftOfASpriteOfTextAndOfTheScreen) {
    const Shader corner("vec4 effect(vec2 uv) { return picture(uv).a * vec4(step(uv, vec2(0.5)), 1.0, 1.0); }",
                        "corner");
    Component& sprite = display.spawn(20, 20, plainImage(9, 9, "red").region(2, 2, 4, 4), 10, 10);
    sprite.setShader(corner);
    const Picture picture = display.next();
    EXPECT_EQ(countOf(picture, "white"), 100);
    EXPECT_EQ(picture.at(10, 10), Color("white"));

    sprite.y = 50;
    sprite.setText("HH", "bold 40px Arial"); // one picture, so its second letter is all on the right
    const Picture words = display.next();
    for (int x = inked(words).x + inked(words).width / 2 + 2; x < 100; ++x) EXPECT_EQ(words.at(x, 30).r, 0);

    sprite.destroy();
    display.effects.shader = corner;
    EXPECT_EQ(display.next().at(49, 49), Color("white"));
}

TEST_F(Shaded, ItTakesUniformsOfEachKindWhateverTheirNames) {
    Shader shader(R"(
        uniform float time, tint;
        uniform int count;
        uniform vec2 page;
        uniform vec3 result;
        uniform float steps[3];
        uniform mat2 turn;
        uniform sampler2D noise;
        vec4 effect(vec2 uv) {
            if (uv.x < 0.2) return vec4(tint, float(count) / 5.0, page.y, 1.0);
            if (uv.x < 0.4) return vec4(result, 1.0);
            if (uv.x < 0.6) return vec4(steps[2], turn[1][0], time, 1.0);
            if (uv.x < 0.8) return vec4(pictureSize() / 255.0, 0.0, 1.0);
            return texture(noise, vec2(1.75, 0.5));
        })",
                  "all");
    shader.set("tint", 0.2);
    shader.set("count", 2);
    shader.set("page", Point{0, 0.6});
    shader.set("result", Color("orange"));
    shader.set("steps", std::array{0.0, 0.0, 1.0});
    shader.set("turn", std::array{0.0, 0.0, 0.2, 0.0});
    shader.setTexture("noise", imageOf(3, 1, [](int x, int) { return x == 2 ? "teal" : "red"; }).region(1, 0, 2, 1));
    display.spawn(100, 100, plainImage(70, 60, "white")).setShader(shader);
    steps(display, 29);
    const Picture picture = display.next();
    EXPECT_THAT(picture.at(10, 50), IsNear(Color(51, 102, 153)));
    EXPECT_THAT(picture.at(30, 50), IsNear("orange"));
    EXPECT_THAT(picture.at(50, 50), IsNear(Color(255, 51, 128)));
    EXPECT_THAT(picture.at(70, 50), IsNear(Color(70, 60, 0)));
    EXPECT_THAT(picture.at(90, 50), IsNear("teal"));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Shaded, ClonesHaveUniformsOfTheirOwn) {
    Shader red("uniform vec4 ink; vec4 effect(vec2 uv) { return ink; }", "ink");
    Shader unset = red.clone();
    red.set("ink", Color("red"));
    Shader blue = red.clone();
    blue.set("ink", Color("blue"));
    for (int x = 0; const Shader& each : {red, blue, unset})
        display.spawn(10, 10, "white", 10 * x++, 0).setShader(each);
    const Picture picture = display.next();
    EXPECT_EQ(countOf(picture, "red"), 100);
    EXPECT_EQ(countOf(picture, "blue"), 100);
    EXPECT_EQ(inked(picture).width, 20);
}

TEST_F(Shaded, MistakesAreNamedAndTheComponentIsDrawnPlain) {
    Component& box = display.spawn(10, 10, "red");
    const auto draw = [&](const Shader& shader) {
        box.setShader(shader);
        return countOf(display.next(), "red");
    };
    EXPECT_EQ(draw({"\xef\xbb\xbf// café\r\nvec4 effect(vec2 uv) {\r\n    return missing;\r\n}", "art/a.glsl"}), 100);
    EXPECT_EQ(draw({"vec4 other(vec2 uv) { return vec4(1.0); }", "b.glsl"}), 100);
    Shader valid("uniform vec2 shift; vec4 effect(vec2 uv) { return picture(uv + shift); }", "c.glsl");
    valid.set("shfit", 1);
    valid.set("shift", 1);
    EXPECT_EQ(draw(valid), 100);
    EXPECT_EQ(draw(display.loadShader("nowhere.glsl")), 100);
    EXPECT_THAT(reports.all,
                ElementsAre(testing::AllOf(HasSubstr("art/a.glsl:3: "), HasSubstr("missing")),
                            HasSubstr("b.glsl must define vec4 effect"), HasSubstr("no uniform named \"shfit\""),
                            HasSubstr("given 1 numbers; expected 2"), HasSubstr("cannot load the shader")));
}

TEST(CompileErrors, EachDriversLogGivesTheFileAndTheLine) {
    EXPECT_EQ(describeCompileErrors("0:12(5): error: no x\nerror: linking failed", "a"), "a:12: error: no x");
    EXPECT_EQ(describeCompileErrors("ERROR: 0:3: 'x' : unknown\nERROR: 0:4: y\n", "a"), "a:3: 'x' : unknown; a:4: y");
    EXPECT_EQ(describeCompileErrors("0(7) : error C1008: no x", "a"), "a:7: error C1008: no x");
    EXPECT_EQ(describeCompileErrors("out of registers\n", "a"), "a: out of registers");
}

TEST(ShaderUniforms, APartOfANameIsReported) {
    const Reports reports;
    Shader shader("uniform float progress;", "fade.glsl");
    for (const char* name : {"progress", "progres", "gress"}) shader.set(name, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"progres\""), HasSubstr("\"gress\"")));
}

TEST(ShaderFallback, ManyComponentsShareAFewTargetsAndHugeOnesMeetALimit) {
    const Reports reports;
    World world({.width = 640, .height = 480, .seed = 1});
    Shader shader("", "glow");
    shader.fallback().bloom = 1;
    for (int i = 0; i < 250; ++i)
        world.spawn(8, 8, "white", world.random.range(0, 630), world.random.range(0, 470)).setShader(shader);
    const auto media = openMedia();
    Painter painter(*media);
    const auto framesOfTargets = [&] {
        world.step();
        double texels = 0;
        for (const auto [width, height] : painter.paint(world, {640, 480}).targets) texels += width * height;
        return texels / (640 * 480);
    };
    EXPECT_LT(framesOfTargets(), 1);
    EXPECT_THAT(reports.all, ElementsAre());

    shader.fallback() = {.brightness = 2};
    for (Component& each : world.spawned<Component>()) each.width = each.height = 1000;
    EXPECT_LT(framesOfTargets(), 35);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("32 times the window's area")));
}

TEST(ShaderFallback, CpuAppliesItAndOtherwiseDrawsPlain) {
    Offscreen display(Renderer::Cpu);
    Shader shader("vec4 effect(vec2 uv) { return vec4(1.0); }", "white");
    display.spawn(10, 10, "yellow", 40, 40).setShader(shader);
    display.spawn(10, 10, "yellow");
    EXPECT_EQ(countOf(display.next(), "yellow"), 200);
    shader.fallback().tint = "red";
    EXPECT_EQ(countOf(display.next(), "red"), 100);
    shader.fallback().blur = 2;
    EXPECT_GT(display.next().at(51, 45).r, 0); // beyond the component's own box
    shader.fallback().blur = 0;
    display.camera.effects.shader = shader;
    EXPECT_EQ(countOf(display.next(), "red"), 200);
}

} // namespace
} // namespace limner
