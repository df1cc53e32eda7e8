pub use self::square::*;

mod square {
    pub struct Square(pub u64);

    impl Square {
        pub fn area(&self) -> u64 {
            self.0 * self.0
        }

        pub(crate) fn secret(&self) -> &'static str {
            "the library's"
        }
    }
}

pub fn plus(a: u64, b: u64) -> u64 {
    a + b
}
