//! Whether a run has YARN's delays, or none, as on a blackboard.

use super::{Alternative, Mechanism, Parameter};

pub const TIMING: Mechanism = Mechanism {
    name: "timing",
    parameters: &[Parameter::switch("timing", "model-timing-switch", &["yarn", "textbook"])],
    alternatives: &[
        Alternative { name: "textbook-timing", values: &[("timing", "textbook")] },
        Alternative { name: "yarn-timing", values: &[("timing", "yarn")] },
    ],
};
