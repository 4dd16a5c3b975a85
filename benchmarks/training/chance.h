/* Seeded random numbers, and a shuffled deal. */
#pragma once
#include "engine.h"

static uint64_t random_state;

static inline double uniform(void) {
    uint64_t z = random_state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9, z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return ((z ^ z >> 31) >> 11) / 0x1p53;
}

static inline float normal(void) { return 2 * (uniform() + uniform() + uniform() - 1.5); }

static inline int any_of(Set set) {
    for (int skip = uniform() * count(set); skip; skip--) set &= set - 1;
    return __builtin_ctzll(set);
}

static inline Hand shuffled(Rules rules, int dealer) {
    rules = in_force(rules);
    int8_t cards[CARDS];
    int size = 0;
    EACH(card, pack_of(&rules)) {
        int other = uniform() * (size + 1);
        cards[size++] = cards[other], cards[other] = card;
    }
    return dealt(rules, dealer, cards);
}
