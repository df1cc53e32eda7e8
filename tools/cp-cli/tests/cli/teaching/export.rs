//! `cargo cp export`

use crate::support::{AMPLE, Project};
use cp_references::Reference;
use cp_workspace::Case;
use std::collections::BTreeSet;

#[test]
fn a_set_is_distinct_valid_repeatable_and_never_overwritten() {
    let project = Project::ours();
    let tasks = ["uz-m-roman-numerals", "uz-o-flag", "uz-w-bubble-shooter"];
    let export = |dir: &str| {
        project.cp(&[&["export", "--out-dir", &project.temp_path(dir)], &tasks[..]].concat())
    };
    let read = |dir: &str, task: &str| -> Vec<String> {
        let cases = Case::all_in(&project.temp.path().join(dir).join(task)).unwrap();
        assert_eq!(cases[0].name, "0001");
        cases.iter().map(|case| project.read(&case.input_path)).collect()
    };
    export("a").exits(0);
    export("b").exits(0);
    for task in tasks {
        let (inputs, reference) = (read("a", task), Reference::of(task).unwrap());
        assert_eq!(inputs, read("b", task));
        assert!(
            (10..=80).contains(&inputs.len())
                && inputs.iter().collect::<BTreeSet<_>>().len() == inputs.len()
        );
        assert!(
            (reference.corners)()
                .iter()
                .chain(&reference.largest())
                .all(|input| inputs.contains(input))
        );
    }
    assert_eq!(
        project.read(project.temp_path("a/uz-o-flag/statement.md")),
        project.cp(&["show", "uz-o"]).stdout
    );
    project.cp(&["export", "uz-w", "--seed=1", "--out-dir", &project.temp_path("c")]).exits(0);
    let public = read("a", tasks[2]);
    assert!(read("c", tasks[2]).iter().filter(|input| !public.contains(input)).count() >= 15);
    project.cp(&["test", "--cases", &project.temp_path("a"), AMPLE]).exits(0);
    project.write(project.temp_path("a/uz-o-flag/0001.out"), "mine");
    export("a").exits(2).tells("nothing is overwritten");
    assert_eq!(project.read(project.temp_path("a/uz-o-flag/0001.out")), "mine");
}
