// A library that `karat run --clock` preloads, so that a program's clocks count its frames.
#ifndef KT_DRIVER_CLOCK_H
#define KT_DRIVER_CLOCK_H

#define KT_CLOCK_LIBRARY "libkarat-clock.so"
// Frames a second, as a whole number of thousandths.
#define KT_CLOCK_VARIABLE "KARAT_CLOCK"

// The driver looks this up by its name, and calls it as each frame ends.
void kt_clock_tick(void);

#endif
