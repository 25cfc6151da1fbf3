/* The top of the packing tree: least choice first, and one of each set of symmetric twins. */

#include "packing.h"

enum {
    WORK_PER_NODE = 20, /* and 1 for each possible placement; a node of filling.c is 4 */
    FEW_PIECES = 4,     /* to place: no longer worth a branch for the sake of symmetry */
};

/* ---- Symmetry ----
 *
 * Solutions are ordered by where the lone kinds lie, and then by what covers each cell. Of those
 * that the symmetries turn into one another, only the least is wanted.
 */

typedef enum { TWIN_IS_LESS, TWIN_IS_GREATER, TWIN_IS_SAME, UNDECIDED } Verdict;

/* Of a placement once it is turned by `map`, or as it is if there is none. */
static uint64_t hash(const Search *s, int placement, const int *map) {
    const Placement *p = &s->placements[placement];
    int kind = s->cells + p->kind;
    uint64_t sum = scrambled((uint64_t)(map ? s->cells + map[kind] : kind) + 1);
    for (int i = 0; i < s->kinds[p->kind].size; i++)
        sum += scrambled((uint64_t)(map ? map[p->cells[i]] : p->cells[i]) + 1);
    return sum;
}

/* Where `by_hash` has the placement with this hash, or would have. */
static int *slot(const Search *s, uint64_t wanted) {
    uint64_t at = wanted & s->hash_mask;
    while (s->by_hash[at] != NONE && s->hashes[s->by_hash[at]] != wanted)
        at = (at + 1) & s->hash_mask;
    return &s->by_hash[at];
}

static int image_of(const Search *s, int symmetry, int placement) {
    const int *map = s->symmetries + symmetry * (s->cells + s->kind_count);
    int image = *slot(s, hash(s, placement, map));
    return image == NONE ? placement : image; /* only a false symmetry gives none */
}

/* The twin has the image of `source` where the solution has `own`. */
static Verdict compare_placements(const Search *s, int symmetry, int source, int own) {
    int twin = image_of(s, symmetry, source);
    if (twin == own) return TWIN_IS_SAME;
    int apart = s->placements[twin].first_cell - s->placements[own].first_cell;
    return (apart ? apart < 0 : twin < own) ? TWIN_IS_LESS : TWIN_IS_GREATER;
}

/* What is placed, against its twin. If that waits for a lone kind, the kind is told so. */
static Verdict compare(Search *s, int symmetry) {
    Verdict verdict = TWIN_IS_SAME;
    for (int i = 0; i < s->lone_count && verdict == TWIN_IS_SAME; i++) {
        Kind *kind = &s->kinds[s->lone[i]];
        if (kind->placement >= 0) {
            verdict = compare_placements(s, symmetry, kind->placement, kind->placement);
        } else if (kind->placement == NONE && s->free) {
            kind->confining |= BIT(symmetry);
            return UNDECIDED;
        }
    }
    const int *sources = s->sources + symmetry * s->cells;
    for (int cell = 0; cell < s->cells && verdict == TWIN_IS_SAME; cell++) {
        int own = s->owners[cell], source = s->owners[sources[cell]];
        if (own == NONE || source == NONE) return UNDECIDED;
        verdict = compare_placements(s, symmetry, source, own);
    }
    return verdict;
}

/* Drops the rivals that have lost. False if one has won. */
static bool is_least(Search *s, Bits *rivals) {
    EACH(symmetry, *rivals) {
        Verdict verdict = compare(s, (int)symmetry);
        if (verdict == TWIN_IS_LESS) return false;
        if (verdict == TWIN_IS_GREATER) *rivals ^= BIT(symmetry);
    }
    return true;
}

/* Whether a lone kind may lie here. The symmetries that leave it in place join `keeping`. */
static bool is_least_place(const Search *s, int placement, Bits symmetries, Bits *keeping) {
    Bits same = 0;
    EACH(symmetry, symmetries) {
        Verdict verdict = compare_placements(s, (int)symmetry, placement, placement);
        if (verdict == TWIN_IS_LESS) return false;
        if (verdict == TWIN_IS_SAME) same |= BIT(symmetry);
    }
    *keeping |= same;
    return true;
}

/* The kind with fewest places comes first, since it will be placed first. Where it leaves a tie,
 * those with most places are likeliest to break it; but optional ones must each be branched on. */
static int lone_rank(const Kind *kind, int fewest) {
    return kind->least && kind->places > fewest ? INT32_MAX - kind->places : kind->places;
}

static void find_lone_kinds(Search *s) {
    int fewest = INT32_MAX;
    for (int k = 0; k < s->kind_count - 1; k++) {
        bool is_lone = s->kinds[k].most == 1;
        for (int i = 0; i < s->symmetry_count; i++)
            is_lone &= s->symmetries[i * (s->cells + s->kind_count) + s->cells + k] == k;
        if (!is_lone) continue;
        s->lone[s->lone_count++] = k;
        fewest = MIN(fewest, s->kinds[k].places);
    }
    for (int i = 1; i < s->lone_count; i++)
        for (int *at = &s->lone[i]; at > s->lone; at--) {
            int k = *at;
            if (lone_rank(&s->kinds[at[-1]], fewest) <= lone_rank(&s->kinds[k], fewest)) break;
            *at = at[-1], at[-1] = k;
        }
}

/* ---- Moves ---- */

/* Makes a move if `step` is 1, and takes it back if -1. */
static void play(Search *s, int move, int step) {
    Kind *kind = &s->kinds[move < 0 ? ~move : s->placements[move].kind];
    kind->most -= step;
    kind->placement = step < 0 ? NONE : move < 0 ? UNUSED : move;
    if (move < 0) return;
    kind->least -= step;
    s->free -= step * kind->size;
    for (int i = 0; i < kind->size; i++)
        s->owners[s->placements[move].cells[i]] = step < 0 ? NONE : move;
}

static bool is_gap(const Search *s, int placement) {
    return s->placements[placement].kind == s->kind_count - 1;
}

static void write_out(Search *s, int *length, int move) {
    if (move >= 0 && !is_gap(s, move)) length[++*length] = move;
}

/* These placements, with the moves made, cover every cell. */
void found(Search *s, const int *placements, int count) {
    Bits rivals = s->nodes[s->depth].rivals;
    for (int i = 0; i < count; i++) play(s, placements[i], 1);
    bool is_wanted = true;
    for (int k = 0; k < s->kind_count; k++) is_wanted &= s->kinds[k].least <= 0;
    is_wanted = is_wanted && is_least(s, &rivals);
    for (int i = 0; i < count; i++) play(s, placements[i], -1);
    if (!is_wanted) return;

    s->result->distinct++;
    s->result->raw += (uint64_t)((s->symmetry_count + 1) / (__builtin_popcountll(rivals) + 1));
    if (!s->out) return;
    int *length = &s->out[s->result->written];
    *length = 0;
    for (int depth = 0; depth < s->depth; depth++) write_out(s, length, s->nodes[depth].move);
    for (int i = 0; i < count; i++) write_out(s, length, placements[i]);
    s->result->written += 1 + *length;
    if (s->result->written + s->cells >= s->out_room) s->budget = 0;
}

/* ---- Nodes ---- */

static bool lies_free(const Search *s, const Placement *p) {
    for (int i = 0; i < s->kinds[p->kind].size; i++)
        if (s->owners[p->cells[i]] != NONE) return false;
    return true;
}

/* The cells that are left over once every kind has its least. */
static int slack(const Search *s) {
    int cells = s->free;
    for (int k = 0; k < s->kind_count; k++) cells -= MAX(s->kinds[k].least, 0) * s->kinds[k].size;
    return cells;
}

/* Brings the placements that are still possible to the front of the list, and counts them by
 * cell and by kind. `print` is that of the last move. */
static void sift(Search *s, Node *node, Bits print) {
    int kept = 0, spare = slack(s);
    Bits keeping = 0;
    for (int i = 0; i < node->possible; i++) {
        int number = s->list[i];
        const Placement *p = &s->placements[number];
        const Kind *kind = &s->kinds[p->kind];
        bool fits = (kind->least > 0) | ((kind->most > 0) & (kind->size <= spare));
        if (s->cells <= 64) fits &= !(p->print & print);
        else fits = fits && (!(p->print & print) || lies_free(s, p));
        if (kind->confining && fits) fits = is_least_place(s, number, kind->confining, &keeping);
        s->list[i] = s->list[kept], s->list[kept] = number;
        kept += fits;
    }
    node->possible = kept;
    CLEAR(s->choices, s->cells);
    for (int k = 0; k < s->kind_count; k++) {
        s->kinds[k].possible = 0;
        if (s->kinds[k].least > 0) node->rivals &= keeping | ~s->kinds[k].confining;
    }
    for (int i = 0; i < kept; i++) {
        const Placement *p = &s->placements[s->list[i]];
        Kind *kind = &s->kinds[p->kind];
        kind->possible++;
        for (int j = 0, size = kind->size; j < size; j++) s->choices[p->cells[j]]++;
    }
}

/* What to branch on. */
typedef struct {
    int cell, kind; /* one is NONE */
    int options;    /* 0 at a dead end */
    bool may_go_unused;
    int pieces; /* about how many are still to be placed */
} Branch;

static Branch least_choice(const Search *s) {
    const Branch dead_end = {NONE, NONE, 0, false, 0};
    const Kind *gap = &s->kinds[s->kind_count - 1];
    int spare = slack(s), gaps = MIN(MIN(gap->most, gap->possible), spare);
    int64_t area = 0, copies = 0;
    for (const Kind *kind = s->kinds; kind < gap; kind++) {
        if (kind->possible < kind->least) return dead_end;
        copies += MIN(kind->most, kind->possible);
        area += (int64_t)MIN(kind->most, kind->possible) * kind->size;
    }
    if (spare < 0 || area + gaps < s->free) return dead_end;

    Branch best = dead_end;
    best.options = INT32_MAX;
    best.pieces = (int)(area > s->free ? copies * s->free / area : copies);
    for (int cell = 0; cell < s->cells; cell++)
        if (s->owners[cell] == NONE && s->choices[cell] < best.options)
            best.cell = cell, best.options = s->choices[cell];
    /* A cell that may stay empty settles less than a piece does, so pieces get a bonus. */
    int64_t fewest = (int64_t)best.options * (1 + gaps * (s->seed ? gaps : 1) / 4);
    for (int k = 0; k < s->kind_count - 1 && fewest; k++) {
        const Kind *kind = &s->kinds[k];
        if (kind->most != 1) continue;
        bool is_needed = kind->least > 0 || (kind->possible && area + gaps - kind->size < s->free);
        bool breaks_symmetry = kind->confining && !is_needed && best.pieces > FEW_PIECES;
        if (breaks_symmetry || (is_needed && kind->possible < fewest)) {
            best = (Branch){NONE, k, kind->possible + !is_needed, !is_needed, best.pieces};
            fewest = breaks_symmetry ? 0 : kind->possible;
        }
    }
    return best;
}

static int rising(const void *a, const void *b) {
    int64_t one = *(const int64_t *)a, other = *(const int64_t *)b;
    return (one > other) - (one < other);
}

static bool covers(const Search *s, const Placement *p, int cell) {
    if (!(p->print & BIT(cell % 64))) return false;
    for (int i = 0; i < s->kinds[p->kind].size; i++)
        if (p->cells[i] == cell) return true;
    return false;
}

static void list_moves(Search *s, Node *node, Branch branch) {
    if (node->start + branch.options > s->move_room) {
        int room = 2 * (node->start + branch.options);
        int64_t *moves = realloc(s->moves, (size_t)room * sizeof *moves);
        if ((s->has_failed |= !moves)) return;
        s->moves = moves, s->move_room = room;
    }
    for (int i = 0; i < node->possible; i++) {
        int number = s->list[i];
        const Placement *p = &s->placements[number];
        if (branch.cell == NONE ? p->kind != branch.kind : !covers(s, p, branch.cell)) continue;
        /* A random order still leans to the first kinds, and leaves the gap till last. */
        uint64_t noise = scrambled(s->seed * (uint64_t)s->placement_count + (uint64_t)number);
        int64_t rank = is_gap(s, number) ? INT32_MAX
                       : s->seed ? (int64_t)(noise % 1024) * (p->kind + 1)
                                 : 0;
        s->moves[node->end++] = rank << 32 | number;
    }
    qsort(s->moves + node->start, (size_t)(node->end - node->start), sizeof *s->moves, rising);
    if (branch.may_go_unused) s->moves[node->end++] = (uint32_t)~branch.kind;
}

/* Works out the newest node, which so far has its parent's placements and rivals. */
static void expand(Search *s, Bits print) {
    Node *node = &s->nodes[s->depth];
    s->budget -= WORK_PER_NODE + node->possible;
    for (int k = 0; k < s->kind_count; k++) s->kinds[k].confining = 0;
    if (!is_least(s, &node->rivals)) return;
    if (!s->free) {
        node->is_filled = filler_prepare(s, 0);
        return;
    }
    sift(s, node, print);
    Branch branch = least_choice(s);
    if (!branch.options) return;
    bool is_opening = !s->depth && branch.kind != NONE;
    bool is_forced = branch.options == 1 || branch.may_go_unused || is_opening;
    node->is_filled = !is_forced && filler_prepare(s, branch.pieces);
    if (!node->is_filled) list_moves(s, node, branch);
}

static void descend(Search *s) {
    Node *node = &s->nodes[s->depth++];
    node->move = (int)(uint32_t)s->moves[node->next++];
    play(s, node->move, 1);
    node[1] = (Node){node->possible, node->end, node->end, node->end, 0, node->rivals, false};
    expand(s, node->move < 0 ? 0 : s->placements[node->move].print);
}

static void ascend(Search *s) { play(s, s->nodes[--s->depth].move, -1); }

/* ---- What Python calls ---- */

EXPORT void packing_free(Search *s) {
    if (!s) return;
    void *arrays[] = {s->kinds,  s->placements, s->sources, s->lone,  s->by_hash, s->hashes,
                      s->owners, s->list,       s->choices, s->nodes, s->moves};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    filler_free(s->filler);
    free(s);
}

/* `kinds` has the least, most, size and places of each, and `places` the cells of one placement
 * after another. The caller keeps `places` and `symmetries`. NULL if memory is short. */
EXPORT Search *packing_new(int cells, int kind_count, const int *kinds, const int *places,
                           int symmetry_count, const int *symmetries) {
    Search *s = calloc(1, sizeof *s);
    if (!s) return NULL;
    int count = 0;
    for (int k = 0; k < kind_count; k++) count += kinds[4 * k + 3];
    *s = (Search){.cells = cells, .free = cells, .kind_count = kind_count, .depth = NONE,
                  .placement_count = count, .symmetry_count = symmetry_count,
                  .symmetries = symmetries};
    int hashed = symmetry_count ? count : 0;
    s->hash_mask = BIT(highest((Bits)hashed + 1) + 2) - 1;
    if (!(ZEROED(s->kinds, kind_count) && ZEROED(s->placements, count) && ZEROED(s->list, count) &&
          ZEROED(s->sources, symmetry_count * cells) && ZEROED(s->lone, kind_count) &&
          ZEROED(s->by_hash, s->hash_mask) && ZEROED(s->hashes, hashed) &&
          ZEROED(s->owners, cells) && ZEROED(s->choices, cells) &&
          ZEROED(s->nodes, cells + kind_count) && (s->filler = filler_new(s)))) {
        packing_free(s);
        return NULL;
    }
    Placement *p = s->placements;
    for (int k = 0; k < kind_count; k++, kinds += 4) {
        s->kinds[k] = (Kind){kinds[0], kinds[1], kinds[2], kinds[3], 0, NONE, 0};
        for (int n = 0; n < kinds[3]; n++, p++, places += kinds[2]) {
            *p = (Placement){places, 0, k, cells};
            for (int i = 0; i < kinds[2]; i++) {
                p->print |= BIT(places[i] % 64);
                p->first_cell = MIN(p->first_cell, places[i]);
            }
        }
    }
    for (int i = 0; i < count; i++) s->list[i] = i;
    for (int cell = 0; cell < cells; cell++) s->owners[cell] = NONE;
    for (uint64_t at = 0; at <= s->hash_mask; at++) s->by_hash[at] = NONE;
    for (int i = 0; i < hashed; i++) *slot(s, s->hashes[i] = hash(s, i, NULL)) = i;
    for (int i = 0; i < symmetry_count; i++)
        for (int cell = 0; cell < cells; cell++)
            s->sources[i * cells + symmetries[i * (cells + kind_count) + cell]] = cell;
    find_lone_kinds(s);
    return s;
}

/* Goes to the subtree that a path of option numbers leads to, keeping what it can of the last.
 * Gives the number of options there: negated if filling.c has them, and 0 if it cannot be split. */
EXPORT int packing_enter(Search *s, const int *path, int length, int seed) {
    int shared = 0;
    if (s->seed == (uint64_t)seed)
        while (shared < MIN(s->depth, length) &&
               s->nodes[shared].next == s->nodes[shared].start + path[shared] + 1)
            shared++;
    while (s->depth > shared) ascend(s);
    if (s->depth == NONE || s->seed != (uint64_t)seed) {
        s->depth = 0, s->seed = (uint64_t)seed;
        s->nodes[0] = (Node){.possible = s->placement_count, .rivals = BIT(s->symmetry_count) - 1};
        expand(s, 0);
    }
    Node *node = &s->nodes[s->depth];
    for (; s->depth < length && !node->is_filled && !s->has_failed; node++) {
        node->next = node->start + path[s->depth];
        descend(s);
    }
    node->next = node->start;
    s->floor = s->depth;
    if (!node->is_filled) return node->end - node->start;
    filler_restart(s->filler);
    for (int i = s->depth; i < length; i++) filler_enter(s->filler, path[i]);
    return -filler_options(s->filler);
}

static double fraction_done(const Search *s) {
    double done = 0, share = 1;
    for (const Node *node = &s->nodes[s->floor]; node < &s->nodes[s->depth]; node++) {
        share /= node->end - node->start;
        done += share * (node->next - node->start - 1);
    }
    return done;
}

/* Searches on for about `budget` work. Unless `out` is NULL, each solution is written there as
 * its length and its placements. Gives 1 once the subtree is done, -1 if memory is short, or 0. */
EXPORT int packing_run(Search *s, int budget, int *out, int out_room, Result *result) {
    s->budget = budget, s->out = out, s->out_room = out_room, s->result = result;
    *result = (Result){0};
    while (s->budget > 0 && !s->has_failed) {
        Node *node = &s->nodes[s->depth];
        if (node->is_filled && !filler_run(s)) continue;
        if (node->next < node->end) descend(s);
        else if (s->depth > s->floor) ascend(s);
        else return 1;
    }
    result->fraction = fraction_done(s);
    return s->has_failed ? -1 : 0;
}
