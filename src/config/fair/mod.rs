//! The Fair scheduler's settings.
