//! The Edit tab and the Set-up view. Both draw the engine's fields through one [`form::Form`].

mod controls;
mod editors;
mod form;
mod input;
mod job;
mod live;
mod models;
mod new;
mod pairs;
mod policy;
mod setup;

pub use controls::{toggle, typed};
pub use live::EditPanel;
pub use new::NewDialog;
pub use policy::PolicyEditor;
pub use setup::Setup;
