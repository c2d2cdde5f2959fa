//! The few habits of Java that Hadoop's decisions depend on.

mod hash;
mod numbers;

pub use hash::{HashTable, JavaHash, in_hash_order};
pub use numbers::{parse_double, parse_float, parse_int, parse_long, trim};
