//! How Spark adds up the memory of an executor or a driver.

/// Spark: `ResourceProfile.MEMORY_OVERHEAD_MIN_MIB`
const MIN_OVERHEAD: i64 = 384;

/// The terms of a container's size, in MB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContainerMemory {
    pub heap: i64,
    pub overhead: i64,
    pub pyspark: i64,
    pub off_heap: i64,
}

impl ContainerMemory {
    /// A heap, and the overhead that Spark adds unless it is told how much.
    ///
    /// Spark: `ResourceProfile#calculateOverHeadMemory`
    pub fn with_overhead_factor(heap: i64, factor: f64) -> Self {
        let overhead = i64::from((factor * heap as f64) as i32).max(MIN_OVERHEAD);
        Self { heap, overhead, ..Self::default() }
    }

    /// With another heap, and the overhead that goes with it if that is a factor.
    pub fn with_heap(self, heap: i64, factor: Option<f64>) -> Self {
        let overhead = factor.map_or(self.overhead, |factor| Self::with_overhead_factor(heap, factor).overhead);
        Self { heap, overhead, ..self }
    }

    pub fn total(self) -> i64 {
        self.heap + self.overhead + self.pyspark + self.off_heap
    }
}
