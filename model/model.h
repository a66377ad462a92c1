// What model/ offers to the folders below it.
#ifndef KT_MODEL_H
#define KT_MODEL_H

#include "base/base.h"
#include "tangents.h"

#include <karat/model.h>

#endif
