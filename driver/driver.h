// What driver/ shares with the command. The rest of it is the library that libglvnd loads.
#ifndef KT_DRIVER_DRIVER_H
#define KT_DRIVER_DRIVER_H

#include "launch/launch.h"

#endif
