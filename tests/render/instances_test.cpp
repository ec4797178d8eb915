#include "cpu/cpu_renderer.hpp"
#include "files.hpp"
#include "gl/gl_renderer.hpp"
#include "painter.hpp"
#include "support/pictures.hpp"
#include "window.hpp"
#include "worker_pool.hpp"
#include "world_state.hpp"

#include <deque>

namespace limner {
namespace {

constexpr int crowdWidth = 320, crowdHeight = 200;
constexpr std::size_t manyThings = 5000;

Image patterned(int side, int seed) {
    return imageOf(side, side, [=](int x, int y) {
        return Color(seed * 70 % 256, x * 255 / side, y * 255 / side, x + y < 2 ? 0 : 255 - seed * 9);
    });
}

/// A crowd of sprites, which is painted as instances for gl and as quads for cpu, as a Display would.
struct Instances : testing::Test {
    Instances() {
        world.internals().workers = &workers;
        world.internals().observer = &instanced.instances();
    }

    /// Places and speeds are in eighths, so that no edge lies where floats and doubles could round it differently.
    double eighths(double low, double high) { return std::floor(world.random.range(low, high) * 8) / 8; }

    void addCrowd(const std::function<void(Component&)>& vary = {}, Rect area = {-20, -20, 360, 240}) {
        for (std::size_t i = 0; i < manyThings; ++i) {
            Component& c = all.emplace_back(6, 6, images[i % images.size()], area.x + eighths(0, area.width),
                                            area.y + eighths(0, area.height));
            c.speedX = eighths(-2, 2);
            c.speedY = eighths(-2, 2);
            if (vary) vary(c);
            world.add(c);
        }
    }

    const DrawList& paint() {
        View own = view;
        own.takesInstances = true;
        return instanced.paint(world, own);
    }

    /// Plays until the images are in the atlas, and ticks fill the instances.
    void settle() {
        for (int frame = 0; frame < 4; ++frame) {
            world.step();
            paint();
        }
    }

    /// How many pixels of the next frame differ between the renderers. It notes how many instances that had.
    int pixelsApart() {
        const DrawList& list = paint();
        instanceCount = 0;
        for (const InstanceDraw& draw : list.instanceDraws) instanceCount += draw.range.end - draw.range.first;
        const Bitmap onGl = gl.capture(list);
        Bitmap onCpu(view.width, view.height);
        CpuRenderer(1).render(plain.paint(world, view), {onCpu.pixels.data(), onCpu.width});
        int apart = 0;
        for (std::size_t i = 0; i < onCpu.pixels.size(); ++i)
            apart += distance(colorWithBytes(onCpu.pixels[i]), colorWithBytes(onGl.pixels[i])) > 6 ? 1 : 0;
        return apart;
    }

    void expectAgreement(std::size_t leastInstances = manyThings / 2, int mostApart = 0) {
        settle();
        world.step();
        EXPECT_LE(pixelsApart(), mostApart);
        EXPECT_GE(instanceCount, leastInstances);
    }

    std::array<Image, 3> images{patterned(6, 1), patterned(6, 2), patterned(6, 3)};
    WorkerPool workers{3};
    World world{{.width = crowdWidth, .height = crowdHeight, .seed = 1}};
    std::deque<Component> all;
    View view{.width = crowdWidth, .height = crowdHeight, .progress = 0.25};
    std::unique_ptr<Media> media = openMedia();
    Painter instanced{*media};
    Painter plain{*media};
    Window window{{.title = "Limner", .gl = true, .offscreen = true}};
    GlRenderer gl{GlFunctions(Window::glFunction)};
    std::size_t instanceCount = 0;
};

TEST_F(Instances, UprightSpritesLandOnTheSamePixelsAsQuads) {
    addCrowd([&](Component& c) {
        c.flipX = world.random.chance(0.3);
        c.flipY = world.random.chance(0.3);
        c.hidden = world.random.chance(0.1);
        c.alpha = world.random.chance(0.5) ? 1 : static_cast<float>(world.random.next());
        c.blend = world.random.chance(0.1) ? Blend::Add : Blend::Normal;
        if (world.random.chance(0.2)) c.setColor("tomato");
    });
    expectAgreement();
    EXPECT_EQ(paint().instanceDraws.front().detail, Detail::Crisp);
}

TEST_F(Instances, SoDoStretchedAndShrunkOnesFilteredOrNot) {
    images[0] = patterned(40, 4);
    addCrowd([&](Component& c) {
        c.width = eighths(2, 12);
        c.scale = static_cast<float>(eighths(0.5, 1.5));
    });
    expectAgreement();
    view.pixelArt = true;
    expectAgreement();
}

TEST_F(Instances, SoDoTurningSpritesBoxesAndCircles) {
    addCrowd([&](Component& c) {
        c.angle = world.random.chance(0.01) ? trig::pi / 2 : world.random.range(-100, 100);
        c.changeAngle = world.random.chance(0.9);
        c.height = eighths(0, 9) + 1.0 / 16; // never at a tie between two shrunk sizes
        c.color = Color::hsl(world.random.range(0, 360), 0.8, 0.6);
        c.type = static_cast<Type>(world.random.integer(0, 2));
    });
    settle();
    world.step([&](double) {
        for (std::size_t i = 0; i < all.size(); i += 2) all[i].angle += 0.4;
    });
    EXPECT_EQ(pixelsApart(), 0);
    EXPECT_GT(instanceCount, manyThings / 4);
}

TEST_F(Instances, TheShaderAppliesAZoomedOrTurnedCameraFarFromTheOrigin) {
    addCrowd({}, {1e7, -1e7, 200, 120});
    for (Component& c : all) c.stopMove();
    world.camera.x = 1e7;
    world.camera.y = -1e7;
    view.scale = 2;
    expectAgreement();
    world.camera.shakeRotation(0.3);
    EXPECT_EQ((world.step(), pixelsApart()), 0);
    EXPECT_NE(paint().instanceDraws.at(0).xAxis.y, 0);
}

TEST_F(Instances, OtherComponentsAndHandDrawingKeepTheirPlacesBetweenThem) {
    addCrowd([&](Component& c) { c.layer = all.size() < 2000 ? 1 : 0; });
    all[100].setText("Between", {40, "Arial"});
    all[600].stayFixed = true;
    all[1200].setOutline("white", 2);
    all[2500].blend = Blend::Multiply;
    all[3000].onDraw([](Component&, Canvas& canvas) { canvas.fillRect(50, 50, 100, 60, "gold"); });
    all[3500].image = images[0].nineSlice(2, 2, 2, 2);
    all[3500].width = 90;
    all[4000].width = 2000;
    world.layerEffects(1).brightness = 0.5;
    settle();
    world.step([&](double) {
        world.canvas.layer = 1;
        world.canvas.fillRect(200, 20, 80, 150, "teal");
    });
    EXPECT_EQ(pixelsApart(), 0);
    EXPECT_GT(instanceCount, manyThings / 2);
}

TEST_F(Instances, MixedLayersAndALayerSortedByYAreGatheredInOrder) {
    addCrowd([&](Component& c) { c.layer = static_cast<std::int16_t>(world.random.integer(-1, 1)); });
    world.sortByY(1);
    expectAgreement();
    EXPECT_EQ(paint().instanceDraws.size(), 3);
}

TEST_F(Instances, TheFirstFrameThatGathersThemShowsThem) {
    addCrowd([&](Component& c) {
        c.setColor("tomato");
        c.layer = static_cast<std::int16_t>(all.size() % 2);
    });
    world.step();
    EXPECT_EQ(pixelsApart(), 0);
    EXPECT_GT(instanceCount, manyThings / 2);
}

TEST_F(Instances, ASceneThatIsTooMixedIsPaintedAsQuadsUntilItIsNot) {
    addCrowd([&](Component& c) { c.layer = static_cast<std::int16_t>(all.size() % 2); });
    for (int i = 0; i < 4; ++i) settle();
    EXPECT_EQ(pixelsApart(), 0);
    EXPECT_EQ(instanceCount, 0);
    for (Component& c : all) c.stopMove(), c.layer = 0;
    for (int i = 0; i < 60; ++i) settle();
    expectAgreement();
}

TEST_F(Instances, EachCameraShowsItsOwnView) {
    addCrowd();
    Camera& minimap = world.addCamera(Rect{200, 100, 100, 80});
    minimap.background = Color("navy");
    minimap.setZoom(0.25);
    expectAgreement(manyThings);
}

TEST_F(Instances, OnlyWhatIsNearTheViewIsUploaded) {
    for (int i = 0; i < 4; ++i) addCrowd({}, {-800, -500, 1920, 1200});
    expectAgreement(300);
    std::size_t uploaded = 0;
    for (const InstanceBuffer& buffer : paint().instanceBuffers)
        for (const auto [first, end] : buffer.used) uploaded += end - first;
    EXPECT_LT(uploaded, all.size() / 10);
    world.step([&](double) { world.camera.x = 600; });
    EXPECT_EQ(pixelsApart(), 0);
}

TEST_F(Instances, FramesBetweenTicksUploadNothing) {
    addCrowd();
    settle();
    const auto revision = [&] {
        const DrawList& list = paint();
        return list.instanceBuffers[list.instanceDraws.at(0).buffer].revision;
    };
    const std::uint64_t first = revision();
    view.progress = 0.75;
    EXPECT_EQ(revision(), first);
    EXPECT_EQ(pixelsApart(), 0);
}

TEST_F(Instances, AFrameShowsWhatWasWrittenAfterTheCrowdHadMoved) {
    struct Mourner : Component {
        std::function<void()> onEnd;
        ~Mourner() override { onEnd(); }
    };
    addCrowd();
    Component floor(100, 10, "red", 0, 100), other(4, 4, "red", 10, 50);
    floor.solid = Solid::Block;
    Sprite sprite(images[0], 3, 3, 2, 1);
    sprite.stop();
    for (Component* each : {&floor, &other}) world.add(*each);
    world.add(sprite);
    Component& victim = all[3000];
    const auto write = [&](auto&&...) { victim.width = victim.height = victim.width + 16; };

    const std::vector<std::pair<const char*, std::function<void()>>> writers{
        {"a tween", [&] { world.tween(victim, &Component::width, 1, victim.width + 16); }},
        {"onDone", [&] { world.tween(other, &Component::alpha, 1, 0, {.onDone = write}); }},
        {"onMove", [&] { other.onMove(write); }},
        {"onDraw", [&] { other.onDraw(write); }},
        {"onComplete", [&] { sprite.frameCount = 1, sprite.frameSpeed = 1e-9, sprite.playOnce(write); }},
        {"hitSolid", [&] { other.collide = Collide::Slide, other.speedY = 60, other.onHitSolid(write); }},
        {"a destructor", [&] { world.spawn<Mourner>().onEnd = write, world.spawned<Mourner>().clear(); }},
        {"the destructor of its data",
         [&] {
             Component& owner = world.spawn(1, 1);
             owner.data<std::shared_ptr<void>>() = std::shared_ptr<void>(nullptr, write);
             owner.destroy();
         }},
    };
    for (const auto& [name, arrange] : writers) {
        settle();
        victim.x = victim.y = 20;
        const double before = victim.width;
        for (int tick = 0; tick < 2 && victim.width == before; ++tick) {
            world.step([&, &arrange = arrange](double) { tick == 0 ? arrange() : void(); });
            EXPECT_EQ(pixelsApart(), 0) << name;
        }
        EXPECT_GT(victim.width, before) << name;
        other.onMove({});
        other.onDraw({});
        other.collide = Collide::No;
        other.stopMove();
    }
}

TEST_F(Instances, AnyValueIsSafe) {
    addCrowd();
    std::size_t next = 0;
    for (const double value : {notANumber, infinity, -infinity, 1e300, -1.0, 0.0, 1e-30}) {
        for (const auto field :
             {&Component::x, &Component::width, &Component::height, &Component::angle, &Component::speedY})
            all[next += 7].*field = value;
        if (std::abs(value) == 1e300) continue;
        all[next += 7].scale = static_cast<float>(value);
        all[next += 7].alpha = static_cast<float>(value);
    }
    all[1].image = {};
    const Reports reports;
    expectAgreement();
}

TEST_F(Instances, ParticlesLookAsTheyDoAsQuads) {
    ParticleSystem system(world);
    const ParticleOptions lasting{.life = 40, .friction = 1, .alphaFade = 1.0 / 64};
    for (std::size_t i = 0; i < manyThings; ++i) {
        ParticleOptions options = lasting;
        options.speedX = eighths(-2, 2);
        options.life = i % 5 == 0 ? 2 : 40;
        options.type = i % 3 == 0 ? Type::Circle : Type::Rect;
        if (i % 4 == 0) options.image = images[i % 3];
        if (i % 7 == 0) options.rotationSpeed = 0.1;
        if (i % 11 == 0) options.scaleFade = 1.0 / 32;
        if (i == 1001) options.blend = Blend::Screen;
        system.emit(eighths(0, crowdWidth), eighths(0, crowdHeight), options);
    }
    expectAgreement();
}

TEST(InstancesOnADisplay, AWriteBetweenFramesShowsWithoutATick) {
    Offscreen display(Renderer::Gl);
    std::vector<Component> all(manyThings);
    for (Component& c : all) {
        c = Component(10, 10, "red");
        display.add(c);
    }
    for (int frame = 0; frame < 5; ++frame) display.next();
    const std::uint64_t ticks = display.frameNo();
    all.back().color = "lime";
    display.frame(0);
    EXPECT_EQ(display.picture().at(5, 5), Color("lime"));
    all.back().color = "blue";
    display.step();
    all.back().color = "white";
    EXPECT_EQ(display.picture().at(5, 5), Color("white"));
    EXPECT_EQ(display.frameNo(), ticks + 1);
}

} // namespace
} // namespace limner
