/* A network learns what each move scores by playing itself. It has a half for bids and one for cards.

   At each decision of a hand the other moves are tried too, on the same deal, and the network
   finishes each. It sees only its seat's view, so it learns the mean over the deals that fit. */
#include <xmmintrin.h>

#include "chance.h"
#include "network.h"

enum { MEMORY = 1 << 17, BATCH = 1024, MOST_TRIED = 9, HANDS_AT_ONCE = 500 };
static const float REUSE = 2;          /* times that a lesson is learnt from */
static const float DECAY = 0.02f;      /* of the weights */
static const float LEVEL = 0.1f;       /* the weight of an error that a lesson's moves share, */
static const float CHANCES = 0.3f;     /* of one in the odds of a result, */
static const float HOLDING = 0.2f;     /* and of one in who holds a card */
static const float REHEARSALS = 0.6f;  /* for each hand */
static const float LOOSE_HANDS = 0.3f; /* the share in which one side plays loosely */

typedef struct {
    Features features;
    uint8_t tried, rows[MOST_TRIED][2];
    uint8_t came_true[MOST_TRIED]; /* the one head of chance that did, or 0 */
    uint8_t unseen, places[CARDS], holders[CARDS];
    float points[MOST_TRIED];
} Lesson;

typedef struct { Lesson lessons[MEMORY]; long stored; float owed; } Memory;

/* Everything that a stopped run needs to go on. It lies in the checkpoint, which Python maps. */
static struct {
    Network halves[2];  /* bids, cards */
    float edges[SEATS]; /* the mean net points of a deal, by seat; the last seat deals */
} *state;
static Memory memories[2];
static Weights rivals[2]; /* a fixed opponent, for an exploiter to play */

/* Who plays a seat, and how it departs from the network. It is fixed for a deal, so that tries differ less. */
typedef struct { const Weights *halves[2]; float leaning[MOVES]; bool careless; } Style;
static Style styles[SEATS];

/* A side's points less the mean of the other sides'. */
static float net_points(const Hand *h, int seat) {
    if (h->phase == REDEALT) return state->edges[seat];
    int next = left_of(h, seat), others = points_of(h, next);
    if (h->rules.players == 3) return points_of(h, seat) - (others + points_of(h, left_of(h, next))) / 2.f;
    return points_of(h, seat) - others;
}

/* A card's heads are its points and the chances of a euchre and a march. A bid's are its points, then
   the chances of a euchre, a point, a march and a lone march: with this side making, and with another. */
static int head_of(const Hand *h, int seat, bool bidding) {
    if (h->phase != PLAYED) return 0;
    bool euchred = h->makers_tricks < 3, march = h->makers_tricks == TRICKS;
    if (!bidding) return euchred + 2 * march;
    return 1 + 4 * !is_making(h, seat) + !euchred + march + (march && h->alone);
}

static inline float output(const Weights *weights, const Layers *layers, const uint8_t *rows, int heads, int head) {
    Lanes sum[NARROW / LANES];
    memcpy(sum, weights->last[rows[0] * heads + head], sizeof sum);
    add((float *)sum, weights->last[rows[1] * heads + head], 1, NARROW);
    return dot((float *)sum, layers->third.value);
}

/* The best of `moves` for this seat's style, leaving each of `rated`'s merit in `merits`. */
static int rate(const Table *t, const Sight *s, Encoding *e, Set moves, Set rated, float *merits) {
    bool bidding = is_bidding(&t->hand);
    const Style *style = &styles[t->hand.turn];
    Layers layers;
    encode(t, s, e);
    forward(style->halves[!bidding], &e->features, &layers);
    EACH(move, rated) merits[move] = style->leaning[move]
        + output(style->halves[!bidding], &layers, e->rows[move], bidding ? BID_HEADS : CARD_HEADS, 0);
    int best = first(moves);
    EACH(move, moves) best = merits[move] > merits[best] ? (int)move : best;
    return best;
}

static Hand finish(Table t, unsigned students);

static void note_holders(const Table *t, const Sight *s, const Encoding *e, Lesson *lesson) {
    const Hand *h = &t->hand;
    Set held[SEATS];
    for (int seat = 0; seat < h->rules.players; seat++) held[seat] = ranked(h->held[seat], h->trump);
    EACH(card, s->unseen) {
        for (int seat = 0; seat < h->rules.players; seat++)
            if (held[seat] & BIT(card)) lesson->holders[lesson->unseen] = seats_between(h, h->turn, seat);
        lesson->places[lesson->unseen++] = place_of(e, card);
    }
}

/* Try the best move, and each other with a chance that falls as it looks worse. Now and then a
   seat goes on studying after a worse move, so that it learns positions that people reach. */
static Hand study(const Table *t, const Sight *s, Set moves, Set distinct, unsigned students) {
    Encoding e;
    float merits[MOVES];
    bool bidding = is_bidding(&t->hand);
    int seat = t->hand.turn, best = rate(t, s, &e, moves, moves | distinct, merits);
    Lesson lesson = {.features = e.features};
    Hand ending;
    EACH(move, moves | distinct) {
        float gap = merits[best] - merits[move];
        float chance = !(moves & BIT(move)) ? (count(moves) > 1 ? 0.15f : 0.7f)
            : bidding ? 0.08f + expf(-gap / 0.3f) : 0.2f + expf(-gap / 0.2f);
        if ((int)move != best && uniform() > chance) continue;
        Table after = *t;
        advance(&after, move);
        Hand end = finish(after, (int)move == best ? students : uniform() < 0.03 ? 1u << seat : 0);
        if ((int)move == best) ending = end;
        memcpy(lesson.rows[lesson.tried], e.rows[move], 2);
        lesson.came_true[lesson.tried] = head_of(&end, seat, bidding);
        lesson.points[lesson.tried++] = net_points(&end, seat);
    }
    if (lesson.tried > 1 || uniform() < 0.25) {
        if (!bidding && uniform() < 0.25) note_holders(t, s, &e, &lesson);
        Memory *memory = &memories[!bidding];
        memory->lessons[memory->stored++ % MEMORY] = lesson, memory->owed += REUSE;
    }
    return ending;
}

/* Play a hand out. The seats in `students` take a lesson from each decision. */
static Hand finish(Table t, unsigned students) {
    Hand *h = &t.hand;
    while (!is_over(h)) {
        Set legal = legal_moves(h), moves = legal, distinct = legal;
        bool studies = students >> h->turn & 1;
        if (h->phase == PUTTING_UNDER) {
            advance(&t, card_to_put_under(h));
            continue;
        }
        Sight s;
        if (!is_bidding(h) && count(legal) > 1) {
            s = sight_of(&t);
            if (legal < BIT(CARDS) && !styles[h->turn].careless) {
                moves = unranked(thrifty_cards(h, &s), legal, h->trump);
                if (studies) distinct = unranked(distinct_cards(h, &s), legal, h->trump);
            }
        }
        if (studies && (count(moves) > 1 || (count(legal) > 1 && uniform() < 0.15)))
            return study(&t, &s, moves, distinct, students);
        Encoding e;
        float merits[MOVES];
        advance(&t, count(moves) > 1 ? rate(&t, &s, &e, moves, moves, merits) : first(moves));
    }
    return *h;
}

/* How one side plays: as the network does, loosely, or as the rival with `boldness` added to its calls. */
enum { EXACTLY, LOOSELY, AS_RIVAL };

static Style style_of(int how, float boldness) {
    Style style = {.careless = how == LOOSELY && uniform() < 0.4};
    for (int half = 0; half < 2; half++)
        style.halves[half] = how == AS_RIVAL ? &rivals[half] : &state->halves[half].average;
    for (int move = CALL; move < ALONE && how == AS_RIVAL; move++) style.leaning[move] = boldness;
    if (how != LOOSELY) return style;
    float bold = 0.25f * normal(), lonely = 0.3f * normal() - 0.1f;
    for (int card = 0; card < CARDS; card++) style.leaning[card] = 0.06f * normal();
    for (int move = CALL; move <= ALONE; move++)
        style.leaning[move] = 0.15f * normal() + bold + (move >= CALL_ALONE) * lonely;
    return style;
}

/* Seat one side apart from the rest, who play exactly, and return the seats of the rest. */
static unsigned seat_players(const Hand *h, int side, int how, float boldness) {
    unsigned rest = 0;
    for (int seat = 0; seat < h->rules.players; seat++) {
        bool apart = side_of(h, seat) == side;
        styles[seat] = style_of(apart ? how : EXACTLY, boldness);
        rest |= !apart << seat;
    }
    return rest;
}

/* Swap a few high trumps of one suit, or aces, into a seat's hand. */
static void strengthen(Hand *h, int seat) {
    int suit = uniform() * 4;
    Set good = (following(suit, suit) & ~SMALL_CARDS) | ACES;
    good &= pack_of(&h->rules) & ~BIT(h->upcard);
    for (int swaps = 1 + uniform() * 4; swaps && h->held[seat] & ~good; swaps--) {
        Set in = BIT(any_of(good & ~h->held[seat])), both = in | BIT(any_of(h->held[seat] & ~good));
        for (int other = 0; other < h->rules.players; other++)
            if (other == seat || h->held[other] & in) h->held[other] ^= both;
        if (h->beneath & in) h->beneath ^= both;
    }
}

/* Self-play seldom reaches the late bids or holds a great hand, but people do. So one seat studies
   from a turn picked at random. It has passed whatever it holds, and the others passed by choice,
   so what it learns of their cards is still true. */
static void rehearse(Rules rules) {
    int turn = uniform() * 2 * rules.players, seat = turn % rules.players;
    bool strong = uniform() < 0.3;
    Hand seats = {.rules = rules};
    seat_players(&seats, uniform() < LOOSE_HANDS ? side_of(&seats, left_of(&seats, seat)) : NOBODY, LOOSELY, 0);
    for (int attempt = 0; attempt < 25; attempt++) {
        Table t = {.hand = shuffled(rules, rules.players - 1)};
        if (t.hand.phase == BLIND_CALL) continue;
        if (strong) strengthen(&t.hand, seat);
        int passed = 0;
        for (Encoding e; passed < turn; passed++, advance(&t, PASS)) {
            float merits[MOVES];
            Set moves = legal_moves(&t.hand) & (BIT(ALONE) - 1);
            if (t.hand.turn != seat && rate(&t, NULL, &e, moves, moves, merits) != PASS) break;
        }
        if (passed == turn) return (void)finish(t, 1u << seat);
    }
}

static inline void correct(Network *net, const Layers *layers, int row, float error, Lanes *third) {
    add((float *)third, net->now.last[row], error, NARROW);
    add(net->slope.last[row], layers->third.value, error, NARROW);
}

/* The luck of the deal is common to a lesson's moves, so their differences count for most. */
static void learn(Network *net, const Lesson *lesson, int heads, int players) {
    Layers layers;
    Lanes third[NARROW / LANES] = {0};
    forward(&net->now, &lesson->features, &layers);
    for (int head = 0; head < heads; head++) {
        float errors[MOST_TRIED], shared = 0;
        for (int n = 0; n < lesson->tried; n++) {
            float seen = head ? lesson->came_true[n] == head : lesson->points[n];
            errors[n] = output(&net->now, &layers, lesson->rows[n], heads, head) - seen;
            shared += errors[n] / lesson->tried;
        }
        for (int n = 0; n < lesson->tried; n++) {
            float error = (errors[n] - (1 - LEVEL) * shared) * (head ? CHANCES : 1);
            for (int row = 0; row < 2; row++) correct(net, &layers, lesson->rows[n][row] * heads + head, error, third);
        }
    }
    for (int n = 0; n < lesson->unseen; n++)
        for (int holder = 1; holder < players; holder++) {
            int row = HOLDERS + holder * PLACES + lesson->places[n];
            float error = dot(net->now.last[row], layers.third.value) - (lesson->holders[n] == holder);
            correct(net, &layers, row, HOLDING * error, third);
        }
    backward(net, &lesson->features, &layers, (float *)third);
}

static void revise(int half, int players, float rate) {
    Memory *memory = &memories[half];
    long kept = memory->stored < MEMORY ? memory->stored : MEMORY;
    const Lesson *next = &memory->lessons[(long)(uniform() * kept)];
    for (; memory->owed >= BATCH; memory->owed -= BATCH) {
        for (int n = 0; n < BATCH; n++) {
            const Lesson *lesson = next;
            next = &memory->lessons[(long)(uniform() * kept)];
            for (unsigned at = 0; at < sizeof *next; at += 64) __builtin_prefetch((const char *)next + at);
            learn(&state->halves[half], lesson, half ? CARD_HEADS : BID_HEADS, players);
        }
        step(&state->halves[half], rate, DECAY);
    }
}

/* The rest is called from Python. */

void seed(uint64_t value) { random_state = value; }
void attach(void *bytes) { state = bytes; }
long state_size(void) { return sizeof *state; }
float *weights_of(int half) { return (float *)&state->halves[half].average; }
bool *features_met(int half) { return state->halves[half].met; }

void start(void) {
    for (Network *net = state->halves; net < state->halves + 2; net++) {
        float *weights = (float *)&net->now, *last = (float *)net->now.last;
        for (float *w = weights; w < last; w++) *w = (w < (float *)net->now.second ? 0.04f : 0.08f) * normal();
        net->average = net->now;
    }
}

/* Go on from weights that have been written over the averages. */
void take_averages(void) {
    for (Network *net = state->halves; net < state->halves + 2; net++) {
        net->now = net->average;
        memset(net->met, true, sizeof net->met);
    }
}

/* Fix the network as it is now, as the rival. */
void fix_rival(void) {
    for (int half = 0; half < 2; half++) rivals[half] = state->halves[half].average;
}

/* Learn from hands under rules drawn from a list. One side is the rival if `exploiting`.
   Otherwise one side is sometimes loose, so that the network meets other styles. */
void train(const Rules *rules, int choices, int hands, float rate, bool exploiting, float boldness) {
    unsigned flags = _mm_getcsr();
    _mm_setcsr(flags | 0x8040); /* tiny numbers count as zero, since they are very slow */
    int players = rules->players, sides = players == 3 ? 3 : 2;
    for (int done = 1; done <= hands; done++) {
        Table t = {.hand = shuffled(rules[(int)(uniform() * choices)], players - 1)};
        int side = exploiting || uniform() < LOOSE_HANDS ? uniform() * sides : NOBODY;
        Hand end = finish(t, seat_players(&t.hand, side, exploiting ? AS_RIVAL : LOOSELY, boldness));
        for (int seat = 0; seat < players; seat++) state->edges[seat] += 1e-4f * (net_points(&end, seat) - state->edges[seat]);
        if (!exploiting && uniform() < REHEARSALS) rehearse(t.hand.rules);
        if (done % HANDS_AT_ONCE == 0) revise(0, players, rate), revise(1, players, rate);
    }
    _mm_setcsr(flags);
}

/* Count how hands end, by the makers' side from the dealer's and as `head_of` tells endings apart. */
void census(const Rules *rules, int hands, uint16_t (*counts)[4]) {
    int sides = rules->players == 3 ? 3 : 2;
    while (hands--) {
        Table t = {.hand = shuffled(*rules, 0)};
        seat_players(&t.hand, NOBODY, EXACTLY, 0);
        Hand end = finish(t, 0);
        counts[end.maker % sides][head_of(&end, end.maker, true) - 1]++;
    }
}

/* The network's net points a hand against the rival, on each of these many duplicate deals. */
void duel(const Rules *rules, int deals, float boldness, float *nets) {
    int sides = rules->players == 3 ? 3 : 2;
    for (int deal = 0; deal < deals; deal++) {
        Table t = {.hand = shuffled(*rules, rules->players - 1)};
        nets[deal] = 0;
        for (int side = 0; side < sides; side++) {
            seat_players(&t.hand, side, AS_RIVAL, boldness);
            Hand end = finish(t, 0);
            nets[deal] -= net_points(&end, side) / sides;
        }
    }
}
