//! Starts a new task, from a name or from Competitive Companion.

mod companion;
mod create;
mod listen;
mod name;

pub use companion::{Imported, import};
pub use create::{NewTask, Sample};
pub use listen::Listener;
