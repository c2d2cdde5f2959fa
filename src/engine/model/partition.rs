//! Node partitions: the sets of nodes that share a node label.

/// Hadoop: the name of a partition, which is its nodes' label. Ids are dense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartitionId(pub u32);

impl PartitionId {
    /// The nodes that have no label. Hadoop: `RMNodeLabelsManager#NO_LABEL`.
    pub const DEFAULT: Self = Self(0);
}

/// A value for each partition. It allocates nothing until a partition other than the default is written to.
///
/// Hadoop: the maps by label in `AbstractResourceUsage` and `QueueCapacities`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PerPartition<T> {
    default: T,
    labelled: Vec<T>,
}

impl<T: Copy + Default> PerPartition<T> {
    /// `T::default()` for a partition that was never written to.
    #[inline]
    pub fn get(&self, partition: PartitionId) -> T {
        match partition.0.checked_sub(1) {
            None => self.default,
            Some(index) => self.labelled.get(index as usize).copied().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, partition: PartitionId) -> &mut T {
        let Some(index) = partition.0.checked_sub(1).map(|index| index as usize) else { return &mut self.default };
        if self.labelled.len() <= index {
            self.labelled.resize(index + 1, T::default());
        }
        &mut self.labelled[index]
    }

    /// The total over every partition.
    #[inline]
    pub fn sum(&self) -> T
    where
        T: std::ops::Add<Output = T>,
    {
        self.labelled.iter().fold(self.default, |sum, &value| sum + value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_labelled_partition_allocates() {
        let mut used = PerPartition::<i64>::default();
        *used.get_mut(PartitionId::DEFAULT) += 3;
        assert_eq!((used.get(PartitionId(2)), used.labelled.capacity()), (0, 0));
        *used.get_mut(PartitionId(2)) += 4;
        assert_eq!([0, 1, 2].map(|id| used.get(PartitionId(id))), [3, 0, 4]);
        assert_eq!(used.sum(), 7);
    }
}
