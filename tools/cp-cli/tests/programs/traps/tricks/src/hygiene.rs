#[derive(Debug)]
pub struct Total {
    pub i: u32,
}

macro_rules! define_sum {
    ($name:ident, $argument:ident) => {
        pub fn $name($argument: u32) -> Total {
            let mut i = 1;
            i += $argument;
            assert!(i > $argument);
            Total { i }
        }
    };
}

// The caller's `i` is not the macro's.
define_sum!(sum_with_i, i);
