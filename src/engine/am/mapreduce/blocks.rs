//! Where HDFS has put the blocks of a job's input. Each block is drawn by itself, from the seed and its number.

use std::ops::Range;

use smallvec::SmallVec;

use crate::engine::model::{Name, SharedSort};
use crate::engine::spec::mapreduce::{DataNodes, Input};

/// Numbers of [`DataNodes::hosts`].
type Replicas = SmallVec<[usize; 4]>;

/// The hosts and racks of the block in which a map's split begins.
#[derive(Default)]
pub(super) struct Locations {
    pub hosts: SmallVec<[Name; 4]>,
    pub racks: SmallVec<[Name; 4]>,
}

impl Locations {
    pub fn of_map(input: &Input, seed: u32, map: u32) -> Self {
        let block = input.split_of(map).start / input.block;
        let mut locations = Self::default();
        for host in place(&input.nodes, input.replication as usize, seed, block as u64) {
            let (name, rack) = &input.nodes.hosts[host];
            let rack = &input.nodes.racks[*rack].0;
            locations.hosts.push(name.clone());
            if !locations.racks.contains(rack) {
                locations.racks.push(rack.clone());
            }
        }
        locations
    }

    pub fn places(&self) -> impl Iterator<Item = &Name> {
        self.hosts.iter().chain(&self.racks)
    }
}

/// The writer is outside the cluster. So the first replica is anywhere, the second in another rack, the third in
/// the rack of the second, and the others anywhere, as long as no rack has too many.
///
/// Hadoop: `BlockPlacementPolicyDefault#chooseTargetInOrder` and `#getMaxNodesPerRack`
fn place(nodes: &DataNodes, replication: usize, seed: u32, block: u64) -> Replicas {
    let mut dice = SplitMix((u64::from(seed) << 32).wrapping_add(block));
    let everywhere = 0..nodes.hosts.len();
    let most_per_rack = replication.saturating_sub(1) / nodes.racks.len().max(1) + 2;
    let mut chosen = Replicas::new();
    while chosen.len() < replication {
        let rack = |replica: usize| nodes.rack_of(chosen[replica]);
        let is_full = |rack: &Range<usize>| chosen.iter().filter(|host| rack.contains(host)).count() >= most_per_rack;
        let barred = |host: usize| Some(nodes.rack_of(host)).filter(is_full).unwrap_or(host..host + 1);
        let taken = || chosen.iter().map(|&host| barred(host));
        let preferred = match chosen.len() {
            1 => dice.pick(everywhere.clone(), [rack(0)]),
            2 => dice.pick(rack(1), taken()).or_else(|| dice.pick(rack(0), taken())),
            _ => None,
        };
        let Some(host) = preferred.or_else(|| dice.pick(everywhere.clone(), taken())) else { break };
        chosen.push(host);
    }
    chosen
}

/// The numbers of Java's `SplittableRandom`, so that the comparison with Hadoop can draw the same.
struct SplitMix(u64);

impl SplitMix {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// One of the hosts that are not barred, with even odds. Two barred ranges are equal, or do not overlap.
    fn pick(&mut self, among: Range<usize>, barred: impl IntoIterator<Item = Range<usize>>) -> Option<usize> {
        let mut barred: SmallVec<[_; 4]> = barred.into_iter().filter(|range| among.contains(&range.start)).collect();
        barred.shared_sort_by_key(|range| range.start);
        barred.dedup();
        let count = among.len() - barred.iter().map(Range::len).sum::<usize>();
        if count == 0 {
            return None;
        }
        let drawn = among.start + (self.next() % count as u64) as usize;
        Some(barred.iter().fold(drawn, |host, range| if host >= range.start { host + range.len() } else { host }))
    }
}
