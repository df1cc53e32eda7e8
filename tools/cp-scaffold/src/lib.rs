//! Starts a new task, from a name or from Competitive Companion.

mod companion;
mod create;
mod listen;
mod name;
mod template;

#[allow(deprecated)]
pub use companion::{Imported, import, import_with_prefix};
pub use create::{NewTask, Sample};
pub use listen::Listener;
pub use template::unused_in_template;
