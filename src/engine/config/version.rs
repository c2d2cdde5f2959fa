//! The release of Hadoop that is simulated.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum HadoopVersion {
    #[default]
    V3_3_1,
}

impl HadoopVersion {
    pub const OLDEST: Self = Self::V3_3_1;

    pub fn name(self) -> &'static str {
        match self {
            Self::V3_3_1 => "3.3.1",
        }
    }
}
