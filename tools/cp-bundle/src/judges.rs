//! What online judges accept, and how they build it.

use cargo_metadata::Edition::{self, E2015, E2018, E2021, E2024};
use cargo_metadata::Package;
use cargo_metadata::semver::{Version, VersionReq};

#[derive(Clone, Copy, Debug)]
pub struct OnlineJudge {
    pub name: &'static str,
    pub max_size: usize,
    /// Packages that the judge has installed, which stay as imports.
    pub crates: &'static [&'static str],
}

/// How a judge builds a submission.
pub struct Toolchain {
    /// Those that it may be using, oldest first.
    pub editions: &'static [Edition],
    pub flags: &'static [&'static str],
    pub rustc: Option<&'static str>,
    /// If not, the size limit is our guess, and a file over [`SURELY_ACCEPTED`] is minified.
    pub is_limit_known: bool,
    /// Each package with its version, and the features that it has besides its default ones.
    packages: &'static [(&'static str, &'static str, &'static [&'static str])],
}

/// No judge that we know of refuses a file of this many bytes.
pub const SURELY_ACCEPTED: usize = 16 << 10;

macro_rules! judges {
    ($($name:literal: $kib:literal KiB, known $known:literal, rustc $rustc:expr, $editions:expr,
       $flags:expr, [$($package:literal $version:literal $(+ $feature:literal)*),*];)*) => {
        /// The first is the default.
        pub const JUDGES: &[OnlineJudge] =
            &[$(OnlineJudge { name: $name, max_size: $kib << 10, crates: &[$($package),*] }),*];

        const TOOLCHAINS: &[Toolchain] = &[$(Toolchain {
            editions: &$editions,
            flags: &$flags,
            rustc: $rustc,
            is_limit_known: $known,
            packages: &[$(($package, $version, &[$($feature),*])),*],
        }),*];
    };
}

judges! {
    "plain": 64 KiB, known true, rustc None, [E2015, E2018, E2021, E2024], ["-O"], [];
    "robocontest": 64 KiB, known false, rustc None, [E2015, E2018, E2021, E2024], ["-O"], [];
    "codeforces": 64 KiB, known true, rustc Some("1.89"), [E2021, E2024],
        ["-O", "--cfg=ONLINE_JUDGE"], [];
    "kattis": 128 KiB, known true, rustc None, [E2021],
        ["-Copt-level=3", "-Ctarget-cpu=native"], [];
    "library-checker": 1024 KiB, known true, rustc Some("1.94.1"), [E2024], ["-Copt-level=3"], [];
    "dmoj": 64 KiB, known true, rustc None, [E2021], ["-Copt-level=3"],
        ["libc" "0.2", "rand" "0.8", "rand_xoshiro" "0.6"];
    "atcoder": 512 KiB, known true, rustc Some("1.89"), [E2024],
        ["-Copt-level=3", "--cfg=atcoder"], [
        "ac-library-rs" "0.2.0", "alga" "0.9.3", "amplify" "4.9.0", "amplify_derive" "4.0.1",
        "amplify_num" "0.5.3", "argio" "0.2.0", "ascii" "1.1.0", "az" "1.2.1",
        "bitset-fixed" "0.1.0", "bitvec" "1.0.1", "bstr" "1.12.0", "btreemultimap" "0.1.1",
        "counter" "0.7.0", "easy-ext" "1.0.2", "either" "1.15.0", "fixedbitset" "0.5.7",
        "getrandom" "0.3.3", "glidesort" "0.1.2", "hashbag" "0.1.12", "im-rc" "15.1.0",
        "indexing" "0.4.1", "indexmap" "2.11.0", "itertools" "0.14.0", "itertools-num" "0.1.3",
        "lazy_static" "1.5.0", "libm" "0.2.15", "maplit" "1.0.2", "memoise" "0.3.2",
        "multimap" "0.10.1", "multiversion" "0.8.0", "nalgebra" "0.34.0", "ndarray" "0.16.1",
        "num" "0.4.3", "num-bigint" "0.4.6", "num-complex" "0.4.6", "num-derive" "0.4.2",
        "num-integer" "0.1.46", "num-iter" "0.1.45", "num-rational" "0.4.2", "num-traits" "0.2.19",
        "omniswap" "0.1.0", "once_cell" "1.21.3", "ordered-float" "5.0.0", "pathfinding" "4.14.0",
        "permutohedron" "0.2.4", "petgraph" "0.8.2", "primal" "0.3.3",
        "proconio" "0.5.0" + "derive",
        "rand" "0.9.2", "rand_chacha" "0.9.0", "rand_core" "0.9.3", "rand_distr" "0.5.1",
        "rand_hc" "0.4.0", "rand_pcg" "0.9.0", "rand_xorshift" "0.4.0", "rand_xoshiro" "0.7.0",
        "recur-fn" "2.2.0", "regex" "1.11.2", "rpds" "1.1.1", "rustc-hash" "2.1.1",
        "smallvec" "1.15.1", "static_assertions" "1.1.0", "statrs" "0.18.0", "superslice" "1.0.0",
        "tap" "1.0.1", "text_io" "0.1.13", "thiserror" "2.0.16", "varisat" "0.2.2"
    ];
}

impl OnlineJudge {
    /// A judge that is not in the table is taken to build as `plain` does.
    pub(crate) fn toolchain(&self) -> &'static Toolchain {
        &TOOLCHAINS[JUDGES.iter().position(|judge| judge.name == self.name).unwrap_or(0)]
    }

    /// A crate in a folder is the user's own, whatever it is called.
    pub(crate) fn has_package(&self, package: &Package) -> bool {
        package.source.is_some() && self.has(&package.name, &package.version)
    }

    /// Whether it has this package, in a version that Cargo would take for the same.
    fn has(&self, package: &str, version: &Version) -> bool {
        let is_compatible = |theirs: &str| {
            let series = theirs.split('.').take(if theirs.starts_with("0.") { 2 } else { 1 });
            VersionReq::parse(&series.collect::<Vec<_>>().join("."))
                .is_ok_and(|req| req.matches(version))
        };
        self.crates.contains(&package)
            && self.toolchain().version_of(package).is_none_or(is_compatible)
    }
}

impl Toolchain {
    pub fn version_of(&self, package: &str) -> Option<&'static str> {
        self.packages.iter().find(|entry| entry.0 == package).map(|entry| entry.1)
    }

    pub fn extra_features(&self, package: &str) -> &'static [&'static str] {
        self.packages.iter().find(|entry| entry.0 == package).map_or(&[], |entry| entry.2)
    }

    /// The task's own edition if the judge may be using it, and otherwise the nearest.
    pub fn edition_for(&self, task: Edition) -> Edition {
        task.clamp(self.editions[0], self.editions[self.editions.len() - 1])
    }
}

#[test]
fn a_crate_is_provided_only_in_a_compatible_version() {
    let atcoder = JUDGES.iter().find(|judge| judge.name == "atcoder").unwrap();
    let has = |package, version| atcoder.has(package, &Version::parse(version).unwrap());
    assert!(has("rand", "0.9.0") && has("rand", "0.9.4") && has("regex", "1.5.0"));
    assert!(
        !has("rand", "0.8.5")
            && !has("rand", "0.10.0")
            && !has("regex", "2.0.0")
            && !has("serde", "1.0.0")
    );
}
