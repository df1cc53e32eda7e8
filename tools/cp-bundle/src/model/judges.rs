//! What online judges accept, and how they build it.

use cargo_metadata::Edition::{self, E2015, E2018, E2021, E2024};
use cargo_metadata::Package;
use cargo_metadata::semver::{Version, VersionReq};

#[derive(Clone, Copy, Debug)]
pub struct OnlineJudge {
    pub name: &'static str,
    /// Where its tasks are. Hosts below this one count too, as `open.kattis.com` does.
    host: Option<&'static str>,
    pub max_size: usize,
    /// If not, the size limit is our guess, and a file over [`SURELY_ACCEPTED`] is minified.
    pub(crate) is_limit_known: bool,
    pub(crate) rustc: Option<&'static str>,
    /// Those that it may be using, oldest first.
    pub(crate) editions: &'static [Edition],
    pub(crate) flags: &'static [&'static str],
    /// Those that it has installed, which stay as imports: `name@version`, and `+feature` for each
    /// that it has besides the default ones.
    packages: &'static str,
}

/// No judge that we know of refuses a file of this many bytes.
pub const SURELY_ACCEPTED: usize = 16 << 10;

const PLAIN: OnlineJudge = OnlineJudge {
    name: "plain",
    host: None,
    max_size: 64 << 10,
    is_limit_known: true,
    rustc: None,
    editions: &[E2015, E2018, E2021, E2024],
    flags: &["-O"],
    packages: "",
};

/// The first is the default.
pub const JUDGES: &[OnlineJudge] = &[
    PLAIN,
    OnlineJudge {
        name: "robocontest",
        host: Some("robocontest.uz"),
        is_limit_known: false,
        ..PLAIN
    },
    OnlineJudge {
        name: "codeforces",
        host: Some("codeforces.com"),
        rustc: Some("1.89"),
        editions: &[E2021, E2024],
        flags: &["-O", "--cfg=ONLINE_JUDGE"],
        ..PLAIN
    },
    OnlineJudge {
        name: "kattis",
        host: Some("kattis.com"),
        max_size: 128 << 10,
        editions: &[E2021],
        flags: &["-Copt-level=3", "-Ctarget-cpu=native"],
        ..PLAIN
    },
    OnlineJudge {
        name: "library-checker",
        host: Some("judge.yosupo.jp"),
        max_size: 1 << 20,
        rustc: Some("1.94.1"),
        editions: &[E2024],
        flags: &["-Copt-level=3"],
        ..PLAIN
    },
    OnlineJudge {
        name: "dmoj",
        host: Some("dmoj.ca"),
        editions: &[E2021],
        flags: &["-Copt-level=3"],
        packages: "libc@0.2 rand@0.8 rand_xoshiro@0.6",
        ..PLAIN
    },
    OnlineJudge {
        name: "atcoder",
        host: Some("atcoder.jp"),
        max_size: 512 << 10,
        rustc: Some("1.89"),
        editions: &[E2024],
        flags: &["-Copt-level=3", "--cfg=atcoder"],
        packages: AT_ATCODER,
        ..PLAIN
    },
];

const AT_ATCODER: &str = "
    ac-library-rs@0.2.0 alga@0.9.3 amplify@4.9.0 amplify_derive@4.0.1 amplify_num@0.5.3 argio@0.2.0
    ascii@1.1.0 az@1.2.1 bitset-fixed@0.1.0 bitvec@1.0.1 bstr@1.12.0 btreemultimap@0.1.1
    counter@0.7.0 easy-ext@1.0.2 either@1.15.0 fixedbitset@0.5.7 getrandom@0.3.3 glidesort@0.1.2
    hashbag@0.1.12 im-rc@15.1.0 indexing@0.4.1 indexmap@2.11.0 itertools@0.14.0 itertools-num@0.1.3
    lazy_static@1.5.0 libm@0.2.15 maplit@1.0.2 memoise@0.3.2 multimap@0.10.1 multiversion@0.8.0
    nalgebra@0.34.0 ndarray@0.16.1 num@0.4.3 num-bigint@0.4.6 num-complex@0.4.6 num-derive@0.4.2
    num-integer@0.1.46 num-iter@0.1.45 num-rational@0.4.2 num-traits@0.2.19 omniswap@0.1.0
    once_cell@1.21.3 ordered-float@5.0.0 pathfinding@4.14.0 permutohedron@0.2.4 petgraph@0.8.2
    primal@0.3.3 proconio@0.5.0+derive rand@0.9.2 rand_chacha@0.9.0 rand_core@0.9.3
    rand_distr@0.5.1 rand_hc@0.4.0 rand_pcg@0.9.0 rand_xorshift@0.4.0 rand_xoshiro@0.7.0
    recur-fn@2.2.0 regex@1.11.2 rpds@1.1.1 rustc-hash@2.1.1 smallvec@1.15.1 static_assertions@1.1.0
    statrs@0.18.0 superslice@1.0.0 tap@1.0.1 text_io@0.1.13 thiserror@2.0.16 varisat@0.2.2";

impl OnlineJudge {
    /// The judge that has the task at `url`. Minifying for a limit that we only guess is left to a
    /// user who names the judge, so this judge gets readable code whenever that fits.
    pub fn at(url: &str) -> Option<Self> {
        let address = url.split_once("://").map_or(url, |(_, address)| address);
        let host = format!(".{}", address.split(['/', ':', '?', '#']).next()?.to_lowercase());
        let is_there =
            |judge: &&Self| judge.host.is_some_and(|it| host.ends_with(&format!(".{it}")));
        Some(Self { is_limit_known: true, ..*JUDGES.iter().find(is_there)? })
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
        self.version_of(package).is_some_and(is_compatible)
    }

    pub(crate) fn version_of(&self, package: &str) -> Option<&'static str> {
        self.version_and_features(package).next()
    }

    pub(crate) fn extra_features(&self, package: &str) -> Vec<&'static str> {
        self.version_and_features(package).skip(1).collect()
    }

    fn version_and_features(&self, package: &str) -> impl Iterator<Item = &'static str> {
        let mut entries = self.packages.split_whitespace();
        let found = entries.find_map(|entry| entry.strip_prefix(package)?.strip_prefix('@'));
        found.into_iter().flat_map(|rest| rest.split('+'))
    }

    /// The task's own edition if the judge may be using it, and otherwise the nearest.
    pub(crate) fn edition_for(&self, task: Edition) -> Edition {
        task.clamp(self.editions[0], self.editions[self.editions.len() - 1])
    }
}

#[test]
fn a_judge_is_known_by_the_host_of_a_url() {
    let name = |url| OnlineJudge::at(url).map(|judge| judge.name);
    assert_eq!(name("https://atcoder.jp/contests/abc1/tasks/abc1_a"), Some("atcoder"));
    assert_eq!(name("http://Open.Kattis.com:80/problems/hello"), Some("kattis"));
    assert_eq!(name("https://example.com/atcoder.jp"), None);
    assert_eq!(name("https://notdmoj.ca/problem/a"), None);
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
