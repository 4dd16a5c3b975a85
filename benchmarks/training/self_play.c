/* Two networks, one for bids and one for cards, learn what each move scores by playing each other.
 *
 * At each decision of a hand the other moves are tried too, on the same deal, and the networks
 * finish each. A network sees only its seat's view, so it learns the mean over the deals that fit.
 */
#include "network.h"
#include "table.h"

enum { MEMORY = 1 << 20, BATCH = 1024, MOST_TRIED = 9 };
static const int RESULTS[OUTPUTS - 1] = {-4, -2, -1, 1, 2, 4};
static const float COMPANY = 0.08f; /* as in euchre/players/bidding.py */
static const float REUSE = 3;       /* times that a decision is learnt from */
static const float LEVEL = 0.1f;    /* the weight of an error that a decision's moves share */
static const float CHANCES = 0.5f;  /* the weight of an error in a chance, beside one in points */

typedef struct {
    Features features;
    signed char tried, output[MOST_TRIED], net[MOST_TRIED];
} Lesson;
typedef struct { Network net; Lesson lessons[MEMORY]; long stored; float owed; } Learner;
static Learner learners[2]; /* bids, cards */

/* How a seat departs from the networks' choice, fixed for a deal so that tries differ less. */
typedef struct { float bids[9], cards[24]; int careless; } Style;
static const Style EXACT;

static unsigned long long random_state;
static double uniform(void) {
    unsigned long long z = random_state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9, z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return ((z ^ z >> 31) >> 11) / 0x1p53;
}
static float normal(void) { return 2 * (uniform() + uniform() + uniform() - 1.5); }

static int any_of(int moves) {
    for (int skip = uniform() * count(moves); skip; skip--) moves &= moves - 1;
    return place(moves);
}

static Learner *learner_for(const Table *t) { return &learners[t->phase != BIDDING]; }

/* The tries of one hand meet the same views again and again. */
enum { SLOTS = 256 };
static struct { unsigned long long key; float points[MOVES]; } known[SLOTS];
static unsigned long long hands_played;

/* The net points of each legal move. They last until the next call. */
static const float *value(const Table *t, Features *features) {
    features_of(t, features);
    unsigned long long key = hands_played;
    for (int n = 0; n < features->count; n++)
        key = (key + features->active[n]) * 0x9E3779B97F4A7C15;
    int slot = (key >> 32) % SLOTS;
    if (known[slot].key == key) return known[slot].points;
    const Weights *weights = &learner_for(t)->net.now;
    Layers layers;
    forward(weights, features, &layers);
    EACH(move, legal(t))
        known[slot].points[place(move)] =
            dot(weights->last[output_of(t, place(move))][0], layers.third.value);
    known[slot].key = key;
    return known[slot].points;
}

static int best_of(const Table *t, int moves, const float *points, const Style *style) {
    int best = 0;
    float most = -1e9;
    EACH(bit, moves) {
        int move = place(bit), bidding = t->phase == BIDDING;
        float merit = points[move] + (bidding ? style->bids : style->cards)[move];
        if (bidding && move != PASS && move % 2 == 0) merit -= COMPANY;
        if (merit > most) best = move, most = merit;
    }
    return best;
}

/* The net points to the seat to move after this move, when it makes its later ones exactly. */
static int finish(Table t, int move, const Style *styles) {
    int seat = t.seat;
    for (make(&t, move); t.phase != OVER; make(&t, move)) {
        const Style *style = t.seat == seat ? &EXACT : &styles[t.seat];
        int moves = style->careless ? legal(&t) : thrifty(&t);
        Features features;
        move = count(moves) > 1 ? best_of(&t, moves, value(&t, &features), style) : place(moves);
    }
    return seat & 1 ? -t.net : t.net;
}

/* Try the best move, and each other with a chance that falls as it looks worse. */
static void study(const Table *t, Lesson *lesson, const float *points, const Style *styles) {
    int allowed = thrifty(t), best = best_of(t, allowed, points, &EXACT), tried = 1 << best;
    EACH(move, legal(t)) {
        float chance = 0.15f + expf((points[place(move)] - points[best]) / 0.3f);
        if (uniform() < (move & allowed ? chance : 0.2f)) tried |= move;
    }
    if (count(tried) < 2) return;
    EACH(move, tried) {
        lesson->output[lesson->tried] = output_of(t, place(move));
        lesson->net[lesson->tried++] = finish(*t, place(move), styles);
    }
    Learner *learner = learner_for(t);
    learner->lessons[learner->stored++ % MEMORY] = *lesson;
    learner->owed += REUSE;
}

static Style style_of(int loose) {
    Style style = {.careless = loose && uniform() < 0.5};
    float bold = loose * 0.25f * normal(), lonely = loose * (0.3f * normal() - 0.1f);
    for (int move = 1; move < 9; move++)
        style.bids[move] = (loose ? 0.15f : 0.03f) * normal() + bold + (move % 2 ? 0 : lonely);
    for (int card = 0; card < 24; card++) style.cards[card] = (loose ? 0.06f : 0.008f) * normal();
    return style;
}

static Table deal(void) {
    Table t = {0};
    t.no_stick = uniform() < 0.15, t.canadian = uniform() < 0.08, t.loner_leads = uniform() < 0.12;
    int pack = 0xFFFFFF;
    for (int dealt = 0; dealt < 20; dealt++) {
        int card = 1 << any_of(pack);
        pack ^= card, t.hands[dealt % 4] |= card;
    }
    t.upcard = 1 << any_of(pack), t.up_suit = place(t.upcard) / 6;
    return t;
}

/* In half the hands one side is loose, so that the networks learn to meet other styles. */
static void play_hand(void) {
    Table t = deal();
    hands_played++;
    int loose_side = uniform() * 4;
    Style styles[4];
    for (int seat = 0; seat < 4; seat++) styles[seat] = style_of(seat % 2 == loose_side);
    while (t.phase != OVER) {
        int moves = legal(&t), move = place(moves), loose = t.seat % 2 == loose_side;
        if (count(moves) > 1) {
            const Style *style = &styles[t.seat];
            Lesson lesson = {0};
            float points[MOVES];
            memcpy(points, value(&t, &lesson.features), sizeof points);
            if (!loose || uniform() < 0.3) study(&t, &lesson, points, styles);
            move = best_of(&t, style->careless ? moves : thrifty(&t), points, style);
            if (uniform() < (loose ? 0.03 : 0.002)) move = any_of(moves);
        }
        make(&t, move);
    }
}

/* The luck of the deal is common to a lesson's moves, so their differences count for most. */
static void learn(Network *net, const Lesson *lesson) {
    Layers layers;
    Lanes third[NARROW / LANES] = {0};
    forward(&net->now, &lesson->features, &layers);
    for (int kind = 0; kind < OUTPUTS; kind++) {
        float errors[MOST_TRIED], shared = 0;
        for (int n = 0; n < lesson->tried; n++) {
            float seen = kind ? lesson->net[n] == RESULTS[kind - 1] : lesson->net[n];
            errors[n] = dot(net->now.last[lesson->output[n]][kind], layers.third.value) - seen;
            shared += errors[n] / lesson->tried;
        }
        for (int n = 0; n < lesson->tried; n++) {
            float error = (errors[n] - (1 - LEVEL) * shared) * (kind ? CHANCES : 1);
            add((float *)third, net->now.last[lesson->output[n]][kind], error, NARROW);
            add(net->slope.last[lesson->output[n]][kind], layers.third.value, error, NARROW);
        }
    }
    backward(net, &lesson->features, &layers, (float *)third);
}

void start(unsigned long long seed) {
    random_state = seed;
    for (int which = 0; which < 2; which++) {
        float *weights = (float *)&learners[which].net.now;
        for (int i = 0; i < WEIGHTS; i++) weights[i] = 0.06f * normal();
    }
}

void train(int hands, float rate) {
    while (hands--) {
        play_hand();
        for (Learner *each = learners; each < learners + 2; each++) {
            if (each->owed < BATCH) continue;
            long kept = each->stored < MEMORY ? each->stored : MEMORY;
            for (int n = 0; n < BATCH; n++)
                learn(&each->net, &each->lessons[(long)(uniform() * kept)]);
            step(&each->net, rate), each->owed -= BATCH;
        }
    }
}

float *weights_of(int which) { return (float *)&learners[which].net.average; }

/* These two are for the test that holds this program to the engine. */
int inspect(const Table *t, Features *features) {
    features_of(t, features);
    return thrifty(t);
}

int advance(Table *t, int move) {
    int output = output_of(t, move);
    make(t, move);
    return output;
}
