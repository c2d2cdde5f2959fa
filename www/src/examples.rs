//! The examples that the site ships.

/// The files in `static/examples/`, in the order of the menu. The page opens on the first.
pub const EXAMPLES: [&str; 20] = [
    "weights",
    "big-small",
    "nested",
    "reservation",
    "preemption",
    "limits",
    "drf",
    "delay",
    "wordcount",
    "spark",
    "textbook",
    "locality",
    "bad-node",
    "all-or-nothing",
    "isolation",
    "speculation",
    "deadline",
    "constraint",
    "background-sort",
    "async",
];
/// How many of them are stock Hadoop. The rest show models.
pub const STOCK_EXAMPLES: usize = 10;
