/* A hand with its history, and what the seat to move knows of it: euchre/players/sight.py in C.

   Once trump is named the cards are ranked. Side cards keep their bits and the ten trumps move above
   them, so that within a suit the larger number is the higher card. */
#pragma once
#include "engine.h"

enum { TRUMP_SUIT = 4, LOWEST_TRUMP = 32 };
enum { LED, WENT_AHEAD, FOLLOWED, THREW, THREW_TO_OPPONENT, MANNERS };
static const Set TRUMPS = (Set)0x3ff << LOWEST_TRUMP;

typedef struct { int8_t seat, card, manner; } Played;

typedef struct {
    Hand hand;
    Set put_away[SEATS], gone;
    uint8_t voids[SEATS]; /* one bit a ranked suit */
    int8_t second_round, picked_up, plays;
    Played played[SEATS * TRICKS];
} Table;

/* What the seat to move knows once trump is named, in ranked cards. */
typedef struct {
    Set hand, unseen, best, led;
    Set threats; /* what an opponent who has yet to play to this trick may hold */
    bool ours;   /* whether this seat's side is winning the trick so far */
} Sight;

static inline Set lowest(Set set) { return set & -set; }
static inline int first(Set set) { return __builtin_ctzll(set); }
static inline int least(int a, int b) { return a < b ? a : b; }
static inline int ranked_suit(int card) { return least(card / 8, TRUMP_SUIT); }
static inline Set suit_cards(int suit) { return suit == TRUMP_SUIT ? TRUMPS : printed(suit); }
static inline Set above(int card) { return suit_cards(ranked_suit(card)) & -BIT(card + 1); }
static inline Set beating(int card) { return (above(card) | TRUMPS) & -BIT(card + 1); }

static inline Set ranked(Set cards, int trump) {
    if (trump == NO_TRUMP) return cards;
    Set suit = cards >> 8 * trump & 0xff;
    Set trumps = (suit & 15) | suit >> 5 << 4 | (cards >> left_bower(trump) & 1) << 7
        | (suit >> JACK & 1) << 8 | cards >> BENNY << 9;
    return (cards & ~following(trump, trump)) | trumps << LOWEST_TRUMP;
}

static inline int ranked_card(int card, int trump) { return first(ranked(BIT(card), trump)); }

static inline Set unranked(Set cards, Set among, int trump) {
    Set found = 0;
    EACH(card, among) found |= ranked(BIT(card), trump) & cards ? BIT(card) : 0;
    return found;
}

/* The seats from one round to the left to another. */
static inline int seats_between(const Hand *h, int from, int to) {
    return to >= from ? to - from : to - from + h->rules.players;
}

static inline bool allied(const Hand *h, int a, int b) { return is_making(h, a) == is_making(h, b); }
static inline int tricks_lost(const Hand *h) { return h->tricks_done - h->makers_tricks; }
static inline bool is_bidding(const Hand *h) { return h->phase <= BLIND_CALL; }

/* Make a move and remember it. The hand ends as soon as its score is certain. */
static inline void advance(Table *t, int move) {
    Hand *h = &t->hand;
    int seat = h->turn, phase = h->phase;
    if (phase == PLAY) {
        int card = ranked_card(move, h->trump), manner = LED;
        if (h->in_trick) {
            bool follows = suit_of(move, h->trump) == h->led;
            if (!follows) t->voids[seat] |= 1 << (h->led == h->trump ? TRUMP_SUIT : h->led);
            manner = BIT(card) & beating(ranked_card(h->best, h->trump)) ? WENT_AHEAD
                : follows ? FOLLOWED : allied(h, seat, h->winner) ? THREW : THREW_TO_OPPONENT;
        }
        t->played[t->plays++] = (Played){seat, card, manner};
        t->gone |= BIT(move);
    } else if (move < CARDS) t->put_away[seat] |= BIT(move);
    make_move(h, move);
    if (phase <= BLIND_CALL && h->maker != NOBODY) {
        t->second_round = phase == SECOND_ROUND;
        t->picked_up = h->held[h->dealer] >> h->upcard & 1;
        if (!t->picked_up) t->gone = BIT(h->upcard);
    }
    if (tricks_lost(h) >= 3 || (h->makers_tricks >= 3 && tricks_lost(h))) h->phase = PLAYED;
}

static inline Sight sight_of(const Table *t) {
    const Hand *h = &t->hand;
    int seat = h->turn, trump = h->trump;
    Set unseen = pack_of(&h->rules) & ~(t->gone | h->held[seat] | t->put_away[seat]);
    Sight s = {.hand = ranked(h->held[seat], trump), .unseen = ranked(unseen, trump)};
    if (!h->in_trick) return s;
    s.best = ranked(BIT(h->best), trump), s.ours = allied(h, seat, h->winner);
    s.led = suit_cards(h->led == trump ? TRUMP_SUIT : h->led);
    int other = seat, lacking = 31;
    for (int waiting = h->rules.players - count(h->sitting_out) - h->in_trick; --waiting;)
        if (!allied(h, seat, other = next_playing(h, other))) lacking &= t->voids[other];
    for (int suit = 0; suit <= TRUMP_SUIT; suit++)
        if (!(lacking >> suit & 1)) s.threats |= s.unseen & suit_cards(suit);
    return s;
}

/* One card from each run of equals: the lowest, but the top of a side suit's best when leading. */
static inline Set distinct_cards(const Hand *h, const Sight *s) {
    Set cards = 0, kept = 0, others = s->unseen | s->best;
    int last = NOBODY;
    bool leading = h->phase == PLAY && !s->led;
    EACH(card, s->hand & s->led ? s->hand & s->led : s->hand) {
        if (last == NOBODY || !(above(last) & BIT(card)) || others & above(last) & (BIT(card) - 1))
            cards |= kept = BIT(card);
        else if (leading && card < LOWEST_TRUMP && !(others & above(card)))
            cards ^= kept | BIT(card), kept = BIT(card);
        last = card;
    }
    return cards;
}

/* The cards that waste nothing, which are all that a careful player considers. */
static inline Set thrifty_cards(const Hand *h, const Sight *s) {
    if (h->phase == GIFT || (h->phase == PLAY && !s->led)) return distinct_cards(h, s);
    Set cards = 0;
    if (s->led) {
        Set playable = s->hand & s->led ? s->hand & s->led : s->hand, winners = beating(first(s->best));
        Set left = s->ours ? s->threats & winners : ~(Set)0;
        EACH(card, playable & winners)
            if ((s->threats & beating(card)) != left) cards |= BIT(card), left = s->threats & beating(card);
        if (s->hand & s->led) return cards | lowest(playable);
    }
    for (int suit = 0; suit < TRUMP_SUIT; suit++) cards |= lowest(s->hand & printed(suit));
    return cards | lowest(s->hand);
}

/* The next card to put under: the lowest, keeping those of the upcard's suit if it can. */
static inline int card_to_put_under(const Hand *h) {
    Set small = legal_moves(h), others = small & ~printed(h->upcard / 8);
    for (Set rank = 0x01010101;; rank <<= 1)
        if (rank & (others ? others : small)) return first(rank & (others ? others : small));
}
