/* A network of three hidden layers over a few active features, and its training by Adam.
   euchre/players/network.py reads the same weights. WIDE and NARROW are given to the compiler. */
#pragma once
#include <math.h>
#include <string.h>
#ifdef __AVX512F__
#include <immintrin.h>
enum { LANES = 16 };
#else
enum { LANES = 8 }; /* a vector wider than the processor's is several times slower */
#endif
#include "features.h"

enum { FEATURES = 3200, OUTPUTS = HOLDERS + PLACES * SEATS };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), may_alias));

typedef struct {
    float first[FEATURES][WIDE];
    float second[WIDE + 1][NARROW], third[NARROW + 1][NARROW]; /* the last row is the bias */
    float last[OUTPUTS][NARROW];
} __attribute__((aligned(64))) Weights;

typedef struct {
    Weights average, now, slope, momentum, scale;
    int steps;
    bool touched[FEATURES]; /* since the last step */
    bool met[FEATURES];     /* ever */
} Network;

/* One layer's values, with a list of those above zero: most are not, and cost nothing. */
typedef struct {
    float value[WIDE + 1] __attribute__((aligned(64)));
    int active[WIDE + LANES], count;
} Layer;
typedef struct { Layer first, second, third; } Layers;

static inline void add(float *restrict to, const float *restrict row, float times, int width) {
#pragma GCC unroll 32
    for (int i = 0; i < width / LANES; i++) ((Lanes *)to)[i] += times * ((const Lanes *)row)[i];
}

static inline float dot(const float *a, const float *b) {
    Lanes products = {0};
#pragma GCC unroll 32
    for (int i = 0; i < NARROW / LANES; i++) products += ((const Lanes *)a)[i] * ((const Lanes *)b)[i];
#ifdef __AVX512F__
    return _mm512_reduce_add_ps(products);
#else
    float sum = 0;
    for (int i = 0; i < LANES; i++) sum += products[i];
    return sum;
#endif
}

static inline void rectify(Layer *layer, const Lanes *sums, int width) {
    int found = 0;
#ifdef __AVX512F__
    __m512i units = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
#pragma GCC unroll 32
    for (int i = 0; i < width / LANES; i++, units = _mm512_add_epi32(units, _mm512_set1_epi32(LANES))) {
        __mmask16 positive = _mm512_cmp_ps_mask(sums[i], _mm512_setzero_ps(), _CMP_GT_OQ);
        ((Lanes *)layer->value)[i] = _mm512_maskz_mov_ps(positive, sums[i]);
        _mm512_storeu_si512(layer->active + found, _mm512_maskz_compress_epi32(positive, units));
        found += count(positive);
    }
#else
    for (int i = 0; i < width; i++) {
        layer->value[i] = fmaxf(((const float *)sums)[i], 0);
        layer->active[found] = i, found += layer->value[i] > 0;
    }
#endif
    layer->value[width] = 1, layer->active[found] = width, layer->count = found + 1;
}

static inline void feed(const Layer *from, const float (*rows)[NARROW], Layer *to) {
    Lanes sums[NARROW / LANES] = {0};
    for (int n = 0; n < from->count; n++)
        add((float *)sums, rows[from->active[n]], from->value[from->active[n]], NARROW);
    rectify(to, sums, NARROW);
}

static void forward(const Weights *weights, const Features *features, Layers *layers) {
    Lanes sums[WIDE / LANES] = {0};
    for (int n = 0; n < features->count; n++) add((float *)sums, weights->first[features->active[n]], 1, WIDE);
    rectify(&layers->first, sums, WIDE);
    feed(&layers->first, weights->second, &layers->second);
    feed(&layers->second, weights->third, &layers->third);
}

static inline void feed_back(const Layer *from, const float (*rows)[NARROW], float (*slopes)[NARROW],
                             const float *errors, float *earlier) {
    Lanes error[NARROW / LANES];
    memcpy(error, errors, sizeof error);
    for (int n = 0; n < from->count; n++) {
        int unit = from->active[n];
        add(slopes[unit], (float *)error, from->value[unit], NARROW);
        if (n < from->count - 1) earlier[unit] = dot(rows[unit], (float *)error);
    }
}

/* Add to the slopes, given the error in each of the third layer's values. */
static void backward(Network *net, const Features *features, const Layers *layers, float *third) {
    Lanes second[NARROW / LANES] = {0}, first[WIDE / LANES] = {0};
    for (int i = 0; i < NARROW; i++) third[i] *= layers->third.value[i] > 0;
    feed_back(&layers->second, net->now.third, net->slope.third, third, (float *)second);
    feed_back(&layers->first, net->now.second, net->slope.second, (float *)second, (float *)first);
    for (int n = 0; n < features->count; n++) {
        add(net->slope.first[features->active[n]], (float *)first, 1, WIDE);
        net->touched[features->active[n]] = true;
    }
}

static inline void step_range(Network *net, int from, int size, float rate, float decay) {
    float *restrict now = (float *)&net->now + from, *restrict average = (float *)&net->average + from;
    float *restrict slope = (float *)&net->slope + from, *restrict scale = (float *)&net->scale + from;
    float *restrict momentum = (float *)&net->momentum + from;
    float settling = fmaxf(0.005f, 1.f / net->steps), recent = fminf(1, fmaxf(0.001f, 30.f / net->steps));
    for (int i = 0; i < size; i++) {
        momentum[i] += 0.1f * (slope[i] - momentum[i]);
        scale[i] += settling * (slope[i] * slope[i] - scale[i]);
        now[i] -= rate * (momentum[i] / sqrtf(scale[i] + 1e-4f) + decay * now[i]);
        average[i] += recent * (now[i] - average[i]);
        slope[i] = 0;
    }
}

/* One step of Adam with weight decay. The running average of the weights is what plays. */
static void step(Network *net, float rate, float decay) {
    net->steps++;
    for (int feature = 0; feature < FEATURES; feature++) {
        if (net->touched[feature]) step_range(net, feature * WIDE, WIDE, rate, decay);
        net->met[feature] |= net->touched[feature], net->touched[feature] = false;
    }
    step_range(net, FEATURES * WIDE, sizeof(Weights) / sizeof(float) - FEATURES * WIDE, rate, decay);
}
