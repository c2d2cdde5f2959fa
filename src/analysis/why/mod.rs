//! Why an application waits, and what would help.
