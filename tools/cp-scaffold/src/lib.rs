//! Starts a new task, from a name or from Competitive Companion.

mod companion;
mod create;
mod listen;
mod name;
mod template;

pub use companion::import;
pub use create::create;
pub use listen::Listener;
pub use template::unused_in_template;
