/* One hand of euchre on the masks of euchre/players/masks.py, and what the seat to move sees of it.
 * Seat 3 deals, so a seat's number is its first turn to bid. */

enum { TRUMPS = 0x7F << 17, ACES = 1 << 5 | 1 << 11 | 1 << 16, DEALER = 3, PASS = 0 };
enum { BIDDING, DISCARDING, PLAYING, OVER };
static const int SUITS[4] = {0x3F, 0x3F << 6, 0x1F << 12, TRUMPS};

typedef struct {
    int no_stick, canadian, loner_leads; /* house rules */
    int phase, turn, seat, maker, alone, taken;
    int up_suit, upcard, hands[4]; /* plain while bidding, then ranked */
    int discard, gone; /* `gone` is earlier tricks and an upcard that was turned down */
    int trick[4], waiting, led, best, winner, made, lost;
    int voids[4], played[4][3]; /* cards that each seat has led, followed with, and thrown */
    int net;                    /* to seats 0 and 2, once the hand is over */
} Table;

int layouts[4][24]; /* each plain card's ranked bit, by trump */

#define EACH(card, mask) for (int rest = (mask), card; (card = rest & -rest); rest ^= card)
static inline int place(int card) { return __builtin_ctz(card); }
static inline int count(int mask) { return __builtin_popcount(mask); }
static inline int lowest(int mask) { return mask & -mask; }
static inline int suit_number(int card) {
    return (card >= 1 << 6) + (card >= 1 << 12) + (card >= 1 << 17);
}
static inline int suit_of(int card) { return SUITS[suit_number(card)]; }
static inline int beating(int card) { return (suit_of(card) | TRUMPS) & -(card << 1); }
static inline int away(const Table *t, int seat) { return t->alone && seat == (t->maker ^ 2); }
static inline int after(const Table *t, int seat) {
    return (seat + 1 + away(t, (seat + 1) & 3)) & 3;
}
static inline int own_discard(const Table *t) { return t->seat == DEALER ? t->discard : 0; }
static inline int on_table(const Table *t) {
    return t->trick[0] | t->trick[1] | t->trick[2] | t->trick[3];
}

static inline int unseen(const Table *t) {
    return 0xFFFFFF & ~(t->gone | on_table(t) | t->hands[t->seat] | own_discard(t));
}

static inline int may_hold(const Table *t, int seat) {
    return away(t, seat) ? 0 : unseen(t) & ~t->voids[seat];
}

static int ranked(int mask, int trump) {
    int cards = 0;
    EACH(card, mask) cards |= layouts[trump][place(card)];
    return cards;
}

/* Bids 1 to 8 name the upcard's suit, next, and the other two, each with partner and then alone. */
static int named_suit(const Table *t, int nth) {
    return nth < 2 ? t->up_suit ^ 2 * nth : (~t->up_suit & 1) + 2 * (nth - 2);
}

/* A bit for each legal bid or card. */
static int legal(const Table *t) {
    int hand = t->hands[t->seat];
    if (t->phase != BIDDING) return hand & t->led ? hand & t->led : hand;
    if (t->turn <= DEALER) return t->turn == 1 && t->canadian ? 5 : 7;
    return 0x1F8 | (t->turn < 7 || t->no_stick);
}

static void open_play(Table *t) {
    t->phase = PLAYING, t->waiting = 4 - t->alone;
    t->seat = after(t, t->alone && t->loner_leads ? t->maker : DEALER);
}

static void bid(Table *t, int move) {
    if (move == PASS) {
        t->seat = ++t->turn & 3;
        if (t->turn == 8) t->phase = OVER;
        return;
    }
    int trump = named_suit(t, (move - 1) / 2);
    t->maker = t->seat, t->alone = (move - 1) & 1;
    t->taken = t->turn <= DEALER && !away(t, DEALER);
    for (int seat = 0; seat < 4; seat++) t->hands[seat] = ranked(t->hands[seat], trump);
    t->upcard = ranked(t->upcard, trump);
    if (t->taken) t->hands[DEALER] |= t->upcard, t->phase = DISCARDING, t->seat = DEALER;
    else t->gone = t->upcard, open_play(t);
}

static void play(Table *t, int card) {
    int seat = t->seat, how = !t->led ? 0 : card & t->led ? 1 : 2;
    t->hands[seat] ^= card, t->trick[seat] = card, t->played[seat][how] |= card;
    if (!t->led || card & beating(t->best)) t->best = card, t->winner = seat;
    if (!t->led) t->led = suit_of(card);
    if (how == 2) t->voids[seat] |= t->led;
    t->seat = after(t, seat);
    if (--t->waiting) return;
    if ((t->winner ^ t->maker) & 1) t->lost++;
    else t->made++;
    t->gone |= on_table(t);
    memset(t->trick, 0, sizeof t->trick);
    t->seat = t->winner, t->waiting = 4 - t->alone, t->led = t->best = 0;
    int points = t->lost == 3 ? -2 : t->made == 5 ? 2 << t->alone : t->made >= 3 && t->lost;
    if (points) t->phase = OVER, t->net = t->maker & 1 ? -points : points;
}

static void make(Table *t, int move) {
    if (t->phase == BIDDING) bid(t, move);
    else if (t->phase == PLAYING) play(t, 1 << move);
    else t->hands[DEALER] ^= t->discard = 1 << move, open_play(t);
}

/* The cards that euchre/players/thrift.py allows, leaving aside certain tricks. */
static int spare(int hand, int theirs) {
    int low = 0, idle = 0;
    for (int suit = 0; suit < 3; suit++) low |= lowest(hand & SUITS[suit]);
    if (!(low & ~ACES)) return low ? low : lowest(hand);
    EACH(card, low & ~ACES) if (!(theirs & suit_of(card) & (card - 1))) return low & ~ACES;
    EACH(card, low & ACES) if (!(theirs & suit_of(card))) idle |= card;
    return (low & ~ACES) | idle;
}

static int thrifty(const Table *t) {
    int seat = t->seat, hand = t->hands[seat], cards = 0;
    if (t->phase == BIDDING) return legal(t);
    if (t->phase == DISCARDING) return spare(hand, 0xFFFFFF);
    if (!t->led) {
        int others = unseen(t), last = 0, first = 0;
        EACH(card, hand) {
            if (!(last & suit_of(card)) || others & (card - last)) cards |= first = card;
            else if (!(card & TRUMPS || others & suit_of(card) & -card || away(t, seat ^ 2)))
                cards ^= first | card, first = card;
            last = card;
        }
        return cards;
    }
    int behind = after(t, seat);
    int threats = t->waiting > 1 && (behind ^ seat) & 1 ? may_hold(t, behind) : 0;
    int left = (t->winner ^ seat) & 1 ? -1 : threats & beating(t->best);
    EACH(card, legal(t) & beating(t->best))
        if ((threats & beating(card)) != left) cards |= card, left = threats & beating(card);
    if (hand & t->led) return cards | lowest(hand & t->led);
    return cards | spare(hand, may_hold(t, (seat + 1) & 3) | may_hold(t, (seat + 3) & 3));
}

/* The features of euchre/players/features.py. Each group takes the next `size` numbers. */
#define NOTE(number) (f->active[f->count++] = base + (number))
#define GROUP(size, notes) { notes; base += size; }

/* A card's place, moved up past the higher cards of its suit that are out of play. */
static inline int standing(const Table *t, int card) {
    return place(card) + count((t->gone | own_discard(t)) & suit_of(card) & -card);
}

static inline int output_of(const Table *t, int move) {
    return t->phase == BIDDING ? move : standing(t, 1 << move);
}

static void bidding_features(const Table *t, Features *f) {
    int base = 0, hand = ranked(t->hands[t->seat], t->up_suit);
    int upcard = place(ranked(t->upcard, t->up_suit)) - 17;
    GROUP(24, EACH(card, hand) NOTE(place(card)))
    GROUP(8 * 24, EACH(card, hand) NOTE(t->turn * 24 + place(card)))
    GROUP(8, NOTE(t->turn))
    GROUP(8 * 7, NOTE(t->turn * 7 + upcard))
    for (int nth = 0; nth < 4; nth++)
        GROUP(6, NOTE(count(ranked(t->hands[t->seat], named_suit(t, nth)) & TRUMPS)))
    GROUP(3, if (t->no_stick) NOTE(0); if (t->canadian) NOTE(1); if (t->loner_leads) NOTE(2))
}

static void card_features(const Table *t, Features *f) {
    int base = 0, seat = t->seat, hand = t->hands[seat], held = 0, out = unseen(t);
    int role = ((seat - t->maker) & 3) * 2 + t->alone;
    EACH(card, hand) held |= 1 << standing(t, card);
    GROUP(24, EACH(card, hand) NOTE(place(card)))
    GROUP(24, EACH(card, held) NOTE(place(card)))
    for (int suit = 0; suit < 4; suit++) {
        GROUP(1 << count(SUITS[suit]), NOTE((held & SUITS[suit]) >> place(SUITS[suit])))
        GROUP(8, NOTE(count(out & SUITS[suit])))
    }
    for (int nth = 0; nth < 4; nth++)
        for (int how = 0; how < 3; how++)
            GROUP(24, EACH(card, t->played[(seat + nth) & 3][how]) NOTE(place(card)))
    for (int nth = 1; nth < 4; nth++) {
        int other = (seat + nth) & 3;
        GROUP(24, if (t->trick[other]) NOTE(standing(t, t->trick[other])))
        GROUP(4, for (int suit = 0; suit < 4; suit++) if (t->voids[other] & SUITS[suit]) NOTE(suit))
    }
    GROUP(2 * 24, if (t->led) NOTE(((t->winner ^ seat) & 1) * 24 + standing(t, t->best)))
    GROUP(5 * 5, NOTE(t->waiting * 5 + (t->led ? suit_number(lowest(t->led)) : 4)))
    GROUP(8 * 15, NOTE(role * 15 + t->made * 3 + t->lost))
    GROUP(8 * 8, NOTE(role * 8 + t->turn))
    GROUP(24, if (!t->taken) NOTE(place(t->upcard)))
    GROUP(4 * 7, if (t->taken && t->upcard & (out | hand))
                     NOTE((DEALER - seat) * 7 + standing(t, t->upcard) - 17))
    GROUP(1, if (t->alone && t->loner_leads) NOTE(0))
}

static void features_of(const Table *t, Features *f) {
    f->count = 0;
    (t->phase == BIDDING ? bidding_features : card_features)(t, f);
}
