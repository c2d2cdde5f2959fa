//! The Capacity scheduler's settings.
