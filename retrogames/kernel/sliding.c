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

/* ---- Tables: breadth first from the goal. A state is placing * cells + gap. ---- */

typedef struct {
    Frame frame;
    uint32_t cells;
    Bits all, has_left, has_right; /* sets of cells */
    uint8_t *table, *seen;         /* `seen` has a bit for each state */
    uint32_t *queue;
    size_t queued, room;
} Builder;

static Bits beside(const Builder *b, Bits set) {
    int columns = b->frame.columns;
    return (set & b->has_left) >> 1 | (set & b->has_right) << 1 | set >> columns | set << columns;
}

/* Where the gap can go without moving a tile of the group. */
static Bits region(const Builder *b, uint32_t gap, Bits taken) {
    Bits free = b->all & ~taken, reached = 0;
    for (Bits grown = BIT(gap); grown != reached; grown |= beside(b, grown) & free) reached = grown;
    return reached;
}

/* False if memory is short. */
static bool reach(Builder *b, uint32_t placing, uint32_t gap, Bits taken, uint8_t distance) {
    uint32_t first = placing * b->cells;
    if (b->seen[(first + gap) / 8] >> (first + gap) % 8 & 1) return true;
    EACH(cell, region(b, gap, taken)) {
        b->seen[(first + cell) / 8] |= (uint8_t)(1 << (first + cell) % 8);
        if (b->frame.by_gap) b->table[first + cell] = distance;
    }
    if (!b->frame.by_gap) b->table[placing] = MIN(b->table[placing], distance);
    if (b->queued == b->room) {
        uint32_t *queue = realloc(b->queue, (b->room = 2 * b->room + 1024) * sizeof *queue);
        if (!queue) return false;
        b->queue = queue;
    }
    b->queue[b->queued++] = first + gap;
    return true;
}

static bool reach_from(Builder *b, uint32_t state, int tiles, uint8_t distance) {
    uint32_t placing = state / b->cells, cells[MOST_CELLS], weight = 1;
    Bits taken = 0;
    for (uint32_t i = 0, rest = placing; i < (uint32_t)tiles; i++, rest /= b->cells)
        taken |= BIT(cells[i] = rest % b->cells);
    Bits gaps = region(b, state % b->cells, taken);
    for (int i = 0; i < tiles; i++, weight *= b->cells)
        EACH(gap, gaps & beside(b, BIT(cells[i]))) {
            uint32_t moved = placing + ((uint32_t)gap - cells[i]) * weight;
            Bits now_taken = taken ^ BIT(cells[i]) ^ BIT(gap);
            if (!reach(b, moved, cells[i], now_taken, distance)) return false;
        }
    return true;
}

/* Fills the table of a group of tiles. False if memory is short. */
EXPORT bool sliding_table(const Frame *frame, const int *group, int tiles, uint8_t *table) {
    Builder b = {.frame = *frame, .table = table};
    b.cells = (uint32_t)(frame->rows * frame->columns);
    for (int cell = 0; cell < (int)b.cells; cell++) {
        b.all |= BIT(cell);
        if (cell % frame->columns) b.has_left |= BIT(cell), b.has_right |= BIT(cell - 1);
    }
    uint32_t home = 0, placings = 1;
    Bits taken = 0;
    for (int i = 0; i < tiles; i++, placings *= b.cells)
        home += (uint32_t)(group[i] - 1) * placings, taken |= BIT(group[i] - 1);
    memset(table, UNREACHED, frame->by_gap ? placings * b.cells : placings);
    bool is_well = ZEROED(b.seen, placings * b.cells / 8) && reach(&b, home, b.cells - 1, taken, 0);
    for (uint8_t distance = 1; is_well && b.queued; distance++) {
        size_t layer = b.queued;
        for (size_t i = 0; is_well && i < layer; i++)
            is_well = reach_from(&b, b.queue[i], tiles, distance);
        if (is_well) memmove(b.queue, b.queue + layer, (b.queued -= layer) * sizeof *b.queue);
    }
    free(b.seen);
    free(b.queue);
    return is_well;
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
