/* A seat's view as the networks take it. euchre/players/features.py numbers the features and the
   rows in the same way, explains them, and is held to this file by a test. */
#pragma once
#include "table.h"

enum { MOST_ACTIVE = 96, SLOTS = 5, STANDINGS = 10, PLACES = SLOTS * STANDINGS };
enum { BID_ROWS = MOVES - PASS + 3, BID_HEADS = 9, CARD_ROWS = PLACES + 42, CARD_HEADS = 3 };
enum { HOLDERS = CARD_ROWS * CARD_HEADS }; /* the first output for who holds a card */

typedef struct { short count, active[MOST_ACTIVE]; } Features;

typedef struct {
    Features features;
    uint8_t rows[MOVES][2]; /* of each legal move */
    int8_t slots[SLOTS];    /* of each suit */
    Set live;
} Encoding;

/* Each group of features takes the next `size` numbers. */
#define NOTE(number) (e->features.active[e->features.count++] = base + (number))
#define GROUP(size, notes) { notes; base += size; }
#define FLAG(present) GROUP(1, if (present) NOTE(0))

static inline int note_rules(const Rules *r, Encoding *e) {
    int base = 0;
    GROUP(6, NOTE((r->pack - 24) / 2 + r->joker))
    FLAG(r->no_trump) FLAG(!r->stick_the_dealer) FLAG(r->must_hold_trump) FLAG(r->canadian_loner)
    FLAG(r->lead_left_of_loner) FLAG(r->euchred_loner > 2) FLAG(r->euchred_loner > 3)
    FLAG(r->defend_alone) FLAG(r->defend_any) FLAG(r->partners_best)
    return base;
}

static inline int upcard_rank(const Hand *h) { return h->upcard == BENNY ? 8 : h->upcard % 8; }

static void encode_bid(const Hand *h, Encoding *e) {
    int base = note_rules(&h->rules, e), up = h->upcard / 8 % 4, seat = h->turn;
    Set hand = h->phase == BLIND_CALL ? 0 : h->held[seat];
    int turn = seats_between(h, left_of(h, h->dealer), seat) + SEATS * (h->phase == SECOND_ROUND);
    int cross = ~up & 2;
    cross += (hand >> 8 * (cross + 1) & 0xff) > (hand >> 8 * cross & 0xff);
    int suits[] = {up, up ^ 1, cross, cross ^ 1};
    GROUP(12, NOTE(turn))
    GROUP(12 * 9, NOTE(turn * 9 + upcard_rank(h)))
    GROUP(SEATS, if (h->went_under != NOBODY) NOTE(seats_between(h, seat, h->went_under)))
    GROUP(12, if (hand & BIT(BENNY)) NOTE(turn))
    for (int slot = 0; slot < 4; slot++) {
        Set held = hand >> 8 * suits[slot] & 0xff, trumps = ranked(hand, suits[slot]) >> LOWEST_TRUMP;
        GROUP(8, EACH(rank, held) NOTE(rank))
        GROUP(12 * 8, EACH(rank, held) NOTE(turn * 8 + rank))
        GROUP(16 * 6, NOTE((trumps >> 6) * 6 + count(trumps & 63)))
        GROUP(2 * 6, NOTE((held >> ACE) * 6 + count(held & ~BIT(JACK))))
        e->slots[suits[slot]] = slot;
    }
    e->slots[NO_TRUMP] = NO_TRUMP;
    EACH(move, legal_moves(h)) {
        bool call = move >= CALL && move < ALONE, alone = call && move >= CALL_ALONE;
        int suit = (move - CALL) % 5;
        e->rows[move][0] = move - PASS + (call ? e->slots[suit] - suit : 0);
        e->rows[move][1] = MOVES - PASS + call + alone;
    }
}

static inline int standing(const Encoding *e, int card) { return count(e->live & above(card)); }

static inline int place_of(const Encoding *e, int card) {
    return e->slots[ranked_suit(card)] * STANDINGS + standing(e, card);
}

static inline int note_suits(const Hand *h, const Sight *s, Encoding *e, int base) {
    int patterns[SLOTS] = {0}, keys[SLOTS] = {0};
    EACH(card, s->hand) patterns[ranked_suit(card)] |= 512 >> standing(e, card);
    for (int suit = 0; suit < 4; suit++) {
        Set cards = printed(suit);
        if (suit != h->trump)
            keys[suit] = 1 << 24 | !!(s->led & cards) << 23 | count(s->hand & cards) << 20 | patterns[suit] << 8
                | count(s->unseen & cards) << 3 | (suit == (h->trump ^ 1)) << 2 | suit;
    }
    for (int suit = 0; suit < SLOTS; suit++) {
        int slot = 0;
        if (suit < 4) slot = 1 + (keys[0] > keys[suit]) + (keys[1] > keys[suit]) + (keys[2] > keys[suit]) + (keys[3] > keys[suit]);
        e->slots[suit] = slot;
        if (suit == h->trump) continue;
        Set cards = suit_cards(suit);
        int shown = least(count(e->live & cards), 7), kind = (suit == (h->trump ^ 1)) + 2 * (suit == h->upcard / 8);
        NOTE(slot * 304 + ((1024 | patterns[suit]) >> (10 - shown)));
        NOTE(slot * 304 + 256 + least(count(s->hand & cards), 3) * 11 + count(s->unseen & cards));
        if (kind && suit < 4) NOTE(slot * 304 + 300 + kind);
    }
    return base + SLOTS * 304;
}

static void encode_card(const Table *t, const Sight *s, Encoding *e) {
    const Hand *h = &t->hand;
    int seat = h->turn, trump = h->trump, upcard = ranked_card(h->upcard, trump);
    e->live = s->hand | s->unseen | s->best;
    int base = note_suits(h, s, e, note_rules(&h->rules, e));
    GROUP(PLACES, EACH(card, s->hand) NOTE(place_of(e, card)))
    GROUP(SEATS * MANNERS * SLOTS * 6, for (const Played *p = t->played; p < t->played + t->plays; p++)
        if (p->seat != seat)
            NOTE(((seats_between(h, seat, p->seat) * MANNERS + p->manner) * SLOTS + e->slots[ranked_suit(p->card)]) * 6
                 + least(standing(e, p->card), 5)))
    GROUP(SEATS * SLOTS, for (int other = 0; other < h->rules.players; other++)
        if (other != seat) EACH(suit, t->voids[other]) NOTE(seats_between(h, seat, other) * SLOTS + e->slots[suit]))
    GROUP(2 * PLACES, if (s->led) NOTE(s->ours * PLACES + place_of(e, first(s->best))))
    GROUP(SEATS * SEATS * 2, if (s->led)
        NOTE((h->in_trick * SEATS + seats_between(h, seat, h->winner)) * 2 + (s->led == TRUMPS)))
    GROUP(PLAY + 1, if (!s->led) NOTE(h->phase))
    int maker = seats_between(h, seat, h->maker), dealer = seats_between(h, seat, h->dealer);
    int defender = h->lone_defender == NOBODY ? 0 : 1 + (h->lone_defender != left_of(h, h->maker));
    int role = maker * 2 + h->alone;
    GROUP(12 * 15, NOTE(role * 15 + h->makers_tricks * 3 + tricks_lost(h)))
    GROUP(12 * 12, NOTE(role * 12 + dealer * 2 + t->second_round))
    GROUP(12 * 3, if (defender) NOTE(role * 3 + defender))
    GROUP(2 * 9, NOTE(t->picked_up * 9 + upcard_rank(h)))
    GROUP(SEATS * STANDINGS, if (s->unseen & BIT(upcard)) NOTE(dealer * STANDINGS + standing(e, upcard)))

    e->rows[PASS][0] = e->rows[PASS][1] = PLACES + 40, e->rows[ALONE][0] = e->rows[ALONE][1] = PLACES + 41;
    EACH(move, legal_moves(h) & (BIT(CARDS) - 1)) {
        int card = ranked_card(move, trump), suit = ranked_suit(card), effect = h->phase == PLAY;
        if (s->led) effect = !(beating(first(s->best)) & BIT(card)) ? 2 : s->threats & beating(card) ? 3 : 4;
        bool bottom = lowest(s->hand & suit_cards(suit)) == BIT(card);
        e->rows[move][0] = place_of(e, card);
        e->rows[move][1] = PLACES + effect * 8 + (s->ours || h->phase == GIFT) * 4 + (suit == TRUMP_SUIT) * 2 + bottom;
    }
}

/* `s` is not read during the bidding. */
static inline void encode(const Table *t, const Sight *s, Encoding *e) {
    e->features.count = 0;
    if (is_bidding(&t->hand)) encode_bid(&t->hand, e);
    else encode_card(t, s, e);
}
