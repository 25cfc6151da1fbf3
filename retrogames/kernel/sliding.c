/* Shortest routes of a sliding puzzle: iterative deepening (Korf, 1985) on additive pattern tables
 * (Korf and Felner, 2002).
 *
 * The tiles are split into groups. A group's table says, for every *placing* of its tiles, how
 * often they must move to get home if all other tiles move for nothing. No move belongs to two
 * groups, so the sum over the groups is never more than the moves that are needed.
 *
 * A placing is a number with a digit for each tile of the group: the cell that it is on. Cells are
 * numbered by rows, the gap is tile 0, and tile n belongs on cell n - 1.
 */

#include "kernel.h"

enum { MOST_CELLS = 64, UNREACHED = 255 };
enum { UP, LEFT, RIGHT, DOWN, NO_WAY }; /* that the gap goes; DOWN - way is the way back */

typedef struct {
    int rows, columns;
    int by_gap; /* whether the tables have one more digit, the lowest, for the gap's cell */
} Frame;

/* ---- Tables: breadth first from the goal ----
 *
 * Each placing has the set of cells that the gap has reached there, and a *layer* is the set of
 * placings where that has just grown. A move takes a tile to the other colour of a chessboard, so
 * it never leads to a placing of its own layer.
 */

typedef struct {
    Frame frame;
    int cells, tiles, set_bytes;
    Bits all, has_left, has_right; /* sets of cells */
    uint8_t *table, *gaps;         /* by placing; each set of gaps takes `set_bytes` */
} Builder;

static Bits beside(const Builder *b, Bits set) {
    int columns = b->frame.columns;
    return (set & b->has_left) >> 1 | (set & b->has_right) << 1 | set >> columns | set << columns;
}

/* Without a branch, since the processor could not foresee which cells are new. */
static void reach(const Builder *b, int placing, int gap, Bits *layer) {
    uint8_t *byte = &b->gaps[placing * b->set_bytes + (gap >> 3)];
    layer[placing >> 6] |= (Bits)(~*byte >> (gap & 7) & 1) << (placing & 63);
    *byte |= (uint8_t)(1 << (gap & 7));
}

/* Lets the gap go wherever no tile of the group is in its way, and then moves each such tile. */
static void visit(const Builder *b, int placing, uint8_t distance, Bits *next_layer) {
    int cells[MOST_CELLS];
    uint8_t *set = &b->gaps[placing * b->set_bytes];
    Bits free = b->all, gaps = 0;
    for (int i = 0, rest = placing; i < b->tiles; i++, rest /= b->cells)
        free ^= BIT(cells[i] = rest % b->cells);
    for (int i = 0; i < b->set_bytes; i++) gaps |= (Bits)set[i] << 8 * i;
    for (Bits had = 0; had != gaps; gaps |= beside(b, had) & free) had = gaps;
    for (int i = 0; i < b->set_bytes; i++) set[i] = (uint8_t)(gaps >> 8 * i);
    EACH(gap, b->frame.by_gap ? gaps : 1) {
        uint8_t *entry = &b->table[b->frame.by_gap ? placing * b->cells + (int)gap : placing];
        *entry = MIN(*entry, distance);
    }
    for (int i = 0, weight = 1; i < b->tiles; i++, weight *= b->cells)
        EACH(gap, gaps & beside(b, BIT(cells[i])))
            reach(b, placing + ((int)gap - cells[i]) * weight, cells[i], next_layer);
}

/* Fills the table of a group of tiles. False if memory is short. */
EXPORT bool sliding_table(const Frame *frame, const int *group, int tiles, uint8_t *table) {
    int cells = frame->rows * frame->columns, home = 0, placings = 1;
    Builder b = {*frame, cells, tiles, (cells + 7) / 8, .table = table};
    for (int cell = 0; cell < cells; cell++) {
        b.all |= BIT(cell);
        if (cell % frame->columns) b.has_left |= BIT(cell), b.has_right |= BIT(cell - 1);
    }
    for (int i = 0; i < tiles; i++, placings *= cells) home += (group[i] - 1) * placings;
    memset(table, UNREACHED, (size_t)(frame->by_gap ? placings * cells : placings));
    int words = placings / 64 + 1;
    Bits *layers = NULL; /* two, which take turns */
    bool has_room = ZEROED(b.gaps, placings * b.set_bytes) && ZEROED(layers, 2 * words);
    if (has_room) reach(&b, home, cells - 1, layers);
    for (uint8_t distance = 0, has_more = has_room; has_more; distance++) {
        Bits *layer = layers + distance % 2 * words, *next = layers + (distance + 1) % 2 * words;
        has_more = false;
        for (int word = 0; word < words; word++) {
            EACH(bit, layer[word]) visit(&b, 64 * word + (int)bit, distance, next), has_more = true;
            layer[word] = 0;
        }
    }
    free(b.gaps);
    free(layers);
    return has_room;
}

/* ---- Searching ----
 *
 * A square's goal is its own mirror image in the diagonal, once the tiles are renamed to match.
 * So a position is as far from it as its mirror image is, which gives a second *view* and bound.
 * On other boards the second view repeats the first.
 */

typedef struct {
    const uint8_t *table;
    int group, weight; /* of the tile's digit */
} Digit;

typedef struct {
    const uint8_t **entry; /* of the tile's group */
    int step;              /* what that gains */
} Slide;

typedef struct {
    const uint8_t *entries[MOST_CELLS]; /* by group, its placing's */
    Slide slides[MOST_CELLS][NO_WAY];   /* by tile, and by the way that the gap goes */
    int gaps[MOST_CELLS];               /* by cell, what the gap there adds to an entry */
} View;

/* What Python keeps between slices of one search. */
typedef struct {
    int64_t budget;   /* of nodes */
    int limit, price; /* a move costs 8 of the limit, and each that is still needed `price` */
    int fixed;        /* how many of the choices are not to be changed */
    int length;       /* of the choices: where to go on from, or the route that was found */
    uint8_t choices[1024]; /* the way that the gap goes, at each move */
} Round;

typedef struct {
    Round *round;
    int64_t budget;
    int price, resuming;
    View views[2];
    int board[MOST_CELLS];
    int steps[4];                /* from a cell to its neighbour, each way */
    uint8_t choices[MOST_CELLS]; /* the ways that are open from each cell */
} Search;

typedef enum { EXHAUSTED, FOUND, PAUSED } Outcome;

/* What a view's bound gains as the gap goes one way, to `cell`. */
static inline int gain(const View *view, int tile, Bits way, int gap, int cell) {
    const Slide *slide = &view->slides[tile][way];
    return (*slide->entry)[slide->step + view->gaps[cell]] - (*slide->entry)[view->gaps[gap]];
}

static Outcome descend(Search *s, int depth, int gap, int back, int left, int bound, int mirrored) {
    Round *round = s->round;
    if (!bound || (depth >= s->resuming && s->budget-- <= 0)) {
        round->length = depth;
        return bound ? PAUSED : FOUND;
    }
    Bits ways = s->choices[gap] & ~BIT(back);
    if (depth >= s->resuming) s->resuming = 0;
    else if (depth < round->fixed) ways &= BIT(round->choices[depth]);
    else ways &= -BIT(round->choices[depth]);
    left -= 8;
    EACH(way, ways) {
        int cell = gap + s->steps[way], tile = s->board[cell];
        int after = bound + gain(&s->views[0], tile, way, gap, cell);
        int mirror_after = mirrored + gain(&s->views[1], tile, way, gap, cell);
        if (MAX(after, mirror_after) * s->price > left) continue;
        s->board[gap] = tile;
        Slide plain = s->views[0].slides[tile][way], mirror = s->views[1].slides[tile][way];
        *plain.entry += plain.step, *mirror.entry += mirror.step;
        round->choices[depth] = (uint8_t)way;
        Outcome outcome = descend(s, depth + 1, cell, DOWN - (int)way, left, after, mirror_after);
        if (outcome) return outcome;
        *plain.entry -= plain.step, *mirror.entry -= mirror.step;
        s->board[cell] = tile;
    }
    return EXHAUSTED;
}

/* Sets up a view, and gives its bound. */
static int look(Search *s, View *view, const Frame *frame, const Digit *digits, bool is_mirrored) {
    int cells = frame->rows * frame->columns, side = frame->columns, image[MOST_CELLS], gap = 0;
    for (int cell = 0; cell < cells; cell++) {
        image[cell] = is_mirrored ? cell % side * side + cell / side : cell;
        view->gaps[cell] = frame->by_gap ? image[cell] : 0;
    }
    for (int cell = 0; cell < cells; cell++) {
        int tile = s->board[cell];
        if (!tile) {
            gap = cell;
            continue;
        }
        Digit digit = digits[image[tile - 1] + 1];
        const uint8_t **entry = &view->entries[digit.group];
        *entry = (*entry ? *entry : digit.table) + image[cell] * digit.weight;
        for (int way = 0; way < NO_WAY; way++) /* the mirror swaps up with left, down with right */
            view->slides[tile][way] = (Slide){entry, -s->steps[way ^ is_mirrored] * digit.weight};
    }
    int bound = 0;
    for (const uint8_t **entry = view->entries; *entry; entry++) bound += (*entry)[view->gaps[gap]];
    return bound;
}

/* Goes on with a round from a solvable position. With no round, gives the position's bound. */
EXPORT int sliding_search(const Frame *frame, const Digit *digits, const int *board, Round *round) {
    int columns = frame->columns, cells = frame->rows * columns, gap = 0;
    Search s = {.steps = {-columns, -1, 1, columns}};
    for (int cell = 0; cell < cells; cell++) {
        s.choices[cell] = (uint8_t)((cell >= columns) << UP | (cell % columns > 0) << LEFT |
                                    ((cell + 1) % columns > 0) << RIGHT |
                                    (cell + columns < cells) << DOWN);
        if (!(s.board[cell] = board[cell])) gap = cell;
    }
    int bound = look(&s, &s.views[0], frame, digits, false);
    int mirrored = look(&s, &s.views[1], frame, digits, frame->rows == columns);
    if (!round) return MAX(bound, mirrored);
    s.round = round, s.budget = round->budget, s.price = round->price, s.resuming = round->length;
    int limit = MIN(round->limit, 8 * (int)sizeof round->choices);
    Outcome outcome = descend(&s, 0, gap, NO_WAY, limit, bound, mirrored);
    round->budget = s.budget;
    return (int)outcome;
}
