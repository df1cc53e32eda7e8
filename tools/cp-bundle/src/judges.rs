//! What online judges accept.

#[derive(Clone, Copy, Debug)]
pub struct OnlineJudge {
    pub name: &'static str,
    pub max_size: usize,
    /// Packages that the judge has installed, which stay as imports.
    pub crates: &'static [&'static str],
}

/// The first is the default.
pub const JUDGES: &[OnlineJudge] = &[
    OnlineJudge { name: "plain", max_size: 64 << 10, crates: &[] },
    OnlineJudge { name: "codeforces", max_size: 64 << 10, crates: &[] },
    OnlineJudge {
        name: "atcoder",
        max_size: 512 << 10,
        crates: &["proconio", "itertools", "num-bigint"],
    },
];
