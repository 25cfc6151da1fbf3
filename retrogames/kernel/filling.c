/* The bottom of the packing tree: always fill the first free cell.
 *
 * The free cells are numbered afresh. All before the first free one are covered and all far
 * beyond it are free, so a position is that cell, a 64-bit *window* on those after it, and the
 * *hand*, which has a counter for each kind. A counter's top bit is set while a copy is left.
 *
 * The placements that begin on a cell are kept in *blocks* of 64, and are never tested one by one.
 * For each byte of the window and of the hand, a block has a table of those that it allows:
 *
 *     options = by_window[0][byte 0] & by_window[1][byte 1] & ... & by_hand[0][byte 0] & ...
 *
 * On a narrow board the same position is reached in many ways, so its count is kept in a *memo*.
 */

#include "packing.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    BLOCK = 64,
    WIDEST = 63, /* the cells that a placement may span */
    HAND_BITS = 32,
    WAITING = -1,

    /* These are as measured. */
    NARROW = 22,            /* with no wider span, a memo beats a better order */
    LARGEST_TREE = 1000000, /* nodes: a larger one gains by a branch of least choice first */
    LAST_PIECES = 8,        /* where the size cannot be told, or in a dive: too few for that */
    LAST_CELLS = 20,        /* quicker to fill than to remember */
    FIRST_MEMO = 1 << 10,
    LARGEST_MEMO = 1 << 20,
};

typedef struct {
    Bits (*tables)[256]; /* the window's and then the hand's; NULL until they are first wanted */
    const Option *options;
    int count, cell;
    int more; /* the cell's next block, or 0 */
} Block;

/* A position with some options. If it is to be remembered, it stays under its children with the
 * depth WAITING, and with the number of solutions so far in place of its options. */
typedef struct {
    Bits window, options;
    uint32_t hand;
    int block, depth;
    int placement; /* the last one made */
} Frame;

typedef struct {
    Bits window;
    uint32_t hand, solutions;
    uint64_t block; /* numbered on from one set-up to the next, so that none need be erased */
} Memory;

typedef struct {
    uint32_t unit, flag;
    int last_cell;  /* on which it can begin */
    bool is_needed; /* in every copy */
} Counter;

struct Filler {
    int cells, *numbers;  /* the free cells, and each board cell's number among them */
    int count, *possible; /* the placements */
    Bits *marked;         /* the same, for sorting them */
    Option *options;      /* and again, by first cell */
    int *starts;          /* where each cell's begin */
    Block *blocks;        /* block n is the first of cell n; the one after the last is the goal */
    Bits (*tables)[256];
    size_t table_room, tables_used;
    int window_bytes, hand_bytes;

    int kinds;
    Counter *counters;
    uint32_t hand;
    bool has_minimums; /* which a covered board might fall short of */

    Frame *stack, *top;
    size_t stack_room;
    int *path; /* by depth, the placements made */
    uint64_t solutions;

    Memory *memo;
    uint64_t memo_size, stored, first_block, block_count;
    int last_remembered; /* the last cell at which a position is */
};

Filler *filler_new(const Search *s) {
    Filler *f = calloc(1, sizeof *f);
    int count = s->placement_count;
    if (f && ZEROED(f->numbers, s->cells) && ZEROED(f->starts, s->cells + 1) &&
        ZEROED(f->path, s->cells + 1) && ZEROED(f->marked, count / 64) &&
        ZEROED(f->counters, s->kind_count) && ZEROED(f->options, count) &&
        ZEROED(f->possible, count) && ZEROED(f->blocks, s->cells + 1 + count / BLOCK) &&
        ZEROED(f->memo, f->memo_size = FIRST_MEMO)) {
        f->kinds = s->kind_count;
        f->first_block = 1;
        return f;
    }
    filler_free(f);
    return NULL;
}

void filler_free(Filler *f) {
    if (!f) return;
    void *arrays[] = {f->numbers, f->possible, f->marked, f->options, f->starts, f->blocks,
                      f->tables,  f->counters, f->stack,  f->path,    f->memo};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    free(f);
}

/* ---- Setting up ---- */

/* False if the counters need too many bits. */
static bool deal_hand(Filler *f, const Search *s) {
    int bits = 0, needed = 0, area = 0;
    for (int k = 0; k < f->kinds; k++) needed += MAX(s->kinds[k].least, 0) * s->kinds[k].size;
    f->hand = 0;
    for (int k = 0; k < f->kinds; k++) {
        const Kind *kind = &s->kinds[k];
        int least = MAX(kind->least, 0), most = least + (s->free - needed) / kind->size;
        most = MIN(MIN(most, kind->most), kind->possible);
        f->counters[k] = (Counter){0};
        if (most <= 0) continue;
        int width = most > 1 ? highest((Bits)most - 1) + 2 : 1;
        if (bits + width > HAND_BITS) return false;
        uint32_t unit = 1u << bits, flag = unit << (width - 1);
        f->counters[k] = (Counter){unit, flag, 0, most == least};
        f->hand += flag + (uint32_t)(most - 1) * unit;
        bits += width, area += most * kind->size;
    }
    f->has_minimums = needed && (area > s->free || !s->free);
    f->hand_bytes = MAX(2, (bits + 7) / 8);
    return true;
}

/* Numbers the free cells, and lists the possible placements. */
static void gather(Filler *f, const Search *s) {
    f->cells = f->count = 0;
    for (int cell = 0; cell < s->cells; cell++)
        if (s->owners[cell] == NONE) f->numbers[cell] = f->cells++;
    /* Not in the list's own order, which depends on what was searched before, but last first. */
    int last = s->placement_count - 1, words = s->placement_count / 64 + 1;
    CLEAR(f->marked, words);
    for (int i = 0; s->free && i < s->nodes[s->depth].possible; i++)
        f->marked[(last - s->list[i]) / 64] |= BIT((last - s->list[i]) % 64);
    for (int word = 0; word < words; word++)
        EACH(bit, f->marked[word]) f->possible[f->count++] = last - 64 * word - (int)bit;
}

/* With its cells counted from `first`. They are none if they do not fit in a window. */
static Option option_for(const Filler *f, const Search *s, int placement, int first) {
    const Placement *p = &s->placements[placement];
    Option option = {0, f->counters[p->kind].unit, f->counters[p->kind].flag, placement};
    for (int i = 0; i < s->kinds[p->kind].size; i++) {
        int offset = f->numbers[p->cells[i]] - first;
        if (offset >= WIDEST) return (Option){0};
        option.cells |= BIT(offset);
    }
    return option;
}

/* Numbers the cells again, in the best order to be found. Gives the size of its tree. */
static int64_t reorder(Filler *f, const Search *s) {
    int places[64];
    for (int i = 0; i < f->count; i++) f->options[i] = option_for(f, s, f->possible[i], 0);
    int64_t size = choose_order(f->options, f->count, f->cells, f->hand, places);
    for (int cell = 0; cell < s->cells; cell++)
        if (s->owners[cell] == NONE) f->numbers[cell] = places[f->numbers[cell]];
    return size;
}

static int first_cell(const Filler *f, const Search *s, int placement) {
    const Placement *p = &s->placements[placement];
    int first = f->cells;
    for (int i = 0; i < s->kinds[p->kind].size; i++) first = MIN(first, f->numbers[p->cells[i]]);
    return first;
}

/* Sorts the options by first cell. Gives the most cells that one spans, or more if too many. */
static int sort_options(Filler *f, const Search *s) {
    Bits spanned = 1;
    CLEAR(f->starts, f->cells + 2);
    for (int i = 0; i < f->count; i++) f->starts[first_cell(f, s, f->possible[i]) + 2]++;
    for (int cell = 0; cell < f->cells; cell++) f->starts[cell + 2] += f->starts[cell + 1];
    for (int k = 0; k < f->kinds; k++) f->counters[k].last_cell = 0;
    for (int i = 0; i < f->count; i++) {
        int first = first_cell(f, s, f->possible[i]);
        Option option = option_for(f, s, f->possible[i], first);
        if (!option.cells) return WIDEST + 1;
        f->options[f->starts[first + 1]++] = option;
        spanned |= option.cells;
        Counter *counter = &f->counters[s->placements[option.placement].kind];
        counter->last_cell = MAX(counter->last_cell, first);
    }
    return highest(spanned) + 1;
}

/* False if memory is short. */
static bool make_blocks(Filler *f) {
    int count = f->cells + 1, most_options = 0;
    for (int cell = 0; cell <= f->cells; cell++) {
        int start = f->starts[cell], end = cell < f->cells ? f->starts[cell + 1] : start;
        most_options = MAX(most_options, end - start);
        for (Block *block = &f->blocks[cell];; block = &f->blocks[block->more = count++]) {
            *block = (Block){NULL, &f->options[start], MIN(end - start, BLOCK), cell, 0};
            if ((start += BLOCK) >= end) break;
        }
    }
    f->first_block += f->block_count, f->block_count = (uint64_t)count;
    f->tables_used = 0;
    size_t tables = (size_t)count * (size_t)(f->window_bytes + f->hand_bytes);
    size_t frames = (size_t)(f->cells + 2) * (BLOCK + 1) * (size_t)(most_options / BLOCK + 1);
    if (tables > f->table_room) {
        free(f->tables);
        f->table_room = (f->tables = malloc(tables * sizeof *f->tables)) ? tables : 0;
    }
    if (frames > f->stack_room) {
        free(f->stack);
        f->stack_room = (f->stack = malloc(frames * sizeof *f->stack)) ? frames : 0;
    }
    return f->tables && f->stack;
}

/* Makes ready to search below the newest node, if that is the quicker way. */
bool filler_prepare(Search *s, int pieces) {
    Filler *f = s->filler;
    if ((s->seed && pieces > LAST_PIECES) || !deal_hand(f, s)) return false;
    gather(f, s);
    s->budget -= 8 * f->count;
    int span = sort_options(f, s);
    bool is_narrow = span <= NARROW;
    if (!is_narrow && f->cells <= WIDEST) {
        if (reorder(f, s) > LARGEST_TREE) return false;
        span = sort_options(f, s);
    } else if (!is_narrow && (span > WIDEST || pieces > LAST_PIECES)) {
        return false;
    }
    f->window_bytes = MAX(3, (span + 6) / 8);
    f->last_remembered = is_narrow ? f->cells - LAST_CELLS : NONE;
    if ((s->has_failed |= !make_blocks(f))) return false;
    filler_restart(f);
    return true;
}

/* Entry n is `all`, less what each bit of n rules out by being clear or set. */
static void tabulate(Bits *table, Bits all, const Bits *if_clear, const Bits *if_set) {
    Bits halves[2][16];
    for (int half = 0; half < 2; half++) {
        halves[half][0] = all;
        for (int bit = 0; bit < 4; bit++)
            for (int n = 0; n < 1 << bit; n++) {
                halves[half][n + (1 << bit)] = halves[half][n] & ~if_set[4 * half + bit];
                halves[half][n] &= ~if_clear[4 * half + bit];
            }
    }
    for (int high = 0; high < 16; high++)
        for (int low = 0; low < 16; low++) *table++ = halves[0][low] & halves[1][high];
}

static __attribute__((noinline)) void build_tables(Filler *f, Block *block) {
    static const Bits never[8];
    Bits covering[64] = {0}, needing[HAND_BITS] = {0}, too_late[HAND_BITS] = {0};
    Bits all = block->cell == f->cells; /* the goal has one option, which is never made */
    for (int i = 0; i < block->count; i++) {
        all |= BIT(i);
        EACH(offset, block->options[i].cells) covering[offset] |= BIT(i);
        needing[lowest(block->options[i].flag)] |= BIT(i);
    }
    for (const Counter *counter = f->counters; counter < f->counters + f->kinds; counter++)
        if (counter->is_needed && counter->last_cell < block->cell)
            too_late[lowest(counter->flag)] = all;
    Bits(*table)[256] = block->tables = f->tables + f->tables_used;
    for (int i = 0; i < f->window_bytes; i++) tabulate(*table++, all, never, covering + 8 * i);
    for (int i = 0; i < f->hand_bytes; i++)
        tabulate(*table++, all, needing + 8 * i, too_late + 8 * i);
    f->tables_used = (size_t)(table - f->tables);
}

/* ---- The memo ---- */

INLINE Memory memory_for(const Filler *f, const Frame *frame) {
    return (Memory){frame->window, frame->hand, 0, f->first_block + (uint64_t)frame->block};
}

/* A position has one slot, and takes it over from whichever was there. */
INLINE Memory *slot_for(const Filler *f, Memory position) {
    uint64_t key = position.window * 0x9e3779b97f4a7c15u +
                   (position.hand + (position.block << 32)) * 0xd6e8feb86659fd93u;
    return &f->memo[key >> 40 & (f->memo_size - 1)];
}

/* The memo starts small, since even untouched memory would slow a short search. */
static bool enlarge_memo(Filler *f) {
    Memory *old = f->memo, *end = old + f->memo_size;
    Memory *larger = calloc(4 * f->memo_size, sizeof *larger);
    if (!larger) return false;
    f->memo = larger, f->memo_size *= 4, f->stored = 0;
    for (const Memory *each = old; each < end; each++)
        if (each->block >= f->first_block) *slot_for(f, *each) = *each;
    free(old);
    return true;
}

static void remember(Search *s, const Frame *frame) {
    Filler *f = s->filler;
    if (++f->stored > f->memo_size && f->memo_size < LARGEST_MEMO)
        s->has_failed |= !enlarge_memo(f);
    Memory position = memory_for(f, frame);
    position.solutions = (uint32_t)(f->solutions - frame->options);
    /* A larger number is counted anew each time, so that no run's sum can overflow. */
    if (position.solutions == f->solutions - frame->options) *slot_for(f, position) = position;
}

INLINE const Memory *recall(const Filler *f, const Frame *frame) {
    Memory wanted = memory_for(f, frame), *had = slot_for(f, wanted);
    bool is_it = had->window == wanted.window && had->hand == wanted.hand;
    return is_it && had->block == wanted.block ? had : NULL;
}

/* ---- Searching ---- */

/* Stacks a position once for each block of its cell that has options. */
INLINE Frame *push(Filler *f, Frame *top, Bits window, uint32_t hand, int number, int placement,
                   int depth, int window_bytes, int hand_bytes) {
    do {
        Block *block = &f->blocks[number];
        if (__builtin_expect(!block->tables, false)) build_tables(f, block);
        Bits(*tables)[256] = block->tables, options = ~(Bits)0;
#pragma GCC unroll 8
        for (int i = 0; i < window_bytes; i++) options &= tables[i][window >> 8 * i & 255];
#pragma GCC unroll 4
        for (int i = 0; i < hand_bytes; i++)
            options &= tables[window_bytes + i][hand >> 8 * i & 255];
        top->window = window, top->options = options, top->hand = hand;
        top->block = number, top->placement = placement, top->depth = depth;
        top += options != 0;
        number = block->more;
    } while (__builtin_expect(number, 0));
    return top;
}

/* Stacks a frame's children. Most have no options and are written over at once, which is quicker
 * than a branch that the processor cannot foresee. */
INLINE Frame *push_children(Filler *f, Frame *top, Frame parent, int window_bytes, int hand_bytes) {
    const Option *options = f->blocks[parent.block].options;
    int cell = f->blocks[parent.block].cell;
    EACH(n, parent.options) {
        Bits window = parent.window | options[n].cells;
        int step = lowest(~window);
        top = push(f, top, window >> step, parent.hand - options[n].unit, cell + step,
                   options[n].placement, parent.depth + 1, window_bytes, hand_bytes);
    }
    return top;
}

void filler_restart(Filler *f) {
    f->top = push(f, f->stack, 0, f->hand, 0, 0, 0, f->window_bytes, f->hand_bytes);
}

/* The stack's frames are the options. A single one is split first, unless it is the goal. */
int filler_options(Filler *f) {
    if (f->top == f->stack + 1) {
        if (f->stack->block == f->cells) return 0;
        f->path[f->stack->depth] = f->stack->placement;
        f->top = push_children(f, f->stack, *f->stack, f->window_bytes, f->hand_bytes);
    }
    return (int)(f->top - f->stack);
}

void filler_enter(Filler *f, int option) {
    filler_options(f);
    *f->stack = f->top[-1 - option];
    f->top = f->stack + 1;
}

/* True once the stack is empty, and false if the budget is spent first. */
INLINE bool run(Search *s, int window_bytes, int hand_bytes) {
    Filler *f = s->filler;
    /* Then the solutions need not be looked at, and the memo's counts stand in for them. */
    bool only_counts = !s->out && !s->nodes[s->depth].rivals && !f->has_minimums;
    uint64_t before = f->solutions;
    int64_t budget = s->budget;
    Frame *top = f->top;
    while (top > f->stack && budget > 0) {
        Frame frame = *--top;
        if (frame.depth == WAITING) {
            remember(s, &frame);
            continue;
        }
        budget -= 4;
        f->path[frame.depth] = frame.placement;
        if (frame.block == f->cells) {
            f->solutions++;
            if (only_counts) continue;
            s->budget = budget - 20;
            found(s, f->path + 1, frame.depth);
            budget = s->budget;
            continue;
        }
        if (f->blocks[frame.block].cell <= f->last_remembered) {
            const Memory *known = recall(f, &frame);
            if (known && (only_counts || !known->solutions)) {
                f->solutions += known->solutions;
                continue;
            }
            top->depth = WAITING, top->options = f->solutions;
            top++;
        }
        top = push_children(f, top, frame, window_bytes, hand_bytes);
    }
    f->top = top, s->budget = budget;
    if (only_counts) {
        s->result->distinct += f->solutions - before;
        s->result->raw += (f->solutions - before) * (uint64_t)(s->symmetry_count + 1);
    }
    return top == f->stack;
}

bool filler_run(Search *s) {
    /* The usual sizes each get a copy of the search, with its loops unrolled. */
    int window_bytes = s->filler->window_bytes, hand_bytes = s->filler->hand_bytes;
    switch (hand_bytes == 2 ? window_bytes : 0) {
    case 3: return run(s, 3, 2);
    case 4: return run(s, 4, 2);
    case 5: return run(s, 5, 2);
    case 6: return run(s, 6, 2);
    default: return run(s, window_bytes, hand_bytes);
    }
}
