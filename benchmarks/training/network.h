/* A network of three hidden layers over a few active features, and its training by Adam.
 * euchre/players/network.py reads the same weights, in the order of `Weights`. */
#include <math.h>
#include <string.h>

enum { FEATURES = 1056, WIDE = 256, NARROW = 128, MOVES = 24, OUTPUTS = 7, MOST_ACTIVE = 56 };

typedef float Lanes __attribute__((vector_size(64), may_alias));
enum { LANES = sizeof(Lanes) / sizeof(float) };

typedef struct {
    float first[FEATURES][WIDE];
    float second[WIDE + 1][NARROW], third[NARROW + 1][NARROW]; /* the last row is the bias */
    float last[MOVES][OUTPUTS][NARROW]; /* a move's net points, then the chance of each result */
} __attribute__((aligned(64))) Weights;
enum { WEIGHTS = sizeof(Weights) / sizeof(float) };

typedef struct { Weights now, average, slope, momentum, scale; int steps; } Network;
typedef struct { short count, active[MOST_ACTIVE]; } Features;

/* One layer's values, with a list of those above zero: most are not, and cost nothing. */
typedef struct {
    float value[WIDE + 1] __attribute__((aligned(64)));
    short active[WIDE + 1];
    int count;
} Layer;
typedef struct { Layer first, second, third; } Layers;

static inline void add(float *restrict to, const float *restrict row, float times, int width) {
    for (int i = 0; i < width / LANES; i++) ((Lanes *)to)[i] += times * ((const Lanes *)row)[i];
}

static inline float dot(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < NARROW; i++) sum += a[i] * b[i];
    return sum;
}

static inline void rectify(Layer *layer, const Lanes *sums, int width) {
    const float *sum = (const float *)sums;
    int count = 0;
    for (int i = 0; i < width; i++) layer->value[i] = fmaxf(sum[i], 0);
    for (int base = 0; base < width; base += 32) {
        unsigned positive = 0;
        for (int i = 0; i < 32; i++) positive |= (unsigned)(layer->value[base + i] > 0) << i;
        for (; positive; positive &= positive - 1)
            layer->active[count++] = base + __builtin_ctz(positive);
    }
    layer->value[width] = 1, layer->active[count] = width, layer->count = count + 1;
}

static inline void feed(const Layer *from, const float (*rows)[NARROW], Layer *to) {
    Lanes sums[NARROW / LANES] = {0};
    for (int n = 0; n < from->count; n++)
        add((float *)sums, rows[from->active[n]], from->value[from->active[n]], NARROW);
    rectify(to, sums, NARROW);
}

static void forward(const Weights *weights, const Features *features, Layers *layers) {
    Lanes sums[WIDE / LANES] = {0};
    for (int n = 0; n < features->count; n++)
        add((float *)sums, weights->first[features->active[n]], 1, WIDE);
    rectify(&layers->first, sums, WIDE);
    feed(&layers->first, weights->second, &layers->second);
    feed(&layers->second, weights->third, &layers->third);
}

static inline void feed_back(const Layer *from, const float (*rows)[NARROW],
                             float (*slopes)[NARROW], const float *error, float *earlier) {
    for (int n = 0; n < from->count; n++) {
        int unit = from->active[n];
        add(slopes[unit], error, from->value[unit], NARROW);
        if (n < from->count - 1) earlier[unit] = dot(rows[unit], error);
    }
}

/* Add to the slopes, given the error in each of the third layer's values. */
static void backward(Network *net, const Features *features, const Layers *layers, float *third) {
    Lanes second[NARROW / LANES] = {0}, first[WIDE / LANES] = {0};
    for (int i = 0; i < NARROW; i++) third[i] *= layers->third.value[i] > 0;
    feed_back(&layers->second, net->now.third, net->slope.third, third, (float *)second);
    feed_back(&layers->first, net->now.second, net->slope.second, (float *)second, (float *)first);
    for (int n = 0; n < features->count; n++)
        add(net->slope.first[features->active[n]], (float *)first, 1, WIDE);
}

/* One step of Adam with weight decay. The running average of the weights is what is kept. */
static void step(Network *net, float rate) {
    float *now = (float *)&net->now, *average = (float *)&net->average;
    float *slope = (float *)&net->slope, *momentum = (float *)&net->momentum;
    float *scale = (float *)&net->scale;
    float early = 1 / (1 - powf(0.995f, ++net->steps)), recent = fmaxf(0.002f, 1.f / net->steps);
    for (int i = 0; i < WEIGHTS; i++) {
        momentum[i] += 0.1f * (slope[i] - momentum[i]);
        scale[i] += 0.005f * (slope[i] * slope[i] - scale[i]);
        now[i] -= rate * (momentum[i] / sqrtf(scale[i] * early + 1e-6f) + 0.02f * now[i]);
        average[i] += recent * (now[i] - average[i]);
        slope[i] = 0;
    }
}
