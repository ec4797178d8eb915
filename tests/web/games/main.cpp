// The scenes that the browser's tests play. The address chooses one: ?scene=seams.
#include "scenes.hpp"

#include <map>

int main(int argc, char** argv) {
    using namespace probe;
    const std::map<std::string, int (*)(Display&)> scenes{{"input", input},
                                                          {"follow", follow},
                                                          {"longScene", longScene},
                                                          {"music", music},
                                                          {"visits", visits},
                                                          {"seams", seams},
                                                          {"jitter", jitter},
                                                          {"blending", blending},
                                                          {"turned", turned},
                                                          {"flips", flips},
                                                          {"everything", everything},
                                                          {"text", text},
                                                          {"missing", missing},
                                                          {"locals", locals},
                                                          {"throws", throws},
                                                          {"throwsWhenLoaded", throwsWhenLoaded},
                                                          {"hoards", hoards},
                                                          {"hashed", hashed},
                                                          {"data", data}};
    Display display({.width = 320, .height = 200}, argc, argv);
    display.backgroundColor("black");
    return scenes.at(display.option("--scene", "input", "what to play"))(display);
}
