/* Plain PIMC for any game, on the trainer's engine. pimc.py says what it does. */
#include "../training/chance.h"
#include "../training/mirror.c"

enum { KNOWN = 1 << 16 };

/* The deal that is being solved, in ranked cards. */
static Set hands[SEATS];
static int next[SEATS], makers, players;
static struct { Set key; unsigned deal; bool takes; } known[KNOWN];
static unsigned deals;

static bool lead(int seat, int need, int spare);

/* Whether the makers take `need` more tricks, losing at most `spare`, with every card in sight. */
static bool search(int seat, int waiting, Set led, int best, int winner, Set live, int need, int spare) {
    Set hand = hands[seat], playable = hand & led ? hand & led : hand, others = live & ~hand, cards = 0;
    bool making = makers >> seat & 1;
    int last = NOBODY;
    EACH(card, playable) {
        if (last == NOBODY || !(above(last) & BIT(card)) || others & above(last) & (BIT(card) - 1)) cards |= BIT(card);
        last = card;
    }
    /* Winning cards are tried first, from the top, unless an ally is ahead. */
    Set eager = !led ? cards : (makers >> winner & 1) == making ? 0 : cards & beating(best);
    while (cards) {
        int card = cards & eager ? 63 - __builtin_clzll(cards & eager) : first(cards);
        bool wins = !led || BIT(card) & beating(best), takes;
        int taker = wins ? seat : winner;
        cards ^= BIT(card), hands[seat] = hand ^ BIT(card);
        if (waiting > 1)
            takes = search(next[seat], waiting - 1, led ? led : suit_cards(ranked_suit(card)), wins ? card : best,
                           taker, live, need, spare);
        else if (makers >> taker & 1) takes = need == 1 || lead(taker, need - 1, spare);
        else takes = spare > 0 && lead(taker, need, spare - 1);
        hands[seat] = hand;
        if (takes == making) return making;
    }
    return !making;
}

static Set all_held(void) { return hands[0] | hands[1] | hands[2] | hands[3] | hands[4] | hands[5]; }

static bool lead(int seat, int need, int spare) {
    Set live = all_held(), key = live | (Set)seat << 48 | (Set)need << 52;
    for (int holder = 0; holder < SEATS; holder++) { /* one hand's trumps that nobody can beat */
        int sure = count(hands[holder] & TRUMPS & -BIT(64 - __builtin_clzll((live & ~hands[holder]) | 1)));
        if (makers >> holder & 1 ? sure >= need : sure > spare) return makers >> holder & 1;
    }
    unsigned slot = key * 0x9E3779B97F4A7C15 >> 48;
    if (known[slot].key != key || known[slot].deal != deals) {
        bool takes = search(seat, players, 0, 0, seat, live, need, spare);
        known[slot].key = key, known[slot].deal = deals, known[slot].takes = takes;
    }
    return known[slot].takes;
}

/* The lowest side card, preferring one that empties a suit and keeping aces. */
static int discard(const Hand *h) {
    Set held = ranked(h->held[h->turn], h->trump), choice = lowest(held);
    int cheapest = 99;
    EACH(card, held & ~TRUMPS) {
        Set suit = held & printed(card / 8);
        int cost = card % 8 == ACE ? 20 : (int)card % 8 - 6 * (suit == BIT(card)) + 2 * !!(suit & ACES);
        if (cost < cheapest) cheapest = cost, choice = BIT(card);
    }
    return first(unranked(choice, h->held[h->turn], h->trump));
}

static int best_card(const Hand *h) {
    Set held = ranked(h->held[h->turn], h->trump), top = BIT(63 - __builtin_clzll(held));
    if (!(held & TRUMPS) && held & ACES) top = lowest(held & ACES);
    return first(unranked(top, h->held[h->turn], h->trump));
}

/* Finish a hand whose trump is named: by simple rules until the first lead, and then perfectly. */
static void solve(Hand *h) {
    while (h->phase < PLAY)
        make_move(h, legal_moves(h) & BIT(PASS) ? PASS : h->phase == GIFT ? best_card(h) : discard(h));
    if (is_over(h)) return;
    makers = 0, players = h->rules.players - count(h->sitting_out), deals++;
    for (int seat = 0; seat < SEATS; seat++) {
        bool plays = seat < h->rules.players && !(h->sitting_out >> seat & 1);
        hands[seat] = plays ? ranked(h->held[seat], h->trump) : 0;
        if (plays) next[seat] = next_playing(h, seat), makers |= is_making(h, seat) << seat;
    }
    int best = h->in_trick ? ranked_card(h->best, h->trump) : 0, made = h->makers_tricks, lost = tricks_lost(h);
    Set led = h->in_trick ? suit_cards(h->led == h->trump ? TRUMP_SUIT : h->led) : 0;
    Set live = all_held() | (led ? BIT(best) : 0);
#define TAKES(need, spare) search(h->turn, players - h->in_trick, led, best, h->winner, live, need, spare)
    bool makes = lost < 3 && (made >= 3 || TAKES(3 - made, 2 - lost));
    h->makers_tricks = !makes ? 0 : !lost && TAKES(TRICKS - made, 0) ? TRICKS : 3, h->phase = PLAYED;
}

/* Deal the cards that the mover has not seen. Returns how many deals this one stands for, or 0. */
static double imagine(const Table *t, Hand *h) {
    Set upcard = BIT(h->upcard);
    Set unseen = pack_of(&h->rules) & ~(t->gone | h->held[h->turn] | t->put_away[h->turn]), left = unseen & ~upcard;
    double ways = 1;
    for (int seat = 0; seat < h->rules.players; seat++) {
        if (seat == h->turn) continue;
        Set allowed = ~(Set)0;
        EACH(suit, t->voids[seat]) allowed &= ~following(suit == TRUMP_SUIT ? h->trump : (int)suit, h->trump);
        int size = count(h->held[seat]);
        h->held[seat] = size && seat == h->dealer && t->picked_up ? unseen & upcard & allowed : 0;
        for (size -= count(h->held[seat]); size; size--) {
            if (!(left & allowed)) return 0;
            ways *= count(left & allowed);
            Set card = BIT(any_of(left & allowed));
            h->held[seat] |= card, left ^= card;
        }
    }
    return ways;
}

/* The mean net points of each legal move that names trump or comes after, over `samples` deals. */
void rate_moves(uint64_t seed, int samples, double *means) {
    random_state = seed;
    Set moves = legal_moves(&hand) & (is_bidding(&hand) ? BIT(ALONE) - BIT(CALL) : ~(Set)0);
    double total = 0;
    if (is_over(&table.hand)) return;
    for (int tries = 0; samples && tries < 100000; tries++) {
        Hand deal = hand;
        double ways = imagine(&table, &deal);
        if (!ways) continue;
        samples--, total += ways;
        EACH(move, moves) {
            Hand end = deal;
            make_move(&end, move), solve(&end);
            int left = left_of(&end, hand.turn), right = end.rules.players == 3 ? left_of(&end, left) : left;
            means[move] += ways * (points_of(&end, hand.turn) - (points_of(&end, left) + points_of(&end, right)) / 2.);
        }
    }
    EACH(move, moves) means[move] /= total ? total : 1;
}
