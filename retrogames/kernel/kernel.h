/* What the kernel's files share. Each has a Python module of the same name, which calls it. */

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

typedef uint64_t Bits;

#define BIT(n) ((Bits)1 << (n))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ZEROED(array, length) ((array) = calloc((size_t)(length) + 1, sizeof *(array)))
#define CLEAR(array, length) memset((array), 0, (size_t)(length) * sizeof *(array))

/* Runs a statement with `n` as each member of a set in turn, lowest first. */
#define EACH(n, set) \
    for (Bits rest_ = (set), n; rest_ && (n = (Bits)lowest(rest_), true); rest_ &= rest_ - 1)

/* Of a set that is not empty. */
static inline int lowest(Bits set) { return __builtin_ctzll(set); }
static inline int highest(Bits set) { return 63 - __builtin_clzll(set); }
