//! What is wrong with some input, and where it was written.

use std::any::Any;
use std::rc::Rc;

use crate::engine::model::{Arg, Message, Name};

/// Where a value was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Nowhere: it is a default, or missing.
    #[default]
    Nowhere,
    File {
        name: Name,
        line: usize,
    },
    /// In the scenario, at this JSON pointer.
    Scenario(Name),
}

/// What is wrong with some input, and where. Whether it is an error or a warning depends on how it is returned.
#[derive(Clone, Debug)]
pub struct Problem {
    pub origin: Origin,
    /// For people. Code asks [`Problem::diagnostic`] instead.
    pub message: Message,
    diagnostic: Option<Rc<dyn Any>>,
}

/// An enum of problems that code may act on, such as [`Refusal`](super::Refusal). Each layer declares its own.
pub trait Diagnostic: Any {
    fn message(&self) -> Message;
}

/// Declares a [`Diagnostic`]. After each variant stands its stable name, which is also the id of its message.
/// The fields before a `;` are that message's variables.
macro_rules! diagnostics {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {$(
        $(#[$variant_meta:meta])*
        $variant:ident $({ $($shown:ident: $shown_type:ty),* $(; $($extra:ident: $extra_type:ty),*)? })? => $id:expr,
    )*}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility enum $name {$(
            $(#[$variant_meta])*
            $variant $({ $($shown: $shown_type,)* $($($extra: $extra_type),*)? })?,
        )*}

        impl $crate::engine::config::Diagnostic for $name {
            #[allow(unused_variables, reason = "a field that is no variable may choose the name, or may not")]
            fn message(&self) -> $crate::engine::model::Message {
                match self {$(
                    Self::$variant $({ $($shown,)* $($($extra),*)? })? => {
                        $crate::message!($id $($(, $shown = Clone::clone($shown))*)?)
                    }
                )*}
            }
        }
    };
}
pub(crate) use diagnostics;

impl Problem {
    /// What it is, if it was made from a `D`.
    pub fn diagnostic<D: Diagnostic>(&self) -> Option<&D> {
        self.diagnostic.as_deref()?.downcast_ref()
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin && self.message == other.message
    }
}

/// A diagnostic, a bare message that no code looks at, or a problem that is to be moved.
pub trait IntoProblem {
    fn at(self, origin: Origin) -> Problem;
}

impl<D: Diagnostic> IntoProblem for D {
    fn at(self, origin: Origin) -> Problem {
        Problem { origin, message: self.message(), diagnostic: Some(Rc::new(self)) }
    }
}

impl IntoProblem for Message {
    fn at(self, origin: Origin) -> Problem {
        Problem { origin, message: self, diagnostic: None }
    }
}

impl IntoProblem for Problem {
    fn at(self, origin: Origin) -> Problem {
        Problem { origin, ..self }
    }
}

impl From<Problem> for Arg {
    fn from(problem: Problem) -> Self {
        Self::Message(problem.message)
    }
}

impl Origin {
    pub fn problem(&self, what: impl IntoProblem) -> Problem {
        what.at(self.clone())
    }

    /// `None` unless it is in a file.
    pub fn line(&self) -> Option<usize> {
        if let Self::File { line, .. } = self { Some(*line) } else { None }
    }

    /// The given line of the same file. Text inside a scenario is all on the line of its field.
    pub(crate) fn at_line(&self, line: usize) -> Self {
        match self {
            Self::File { name, .. } => Self::File { name: name.clone(), line },
            other => other.clone(),
        }
    }
}
