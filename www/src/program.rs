//! Which of the page's three programs this is. Each has all that the one before it has.
//!
//! Code behind a constant that is false is not linked, and so is not downloaded. `tests/browser/specs/size.spec.ts`
//! fails if a player grows beyond its limit.

use futures::future::{LocalBoxFuture, ready};
use yarnscope::engine::config::Problem;

/// Lessons, their contents page, and the why-answers that lessons quote.
pub const HAS_LESSONS: bool = cfg!(feature = "lessons");
/// The editors, the user's own files, every view but the stage, the board, the teacher's tools, and the dialogs for
/// embedding and pictures.
pub const HAS_STUDIO: bool = cfg!(feature = "studio");

/// As `tools/bundle.py` names its files.
pub const NAME: &str = if HAS_STUDIO {
    "studio"
} else if HAS_LESSONS {
    "lessons"
} else {
    "player"
};

/// Why this program has not opened something.
pub enum NotOpened {
    Problem(Problem),
    NeedsLessons,
    NeedsStudio,
}

impl From<Problem> for NotOpened {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

/// Does this in a program that has lessons. Behind a plain `if`, what is awaited would be linked all the same.
pub fn with_lessons<'a, T: 'a>(
    open: impl AsyncFnOnce() -> Result<T, Problem> + 'a,
) -> LocalBoxFuture<'a, Result<T, NotOpened>> {
    if HAS_LESSONS { Box::pin(async { Ok(open().await?) }) } else { Box::pin(ready(Err(NotOpened::NeedsLessons))) }
}
