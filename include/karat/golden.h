// All of the library: scenes, backends, comparing, judging, suites and traces.
#ifndef KARAT_GOLDEN_H
#define KARAT_GOLDEN_H

#include <karat/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "frames/backend.h"
#include "frames/render.h"
#include "frames/shader_file.h"
#include "frames/timing.h"
#include "golden/assertion.h"
#include "golden/compare.h"
#include "golden/comparison.h"
#include "golden/judge.h"
#include "golden/report.h"
#include "golden/suite.h"
#include "inspect/audit.h"
#include "inspect/trace.h"
#include "inspect/view.h"

#ifdef __cplusplus
}
#endif

#endif
