// Copyright 2026 The tricks crate
#![no_std]

extern crate alloc;
extern crate std;

#[macro_use]
mod macros;
pub mod hygiene;
pub mod shapes;

use alloc::format;
use alloc::string::String;
use core::cell::Cell;

pub const NAME: &str = env!("CARGO_PKG_NAME");

pub trait Greet {
    fn greet(&self) -> String;
}

pub trait Describe {
    fn describe(&self) -> String {
        format!("described {}", Self::LABEL)
    }
    const LABEL: &'static str = "anything";
}

// It holds no function, yet it must stay.
impl<T: Copy> Describe for T {}

pub struct Noisy;

impl Drop for Noisy {
    fn drop(&mut self) {
        std::println!("dropped");
    }
}

pub fn only_for_dead_code() -> u32 {
    1
}

pub fn nobody_mentions_this() -> &'static str {
    "text that nothing reaches"
}

pub fn own_secret() -> &'static str {
    shapes::Square(1).secret()
}

times_two!(precedence, 1 + 2);

conditional!(cfg(feature = "contest"), ON = "contest");
conditional!(cfg(feature = "unused"), ON = "unused");
documented!(#[doc = "The macro insists on this."] DOCUMENTED);

#[cfg(not(test))]
const MODE: &str = "not test";
#[cfg(test)]
const MODE: &str = "test";

pub fn features() -> String {
    #[cfg(feature = "unused")]
    return String::new();
    format!("{ON} {MODE} {DOCUMENTED} {}", cfg!(all(feature = "contest", not(feature = "unused"))))
}

pub fn embedded() -> (&'static str, usize) {
    (include_str!("../data.txt"), include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data.txt")).len())
}

pub fn minifier() -> String {
    let (a, b) = (12, &4);
    let single = (a / *b,);
    let text = "жé€\
                // not a comment";
    format!("{single:?} {text} {} {:?}", a & &6, (1. ..2.).contains(&1.5))
}

pub fn editions() -> String {
    let gen = u8::try_from(7_u32).unwrap_or(0);
    let pair = &(gen, 2);
    let (ref first, second) = pair;
    std::panic::set_hook(alloc::boxed::Box::new(|_| ()));
    let caught = std::panic::catch_unwind(|| panic!("x is {first}")).unwrap_err();
    format!("{second} {:?}", caught.downcast_ref::<String>())
}

pub fn _underscored() -> u32 {
    used_only_by_underscored()
}

fn used_only_by_underscored() -> u32 {
    5
}

pub fn word_size() -> u32 {
    #[cfg(target_pointer_width = "64")]
    return 64;
    #[cfg(not(target_pointer_width = "64"))]
    used_only_on_other_targets()
}

#[allow(dead_code)]
fn used_only_on_other_targets() -> u32 {
    32
}

trait Count {
    fn start() -> u32;
    fn implemented_out_of_sight(&self);
}

std::thread_local!(static COUNTER: Cell<u32> = Cell::new(3));

pub fn counter() -> u32 {
    // A call inside a function is left unexpanded.
    implement_count!(u8);
    <u8 as Count>::start() + COUNTER.with(Cell::get)
}
