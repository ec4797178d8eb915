// Times the parts of a whole game inside one program, beside what they replace or at two sizes.

#include "parts.hpp"

int main(int argc, char** argv) {
    return runParts(argc, argv,
                    {{"blend", benchBlend},
                     {"instances", benchInstances},
                     {"maps", benchMaps},
                     {"static", benchStatic},
                     {"effects", benchEffects},
                     {"hits", benchHits},
                     {"queries", benchQueries},
                     {"growth", benchGrowth},
                     {"particles", benchParticles},
                     {"spawning", benchSpawning},
                     {"tenfold", benchTenfold},
                     {"gpu", benchGpu}});
}
