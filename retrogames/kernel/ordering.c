/* Choosing the order in which filling.c takes the free cells, when they fit in one word.
 *
 * A good order can make the tree ten times smaller, and no one rule finds it on every shape. So a
 * few rules each propose one, and a small random sample of each tree tells its size. All of this
 * is in whole numbers, so that every machine makes the same choice.
 */

#include "packing.h"

#define HUGE_TREE ((int64_t)1 << 40)

enum {
    SAMPLE = 48,
    MOST_CHILDREN = 2048,
    SMALL_TREE = 20000, /* nodes: quicker to search than to improve */
};

/* The next cell is the one with the least share of its placements left, as it is likeliest to be
 * hard to fill. `damping` turns that share towards a plain count; `pull` favours low numbers. */
typedef struct {
    int damping, pull;
} Rule;

static const Rule RULES[] = {{100, 0}, {30, 10}, {10, 0}, {1000, 0}};
enum { RULE_COUNT = sizeof RULES / sizeof *RULES };

typedef struct {
    int cells[64];
    int starts[65]; /* the options that begin on cells[n] are those from starts[n] on */
} Order;

typedef struct {
    Bits covered;
    uint32_t hand;
    int next; /* no free cell comes before this place in the order */
} Position;

static int next_cell(const Rule *rule, Bits rest, const int *left, const int *all) {
    int best = lowest(rest);
    int64_t above = 1, below = 0;
    if (!rule) return best;
    EACH(cell, rest) {
        int64_t share = (int64_t)(left[cell] + 1) * (1000 + rule->pull * (int)cell);
        int64_t whole = all[cell] + rule->damping;
        if (share * below < above * whole) best = (int)cell, above = share, below = whole;
    }
    return best;
}

/* Orders the cells by a rule, or else by number, and sorts the options to match. */
static void arrange(Order *order, const Rule *rule, Option *options, int count, int cells) {
    int all[64] = {0}, left[64], done = 0;
    for (int i = 0; rule && i < count; i++) EACH(cell, options[i].cells) all[cell]++;
    memcpy(left, all, sizeof left);
    Bits rest = BIT(cells) - 1;
    for (int n = 0; n < cells; n++) {
        int next = order->cells[n] = next_cell(rule, rest, left, all);
        rest ^= BIT(next);
        order->starts[n] = done;
        for (int i = done; i < count; i++) {
            Option option = options[i];
            if (!(option.cells & BIT(next))) continue;
            options[i] = options[done], options[done++] = option;
            if (rule) EACH(cell, option.cells) left[cell]--;
        }
    }
    order->starts[cells] = done;
}

/* About how many nodes the tree has. Of each level a few are kept, which stand for the rest. */
static int64_t tree_size(const Order *order, const Option *options, int cells, uint32_t hand) {
    Position level[SAMPLE] = {{0, hand, 0}}, children[MOST_CHILDREN + 1];
    int64_t nodes = 0, width = 1;
    for (int kept = 1; kept && nodes < HUGE_TREE;) {
        int count = 0, parents = 0;
        for (; parents < kept && count < MOST_CHILDREN / 2; parents++) {
            Position at = level[parents];
            while (at.next < cells && at.covered & BIT(order->cells[at.next])) at.next++;
            if (at.next == cells) continue;
            const Option *option = &options[order->starts[at.next]];
            int choices = order->starts[at.next + 1] - order->starts[at.next];
            for (choices = MIN(choices, MOST_CHILDREN / 2); choices--; option++) {
                children[count] =
                    (Position){at.covered | option->cells, at.hand - option->unit, at.next};
                count += !(at.covered & option->cells) & !!(at.hand & option->flag);
            }
        }
        nodes += width = width * count / parents;
        kept = MIN(count, SAMPLE);
        for (int i = 0; i < kept; i++) {
            int start = i * count / kept, end = (i + 1) * count / kept;
            int dice = (int)(scrambled((uint64_t)(nodes + i)) >> 33);
            level[i] = children[start + dice % (end - start)];
        }
    }
    return nodes;
}

/* The options have their cells by number, and are left in any order. Gives the size of the best
 * tree found, and each cell's place in its order. */
int64_t choose_order(Option *options, int count, int cells, uint32_t hand, int *places) {
    int64_t least = INT64_MAX;
    for (int tried = 0; tried <= RULE_COUNT && least > SMALL_TREE; tried++) {
        Order order;
        arrange(&order, tried ? &RULES[tried - 1] : NULL, options, count, cells);
        int64_t size = tree_size(&order, options, cells, hand);
        if (size >= least) continue;
        least = size;
        for (int n = 0; n < cells; n++) places[order.cells[n]] = n;
    }
    return least;
}
