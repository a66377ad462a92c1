// The numbers from 1, in cells of 80 pixels from the bottom left. Each is as red as its Collatz
// sequence is long, at two levels a step, and 27 the reddest of the first rows. Multiples of 5 are
// discarded, and the rest are green, blue or neither by their remainder of 3.
#version 330
out vec4 color;

int steps_to_one(int number) {
    int steps = 0;
    for (; number != 1; steps++) {
        number = number % 2 == 0 ? number / 2 : 3 * number + 1;
    }
    return steps;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) / 80;
    int number = 1 + cell.x + 16 * cell.y;
    color = vec4(2.0 * float(steps_to_one(number)) / 255.0, 0.2, 0.2, 1.0);
    if (number % 5 == 0) {
        discard;
    }
    switch (number % 3) {
    case 1: color.g = 0.6; break;
    case 2: color.b = 0.6; break;
    }
}
