/* One hand on the C engine, driven and questioned by mirror.py. */
#include "features.h"

static Hand hand;   /* played to its last card */
static Table table; /* the same with its history, until the score is certain */

void deal(const Rules *rules, int dealer, const int8_t *cards) {
    table = (Table){.hand = hand = dealt(*rules, dealer, cards)};
}

void follow(int move) {
    make_move(&hand, move);
    if (!is_over(&table.hand)) advance(&table, move);
}

int turn(void) { return is_over(&hand) ? NOBODY : hand.turn; }
Set legal(void) { return legal_moves(&hand); }
Set held(int seat) { return hand.held[seat]; }
bool redealt(void) { return hand.phase == REDEALT; }
int points(int seat) { return points_of(&hand, seat); }
int penalty(int offender, int seat) { return penalty_points(&hand, offender, seat); }

bool game_over(const int *score, int sides, int points, bool win_by_two, int hands, int played) {
    return game_is_over(score, sides, points, win_by_two, hands, played);
}

/* Encode the position as the trainer would, and return the moves that it tells apart. */
Set encoded(Encoding *e) {
    const Hand *h = &table.hand;
    Sight s = is_bidding(h) ? (Sight){0} : sight_of(&table);
    encode(&table, &s, e);
    Set moves = legal_moves(h);
    return moves < BIT(CARDS) ? unranked(distinct_cards(h, &s), moves, h->trump) : moves;
}
