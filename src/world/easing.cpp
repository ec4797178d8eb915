#include <limner/trig.hpp>
#include <limner/tween.hpp>

#include <cmath>

namespace limner {
namespace {

using trig::pi;

/// 2 to a power from -10 to 0. Libraries disagree on the last bits of std::exp2().
double powerOfTwo(double exponent) {
    const double small = exponent * 0.6931471805599453 / 64; // NOLINT(modernize-use-std-numbers): ln 2
    double result = 1 + small * (1 + small * (1 / 2.0 + small * (1 / 6.0 + small * (1 / 24.0 + small / 120))));
    for (int squarings = 0; squarings < 6; ++squarings) result *= result;
    return result;
}

// Each family's In. Its Out and its InOut are made from that.

double sine(double t) {
    return 1 - trig::cos(t * pi / 2);
}

double quad(double t) {
    return t * t;
}

double back(double t) {
    return t * t * (2.7 * t - 1.7);
}

double expo(double t) {
    const double start = powerOfTwo(-10);
    return (powerOfTwo(10 * t - 10) - start) / (1 - start);
}

double elastic(double t) {
    constexpr double swings = 10 / 3.0;
    return expo(t) * trig::cos((1 - t) * swings * 2 * pi);
}

/// Parabolas under one gravity, each half as long as the next. The last is cut off at its top.
double bounce(double t) {
    double along = t * 2.75;
    for (double length = 0.25;; length *= 2) {
        if (along < length || length == 2) return along * (length - along);
        along -= length;
    }
}

double out(double (*in)(double), double t) {
    return 1 - in(1 - t);
}

double inOut(double (*in)(double), double t) {
    return t < 0.5 ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}

} // namespace

double ease(Ease curve, double progress) {
    const auto cube = [](double t) { return t * t * t; };
    const double left = 1 - progress;
    switch (curve) {
    case Ease::Linear: return progress;
    case Ease::In: return cube(progress);
    case Ease::Out: return 1 - cube(left);
    case Ease::InOut: return progress < 0.5 ? 4 * cube(progress) : 1 - 4 * cube(left);
    case Ease::OutBack: return 1 - cube(left) + 1.7 * left * left * progress; // a tenth too far at its peak
    case Ease::InBack: return back(progress);
    case Ease::InOutBack: return inOut(back, progress);
    case Ease::InSine: return sine(progress);
    case Ease::OutSine: return out(sine, progress);
    case Ease::InOutSine: return inOut(sine, progress);
    case Ease::InQuad: return quad(progress);
    case Ease::OutQuad: return out(quad, progress);
    case Ease::InOutQuad: return inOut(quad, progress);
    case Ease::InExpo: return expo(progress);
    case Ease::OutExpo: return out(expo, progress);
    case Ease::InOutExpo: return inOut(expo, progress);
    case Ease::InElastic: return elastic(progress);
    case Ease::OutElastic: return out(elastic, progress);
    case Ease::InOutElastic: return inOut(elastic, progress);
    case Ease::InBounce: return bounce(progress);
    case Ease::OutBounce: return out(bounce, progress);
    case Ease::InOutBounce: return inOut(bounce, progress);
    }
    return progress;
}

} // namespace limner
