//! The order in which Java's hash tables list their keys.

use std::rc::Rc;

use smallvec::SmallVec;

use super::crowded::Crowded;

/// What `hashCode` returns for the same value in Hadoop.
pub trait JavaHash {
    fn java_hash(&self) -> i32;
}

impl JavaHash for str {
    fn java_hash(&self) -> i32 {
        self.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
    }
}

impl JavaHash for String {
    fn java_hash(&self) -> i32 {
        self.as_str().java_hash()
    }
}

impl<T: JavaHash + ?Sized> JavaHash for &T {
    fn java_hash(&self) -> i32 {
        (**self).java_hash()
    }
}

impl<T: JavaHash + ?Sized> JavaHash for Rc<T> {
    fn java_hash(&self) -> i32 {
        (**self).java_hash()
    }
}

/// The keys as a new `HashMap` lists them after taking them one by one.
pub fn in_hash_order<K: JavaHash + PartialEq + Clone>(keys: impl IntoIterator<Item = K>) -> Vec<K> {
    let mut table = HashTable::new();
    for key in keys {
        table.insert(key);
    }
    table.iter().cloned().collect()
}

const FIRST_SIZE: usize = 16;
/// A table smaller than this grows, rather than keep a crowded bucket.
const ROOMY_SIZE: usize = 64;
const CROWDED_BUCKET: usize = 8;
/// A crowded bucket that a split leaves no larger than this is a plain list again.
const THINNED_BUCKET: usize = 6;

/// Most hold one key or none.
type Bucket<K> = SmallVec<[K; 1]>;

/// A set that lists its keys as a `HashMap` or `ConcurrentHashMap` with the same history would.
///
/// Java reorders a bucket of more than eight keys in a large table. That is reproduced for a `HashMap` only.
#[derive(Clone, Debug)]
pub struct HashTable<K> {
    buckets: Vec<Bucket<K>>,
    /// By bucket. It is empty until one is crowded.
    crowded: Vec<Option<Crowded>>,
    len: usize,
    concurrent: bool,
}

impl<K> Default for HashTable<K> {
    fn default() -> Self {
        Self { buckets: Vec::new(), crowded: Vec::new(), len: 0, concurrent: false }
    }
}

impl<K: JavaHash + PartialEq> HashTable<K> {
    pub fn new() -> Self {
        Self::default()
    }

    /// A `ConcurrentHashMap` grows one key sooner, and reorders a bucket as it splits it.
    pub fn concurrent() -> Self {
        Self { concurrent: true, ..Self::default() }
    }

    /// Starts with this many buckets, rounded up to a power of two, as `new HashMap<>(buckets)` does.
    pub fn with_buckets(buckets: usize) -> Self {
        Self { buckets: empty_buckets(buckets.next_power_of_two()), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &K> + Clone {
        self.buckets.iter().flatten()
    }

    pub fn contains(&self, key: &K) -> bool {
        !self.is_empty() && self.buckets[bucket_of(key, self.buckets.len())].contains(key)
    }

    /// False if the key was there already, in which case it keeps its place.
    pub fn insert(&mut self, key: K) -> bool {
        if self.buckets.is_empty() {
            self.buckets = empty_buckets(FIRST_SIZE);
        }
        let size = self.buckets.len();
        let index = bucket_of(&key, size);
        let bucket = &mut self.buckets[index];
        if bucket.contains(&key) {
            return false;
        }
        bucket.push(key);
        self.len += 1;
        if let Some(Some(crowded)) = self.crowded.get_mut(index) {
            crowded.place_last(bucket);
        } else if bucket.len() > CROWDED_BUCKET && size < ROOMY_SIZE {
            let doublings = if self.concurrent { 3 } else { 1 };
            (0..doublings).for_each(|_| self.grow());
        } else if bucket.len() > CROWDED_BUCKET && !self.concurrent {
            self.crowded.resize(size, None);
            self.crowded[index] = Some(Crowded::new(bucket));
        }
        if self.len + usize::from(self.concurrent) > self.buckets.len() * 3 / 4 {
            self.grow();
        }
        true
    }

    /// False if the key was not there. The table never shrinks.
    pub fn remove(&mut self, key: &K) -> bool {
        if self.is_empty() {
            return false;
        }
        let index = bucket_of(key, self.buckets.len());
        let bucket = &mut self.buckets[index];
        let Some(place) = bucket.iter().position(|other| other == key) else { return false };
        if place + 1 == bucket.len() {
            bucket.pop();
        } else {
            bucket.remove(place);
        }
        self.len -= 1;
        if let Some(crowded) = self.crowded.get_mut(index) {
            crowded.take_if(|crowded| !crowded.forget(key, bucket));
        }
        true
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.buckets.len() * 2;
        for mut bucket in std::mem::replace(&mut self.buckets, empty_buckets(size)) {
            if self.concurrent {
                // The last run of keys that stay together moves whole; each earlier key is then put in front.
                let last = bucket.last().map(|key| bucket_of(key, size));
                let earlier = bucket.iter().rposition(|key| Some(bucket_of(key, size)) != last).map_or(0, |i| i + 1);
                bucket[..earlier].reverse();
            }
            for key in bucket {
                self.buckets[bucket_of(&key, size)].push(key);
            }
        }
        for (low, crowded) in std::mem::take(&mut self.crowded).into_iter().enumerate() {
            let Some(crowded) = crowded else { continue };
            self.crowded.resize(size, None);
            let high = low + size / 2;
            for (index, other) in [(low, high), (high, low)] {
                if self.buckets[index].len() > THINNED_BUCKET {
                    let is_whole = self.buckets[other].is_empty();
                    self.crowded[index] =
                        Some(if is_whole { crowded.clone() } else { Crowded::new(&mut self.buckets[index]) });
                }
            }
        }
    }
}

fn empty_buckets<K>(size: usize) -> Vec<Bucket<K>> {
    std::iter::repeat_with(Bucket::new).take(size).collect()
}

fn bucket_of(key: &impl JavaHash, size: usize) -> usize {
    spread_hash(key).cast_unsigned() as usize & (size - 1)
}

pub(super) fn spread_hash(key: &impl JavaHash) -> i32 {
    let hash = key.java_hash().cast_unsigned();
    (hash ^ (hash >> 16)).cast_signed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_hashes_as_in_java() {
        assert_eq!("hello".java_hash(), 99_162_322);
    }

    #[test]
    fn keys_go_by_bucket_then_by_arrival() {
        // 'a' is 97 and 'q' is 113: both fall in bucket 1 of 16.
        assert_eq!(in_hash_order(["b", "q", "a", "p"]), ["p", "q", "a", "b"]);
    }

    #[derive(Clone, Copy, PartialEq)]
    struct Integer(i32);

    impl JavaHash for Integer {
        fn java_hash(&self) -> i32 {
            self.0
        }
    }

    /// The same steps on JDK 17's `HashSet<Integer>` gave the expected checksum.
    #[test]
    fn crowded_buckets_follow_javas_trees() {
        let (mut random, mut checksum) = (1_u32, 0_i32);
        for round in 0..60 {
            let mut table = HashTable::new();
            for step in 0..600 {
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let key = Integer(((random >> 16) % (20 + 5 * round) * (16 << (round % 6))).cast_signed());
                if (random >> 8) % 8 < [6, 1][step / 100 % 2] {
                    table.insert(key);
                } else {
                    table.remove(&key);
                }
                checksum = table.iter().fold(checksum, |sum, key| sum.wrapping_mul(31).wrapping_add(key.0 / 16));
            }
        }
        assert_eq!(checksum, 702_684_286);
    }

    #[test]
    fn the_thirteenth_key_doubles_the_table() {
        let letters = |count| in_hash_order(('e'..='z').take(count).map(String::from)).concat();
        assert_eq!(letters(12), "pefghijklmno");
        assert_eq!(letters(13), "efghijklmnopq");
    }
}
