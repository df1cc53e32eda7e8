// `old` exports a macro of this name too.
#[macro_export(local_inner_macros)]
macro_rules! double {
    ($value:expr) => {
        add!($value, $value)
    };
}

#[macro_export]
macro_rules! add {
    ($a:expr, $b:expr) => {
        $crate::shapes::plus($a, $b)
    };
}

macro_rules! times_two {
    ($name:ident, $value:expr) => {
        pub fn $name() -> u64 {
            // The exported macro is in textual scope here.
            $value * 2 + double!(0)
        }
    };
}

macro_rules! conditional {
    ($condition:meta, $name:ident = $value:literal) => {
        #[$condition]
        const $name: &str = $value;
    };
}

macro_rules! documented {
    (#[$doc:meta] $name:ident) => {
        #[$doc]
        const $name: &str = stringify!($name);
    };
}

macro_rules! implement_count {
    ($type:ty) => {
        impl Count for $type {
            fn start() -> u32 {
                1
            }
            fn implemented_out_of_sight(&self) {}
        }
    };
}
