//! Answers into sentences.
