extern crate tricks as helper;

#[macro_export]
macro_rules! double {
    ($value:expr) => {
        format!("{0}{0}", $value)
    };
}

mod inner {
    use helper::shapes::plus;
    use seven;

    pub fn sum() -> u64 {
        let first = seven();
        assert!(first > 0, "{braces are plain text}");
        plus(first, ::seven())
    }
}

fn seven() -> u64 {
    7
}

pub fn legacy() -> u64 {
    inner::sum()
}
