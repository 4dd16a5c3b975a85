/* One hand of euchre under any rules of the family: whose turn it is, the legal moves and the score.

   It was written from the rules alone, apart from the Python engine, so that each checks the other.
   A card is 8 * suit + rank, counting ranks from the seven, and suits 2k and 2k + 1 share a colour. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Set; /* of cards or of moves, one bit each */
#define BIT(n) ((Set)1 << (n))
#define EACH(n, set) \
    for (Set left_##n = (set), n; left_##n && (n = __builtin_ctzll(left_##n), 1); left_##n &= left_##n - 1)

enum { SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE };
enum { NOBODY = -1, NO_TRUMP = 4, TRICKS = 5, SEATS = 6, BENNY = 32, CARDS };

/* A move below CARDS plays, discards, gives or puts under that card. CALL and CALL_ALONE are each
   followed by the four suits and no-trump; ordering up is a call of the upcard's suit. ALONE is a
   lone defence, or the dealer's choice after a blind call. */
enum { PASS = CARDS, CALL, CALL_ALONE = CALL + 5, ALONE = CALL_ALONE + 5, REDEAL, GO_UNDER, MOVES };

enum {
    FIRST_ROUND, SECOND_ROUND, PUTTING_UNDER, BLIND_CALL, BLIND_ALONE,
    DISCARD, DEFENCE, GIFT, GIFT_DISCARD, PLAY, PLAYED, THROWN_IN, REDEALT
};

typedef struct {
    int8_t players, pack, joker, no_trump, stick_the_dealer, must_hold_trump;
    int8_t canadian_loner, lead_left_of_loner, euchred_loner, defend_alone, defend_any, partners_best;
    int8_t farmers_hand, ace_no_face, go_under;
} Rules;

typedef struct {
    Set held[SEATS];
    Set beneath; /* the three cards under the upcard */
    Rules rules;
    int8_t phase, turn, dealer, upcard, trump, maker, lone_defender, went_under;
    bool alone;
    uint8_t sitting_out;                /* one bit a seat */
    int8_t led, best, winner, in_trick; /* the trick: suit led, best card, its seat, cards so far */
    int8_t tricks_done, makers_tricks;
} Hand;

static const Set ACES = 0x80808080, SMALL_CARDS = 0x0f0f0f0f;

static inline int count(Set set) { return __builtin_popcountll(set); }

/* The rules without those that mean nothing at the table's size. */
static inline Rules in_force(Rules r) {
    if (r.players != 4) r.defend_alone = r.defend_any = r.partners_best = 0;
    if (r.players < 4) r.canadian_loner = r.lead_left_of_loner = 0, r.euchred_loner = 2;
    if (r.players == 6) r.pack = 32, r.go_under = 0;
    r.defend_alone |= r.defend_any;
    return r;
}

static inline Set pack_of(const Rules *r) {
    Set suit = 0xff << (8 - r->pack / 4) & 0xff;
    return suit * 0x01010101 | (r->joker ? BIT(BENNY) : 0);
}

static inline Set printed(int suit) { return (Set)0xff << 8 * suit; }
static inline int left_bower(int trump) { return 8 * (trump ^ 1) + JACK; }

static inline int suit_of(int card, int trump) {
    return card == BENNY || card == left_bower(trump) ? trump : card / 8;
}

/* The cards that follow a suit. */
static inline Set following(int suit, int trump) {
    if (trump == NO_TRUMP) return printed(suit);
    Set adopted = BIT(BENNY) | BIT(left_bower(trump));
    return suit == trump ? printed(suit) | adopted : printed(suit) & ~adopted;
}

/* The card with the highest power takes the trick. */
static inline int power(int card, int led, int trump) {
    int suit = suit_of(card, trump), rank = card % 8;
    if (suit != trump) return suit == led ? 1 + rank : 0;
    if (card == BENNY) return 20;
    return rank == JACK ? 18 + (card / 8 == trump) : 10 + rank;
}

static inline bool has_partners(const Hand *h) { return h->rules.players >= 4; }
static inline int side_of(const Hand *h, int seat) { return has_partners(h) ? seat % 2 : seat; }
static inline bool is_making(const Hand *h, int seat) { return side_of(h, seat) == side_of(h, h->maker); }
static inline bool is_over(const Hand *h) { return h->phase >= PLAYED; }
static inline int left_of(const Hand *h, int seat) { return seat + 1 == h->rules.players ? 0 : seat + 1; }

static inline int next_playing(const Hand *h, int seat) {
    do seat = left_of(h, seat);
    while (h->sitting_out >> seat & 1);
    return seat;
}

/* `cards` is five for each seat from seat 0, then the upcard, then the buried cards from the top. */
static inline Hand dealt(Rules rules, int dealer, const int8_t *cards) {
    Hand h = {.rules = in_force(rules), .dealer = dealer};
    h.trump = h.maker = h.lone_defender = h.went_under = NOBODY;
    for (int i = 0; i < TRICKS * rules.players; i++) h.held[i / TRICKS] |= BIT(*cards++);
    h.upcard = *cards++;
    if (h.rules.go_under) h.beneath = BIT(cards[0]) | BIT(cards[1]) | BIT(cards[2]);
    h.phase = h.upcard == BENNY ? BLIND_CALL : FIRST_ROUND;
    h.turn = h.upcard == BENNY ? dealer : left_of(&h, dealer);
    return h;
}

static inline Set calls_of(const Hand *h, int suit) {
    return BIT(CALL + suit) | (has_partners(h) ? BIT(CALL_ALONE + suit) : 0);
}

static inline Set first_round_moves(const Hand *h) {
    const Rules *r = &h->rules;
    Set held = h->held[h->turn], moves = BIT(PASS);
    int suit = h->upcard / 8, small = count(held & SMALL_CARDS);
    if (!r->must_hold_trump || held & printed(suit)) moves |= calls_of(h, suit);
    if (r->canadian_loner && h->turn != h->dealer && side_of(h, h->turn) == side_of(h, h->dealer))
        moves &= ~BIT(CALL + suit);
    if (r->go_under && h->went_under == NOBODY && small >= 3) moves |= BIT(GO_UNDER);
    bool poor = (r->farmers_hand && small == 5) || (r->ace_no_face && small == 4 && held & ACES);
    return poor && h->went_under != h->turn ? moves | BIT(REDEAL) : moves;
}

static inline Set second_round_moves(const Hand *h) {
    bool stuck = h->rules.stick_the_dealer && h->turn == h->dealer;
    Set moves = stuck ? 0 : BIT(PASS);
    for (int suit = 0; suit < 4; suit++)
        if (suit != h->upcard / 8 && (stuck || !h->rules.must_hold_trump || h->held[h->turn] & printed(suit)))
            moves |= calls_of(h, suit);
    return h->rules.no_trump ? moves | calls_of(h, NO_TRUMP) : moves;
}

static inline Set legal_moves(const Hand *h) {
    if (is_over(h)) return 0;
    Set held = h->held[h->turn];
    switch (h->phase) {
    case FIRST_ROUND: return first_round_moves(h);
    case SECOND_ROUND: return second_round_moves(h);
    case PUTTING_UNDER: return held & SMALL_CARDS;
    case BLIND_CALL: return (Set)0xf << CALL;
    case BLIND_ALONE:
    case DEFENCE: return BIT(PASS) | BIT(ALONE);
    case PLAY: return h->in_trick && held & following(h->led, h->trump) ? held & following(h->led, h->trump) : held;
    default: return held;
    }
}

static inline void ask(Hand *h, int phase, int seat) { h->phase = phase, h->turn = seat; }

static inline void send_partners_out(Hand *h, int seat) {
    for (int other = seat % 2; other < h->rules.players; other += 2)
        if (other != seat) h->sitting_out |= 1 << other;
}

static inline void start_play(Hand *h) {
    ask(h, PLAY, next_playing(h, h->alone && h->rules.lead_left_of_loner ? h->maker : h->dealer));
}

static inline void after_defence(Hand *h) {
    if (h->alone && h->rules.partners_best) ask(h, GIFT, h->maker ^ 2);
    else start_play(h);
}

static inline void after_discard(Hand *h) {
    bool offered = h->rules.defend_any || (h->rules.defend_alone && h->alone);
    if (offered && h->upcard != BENNY) ask(h, DEFENCE, left_of(h, h->maker));
    else after_defence(h);
}

static inline void name_trump(Hand *h, int move) {
    h->maker = h->turn;
    h->alone = move >= CALL_ALONE;
    h->trump = move - (h->alone ? CALL_ALONE : CALL);
    if (h->alone) send_partners_out(h, h->maker);
    bool dealer_plays = !(h->sitting_out >> h->dealer & 1);
    if (h->phase == SECOND_ROUND) return after_discard(h);
    if (dealer_plays || h->rules.partners_best) h->held[h->dealer] |= BIT(h->upcard);
    if (h->phase == BLIND_CALL && has_partners(h)) ask(h, BLIND_ALONE, h->dealer);
    else if (dealer_plays) ask(h, DISCARD, h->dealer);
    else after_discard(h);
}

static inline void bid(Hand *h, int move) {
    if (move == REDEAL) h->phase = REDEALT;
    else if (move == GO_UNDER) h->phase = PUTTING_UNDER, h->went_under = h->turn;
    else if (move != PASS) name_trump(h, move);
    else if (h->turn != h->dealer) h->turn = left_of(h, h->turn);
    else ask(h, h->phase == FIRST_ROUND ? SECOND_ROUND : THROWN_IN, left_of(h, h->turn));
}

static inline void play_card(Hand *h, int card) {
    if (!h->in_trick) h->led = suit_of(card, h->trump);
    if (!h->in_trick++ || power(card, h->led, h->trump) > power(h->best, h->led, h->trump))
        h->best = card, h->winner = h->turn;
    h->turn = next_playing(h, h->turn);
    if (h->in_trick < h->rules.players - count(h->sitting_out)) return;
    h->in_trick = 0;
    h->makers_tricks += is_making(h, h->winner);
    ask(h, ++h->tricks_done == TRICKS ? PLAYED : PLAY, h->winner);
}

/* Make a move, which must be legal. */
static inline void make_move(Hand *h, int move) {
    int seat = h->turn;
    if (move < CARDS) h->held[seat] &= ~BIT(move);
    switch (h->phase) {
    case PLAY: return play_card(h, move);
    case DISCARD: return after_discard(h);
    case GIFT_DISCARD: return start_play(h);
    case GIFT:
        h->held[h->maker] |= BIT(move);
        return ask(h, GIFT_DISCARD, h->maker);
    case PUTTING_UNDER:
        if (count(h->held[seat]) == TRICKS - 3) h->held[seat] |= h->beneath, h->phase = FIRST_ROUND;
        return;
    case BLIND_ALONE:
        if (move == ALONE) h->alone = true, send_partners_out(h, seat);
        return ask(h, DISCARD, seat);
    case DEFENCE:
        if (move == ALONE) h->lone_defender = seat, send_partners_out(h, seat);
        if (move == PASS && seat == left_of(h, h->maker)) return ask(h, DEFENCE, seat ^ 2);
        return after_defence(h);
    default: return bid(h, move);
    }
}

static inline int march_points(const Hand *h) {
    if (h->alone) return h->rules.players == 6 ? 5 : 4;
    return h->rules.players == 3 ? 3 : 2;
}

static inline int euchre_points(const Hand *h) {
    return h->lone_defender != NOBODY ? 4 : h->alone ? h->rules.euchred_loner : 2;
}

/* What a seat's side scores in a finished hand. */
static inline int points_of(const Hand *h, int seat) {
    if (h->phase != PLAYED) return 0;
    if (h->makers_tricks < 3) return is_making(h, seat) ? 0 : euchre_points(h);
    return !is_making(h, seat) ? 0 : h->makers_tricks == TRICKS ? march_points(h) : 1;
}

/* What a seat's side scores if the offender's misplay ends the hand now. */
static inline int penalty_points(const Hand *h, int offender, int seat) {
    if (side_of(h, seat) == side_of(h, offender)) return 0;
    if (h->maker == NOBODY) return 2;
    if (is_making(h, offender)) return euchre_points(h);
    return is_making(h, seat) ? march_points(h) : 0;
}

/* Whether a game to `points`, or of `hands` hands if that is not 0, has ended. */
static inline bool game_is_over(const int *score, int sides, int points, bool win_by_two, int hands, int played) {
    if (hands) return played >= hands;
    int first = -1, second = -1;
    for (int side = 0; side < sides; side++) {
        if (score[side] > first) second = first, first = score[side];
        else if (score[side] > second) second = score[side];
    }
    return first >= points && first - second >= 1 + win_by_two;
}
