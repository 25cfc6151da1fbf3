/* Packing: cover every cell with placements, using each kind of piece between its least and its
 * most times. A cell that stays empty is covered by the last kind, the one-cell *gap*.
 *
 * One tree is searched in two ways. Near the root, packing.c branches wherever there is least
 * choice, and sees to symmetry. Further down, filling.c takes over: it always fills the first
 * free cell, in an order from ordering.c. That makes more nodes, but each in some nanoseconds.
 *
 * A node's options come in an order that depends on the node alone, so a path of option numbers
 * names a subtree to any thread or machine. Both keep their own stacks, and can pause.
 */

#include "kernel.h"

enum { NONE = -1, UNUSED = -2 };

typedef struct {
    const int *cells;
    Bits print; /* bit (cell % 64) for each cell: placements overlap only if their prints do */
    int kind, first_cell;
} Placement;

typedef struct {
    int least, most; /* copies still to place */
    int size, places;
    int possible;   /* how many of its placements are, at the newest node */
    int placement;  /* of a kind with one copy: its own, NONE so far, or UNUSED */
    Bits confining; /* the symmetries that wait for this kind: see `compare` */
} Kind;

/* A node of packing.c. A move is a placement, or ~kind for doing without that kind. */
typedef struct {
    int possible;         /* the placements that still fit are the first so many of `list` */
    int start, next, end; /* its moves, in `moves` */
    int move;             /* the one that is made now */
    Bits rivals;          /* the symmetries that may yet give a lesser twin */
    bool is_filled;       /* filling.c searches below it, and it has no moves of its own */
} Node;

/* A placement, for filling.c and ordering.c. */
typedef struct {
    Bits cells;
    uint32_t unit, flag; /* what it takes from the hand, and the bit that it needs there */
    int placement;
} Option;

typedef struct Filler Filler;

/* What a run tells Python. */
typedef struct {
    uint64_t distinct, raw;
    int64_t written; /* numbers in `out` */
    double fraction; /* of the subtree that is done, if all branches were alike */
} Result;

typedef struct {
    int cells, kind_count, placement_count;
    Kind *kinds;
    Placement *placements;

    int symmetry_count;    /* without the identity */
    const int *symmetries; /* for each, the image of each cell and then of each kind */
    int *sources;          /* for each, the cell that goes to each cell */
    int *lone, lone_count; /* the kinds with one copy that no symmetry exchanges */
    int *by_hash;          /* placements, for finding their images */
    uint64_t *hashes, hash_mask;

    int free, *owners; /* for each cell, the placement that covers it, or NONE */
    int *list, *choices; /* for each cell, how many possible placements cover it */
    Node *nodes;
    int depth, floor; /* of the newest node, and of the subtree's root */
    int64_t *moves;   /* in the low half; the high half is for sorting */
    int move_room;
    uint64_t seed; /* unless it is 0, moves come in a random order */

    Filler *filler;
    int64_t budget; /* of work before the next pause */
    Result *result;
    int *out, out_room; /* for solutions, unless they are only counted */
    bool has_failed;    /* to get memory */
} Search;

/* packing.c */
void found(Search *s, const int *placements, int count);

/* filling.c */
Filler *filler_new(const Search *s);
void filler_free(Filler *f);
bool filler_prepare(Search *s, int pieces);
void filler_restart(Filler *f);
int filler_options(Filler *f);
void filler_enter(Filler *f, int option);
bool filler_run(Search *s);

/* ordering.c */
int64_t choose_order(Option *options, int count, int cells, uint32_t hand, int *places);

static inline uint64_t scrambled(uint64_t n) {
    n = (n ^ n >> 31) * 0x9e3779b97f4a7c15u;
    n = (n ^ n >> 29) * 0xd6e8feb86659fd93u;
    return n ^ n >> 32;
}
