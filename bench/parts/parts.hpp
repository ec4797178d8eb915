#pragma once

#include "results.hpp"

void benchBlend(Part& part);
void benchInstances(Part& part);
void benchMaps(Part& part);
void benchStatic(Part& part);
void benchEffects(Part& part);
void benchHits(Part& part);
void benchQueries(Part& part);
void benchGrowth(Part& part);
void benchParticles(Part& part);
void benchSpawning(Part& part);
void benchTenfold(Part& part);
void benchGpu(Part& part);
