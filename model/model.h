// What model/ offers to the folders below it.
#ifndef KT_MODEL_H
#define KT_MODEL_H

#include "base/base.h"
#include "tangents.h"

#include <karat/model.h>

// Sets libxml2 up, which two threads may not do at once.
void kt_xml_start(void);

#endif
