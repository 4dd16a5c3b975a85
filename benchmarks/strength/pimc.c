/* An open-hand euchre solver for the plain-PIMC baseline, on the ranked masks of
 * euchre/players/masks.py. It is the search of euchre/players/solver.py, a hundred times faster. */
#include <string.h>

enum { TRUMPS = 0x7F << 17, SLOTS = 1 << 12 };

static int hands[4], following[4], maker, players;
static struct { unsigned key, deal; int takes; } known[SLOTS];
static unsigned deal;

static int suit_of(int card) {
    return card & TRUMPS ? TRUMPS : card >> 12 ? 0x1F << 12 : card >> 6 ? 0x3F << 6 : 0x3F;
}

static int beating(int card) { return (suit_of(card) | TRUMPS) & -(card << 1); }

static int lead(int seat, int need, int spare);

/* Whether the makers take `need` more tricks, losing at most `spare`, when `seat` picks from
 * `cards`. */
static int search(int seat, int cards, int waiting, int led, int best, int winner, int need,
                  int spare) {
    int hand = hands[seat], making = !((seat ^ maker) & 1), last = 0;
    int others = ((hands[0] | hands[1] | hands[2] | hands[3]) ^ hand) | best;
    while (cards) {
        int card = 1 << (31 - __builtin_clz(cards)), takes;
        int equal = last & suit_of(card) && !(others & (last - card));
        cards ^= last = card;
        if (equal) continue;
        int wins = !led || card & beating(best), taker = wins ? seat : winner;
        hands[seat] = hand ^ card;
        if (waiting > 1) {
            int next = following[seat], suit = led ? led : suit_of(card);
            takes = search(next, hands[next] & suit ? hands[next] & suit : hands[next], waiting - 1,
                           suit, wins ? card : best, taker, need, spare);
        } else if ((taker ^ maker) & 1) {
            takes = spare > 0 && lead(taker, need, spare - 1);
        } else {
            takes = need == 1 || lead(taker, need - 1, spare);
        }
        hands[seat] = hand;
        if (takes == making) return making;
    }
    return !making;
}

static int lead(int seat, int need, int spare) {
    unsigned key = hands[0] | hands[1] | hands[2] | hands[3] | seat << 24 | need << 26;
    unsigned slot = key * 2654435761u >> 20;
    if (known[slot].key != key || known[slot].deal != deal) {
        int takes = search(seat, hands[seat], players, 0, 0, seat, need, spare);
        known[slot].key = key, known[slot].deal = deal, known[slot].takes = takes;
    }
    return known[slot].takes;
}

/* 0 if the makers are euchred, 1 if they make it, 2 for a march, when `seat` picks from `cards`.
 * `state` is four hands (0 for one that sits out), who follows each seat, and then as below. */
int ending(const int *state, int cards) {
    memcpy(hands, state, sizeof hands);
    memcpy(following, state + 4, sizeof following);
    maker = state[8], players = state[9], deal++;
    int seat = state[10], waiting = state[11], led = state[12], best = state[13];
    int winner = state[14], made = state[15], lost = state[16];
    if (lost > 2) return 0;
    if (made < 3 && !search(seat, cards, waiting, led, best, winner, 3 - made, 2 - lost)) return 0;
    return 1 + (!lost && search(seat, cards, waiting, led, best, winner, 5 - made, 0));
}
