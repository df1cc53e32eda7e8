//! The gradebook's one property, on random classes whose true marks are known: each cell is the
//! true mark or is blank, or else `grade` stops and asks.

use super::homework::{L, L_SLIP, T, T_SLIP, grade, homework, new_class};
use crate::support::Said;
use std::collections::BTreeSet;

const SEEDS: u64 = 4;

/// A name as the list has it, and as the pupil types it.
type Names = (&'static str, &'static str);

/// No name here has all the words of another.
const ORDINARY: [Names; 6] = [
    ("Ana Horvat", "Horvat Ana"),
    ("Ivo Kovač", "ivo kovac"),
    ("Đuro L", "Duro L"),
    ("G‘ayrat O‘rinov", "G'ayrat Orinov"),
    ("Ана Петровска", "АНА ПЕТРОВСКА"),
    ("Iva Ivić-Babić", "Iva Ivic\u{301} Babic\u{301}"),
];
const AWKWARD: [Names; 8] = [
    ("Marko", "Marko"),
    ("Marko T", "Marko T"),
    ("Marko L", "Marko L"),
    ("Ana Kos", "Ana Kos"),
    ("Marija Kos", "Marija Kos"),
    ("Ana Marija Kos", "Ana Marija Kos"),
    ("Ana Kos Babić", "Ana Kos Babic"),
    ("Karimov Aziz Olim o‘g‘li", "Karimov Aziz"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Folders,
    PlainNames,
    FolderForEachTask,
    Moodle,
    MoodleWithoutFolders,
    Canvas,
    Blackboard,
    Teams,
    GitHubClassroom,
    GoogleForms,
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Right,
    /// It passes the sample, and three of the four other cases.
    Slip,
    Wrong,
    /// A right program in a document.
    Pasted,
    Missing,
}

struct Pupil {
    name: &'static str,
    /// For L and for T.
    work: [Work; 2],
    /// Whether each file is named for the other task.
    has_swapped_names: bool,
    /// Each file's path in the class, and its text.
    files: Vec<(String, &'static str)>,
}

/// A linear congruential generator, with Knuth's constants.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

impl Work {
    fn true_mark(self, has_part_points: bool) -> u32 {
        match self {
            Self::Right | Self::Pasted => 100,
            Self::Slip if has_part_points => 75,
            Self::Slip | Self::Wrong | Self::Missing => 0,
        }
    }
}

/// Where a download of this `form` puts a file that the pupil has called `stem`.
fn path(form: Form, name: &str, number: usize, task: usize, stem: &str) -> String {
    let login = name.to_lowercase().replace([' ', '\'', '-'], "");
    match form {
        Form::Folders => format!("{name}/{stem}"),
        Form::PlainNames => format!("{}_{stem}", name.replace(' ', "_")),
        Form::FolderForEachTask => format!("{}/{name}", ["L", "T"][task]),
        Form::Moodle => format!("{name}_{number}_assignsubmission_file/{stem}"),
        Form::MoodleWithoutFolders => format!("{name}_{number}_assignsubmission_file_{stem}"),
        Form::Canvas => format!("{login}{}_{number}_9{number}{task}_{stem}", ["", "_LATE"][task]),
        Form::Blackboard => format!("Homework T_{login}_attempt_2027-01-02-10-11-1{task}_{stem}"),
        Form::Teams => format!("Submitted files/{name}/Homework/Version {}/{stem}", task + 1),
        Form::GitHubClassroom => format!("homework-{login}/{stem}"),
        Form::GoogleForms => format!("{stem} - {name}"),
    }
}

fn random_class(random: &mut Random, form: Form, names: &[Names]) -> Vec<Pupil> {
    let (mut names, mut class) = (names.to_vec(), Vec::new());
    let around = random.pick(&["", "", "7-T/", "Class L/"]);
    for number in 101..105 {
        let (name, typed) = names.swap_remove(random.below(names.len()));
        let kinds = [Work::Right, Work::Slip, Work::Wrong, Work::Pasted, Work::Missing];
        let mut work = [random.pick(&kinds), random.pick(&kinds)];
        // A class with no program at all is refused for another reason.
        if class.is_empty() {
            work[0] = Work::Right;
        }
        // The last names are the wrong way round.
        let stems = random.pick(&[["l", "t"], ["zad1", "zad2"], ["zad1", "T"], ["uz-t", "uz-l"]]);
        let has_swapped_names = stems[0] == "uz-t";
        let mut files = Vec::new();
        for task in 0..2 {
            let (text, extension) = match work[task] {
                Work::Right => ([L, T][task], "sh"),
                Work::Slip => ([L_SLIP, T_SLIP][task], "sh"),
                Work::Wrong => ("echo -1", "sh"),
                Work::Pasted => ([L, T][task], "docx"),
                Work::Missing => continue,
            };
            // Only its name says what a wrong program is for, so that name must not mislead.
            let is_misleading = work[task] == Work::Wrong && has_swapped_names;
            let stem = if is_misleading { ["l", "t"][task] } else { stems[task] };
            files.push((
                format!("{around}{}.{extension}", path(form, typed, number, task, stem)),
                text,
            ));
        }
        class.push(Pupil { name, work, has_swapped_names, files });
    }
    class
}

/// Checks that each row has exactly one pupil's files, and that pupil's true marks.
fn check_rows(said: &Said, class: &[Pupil], has_list: bool, has_part_points: bool) {
    let rows = said.exits(0).json();
    let expected: Vec<_> = class.iter().filter(|it| has_list || !it.files.is_empty()).collect();
    assert_eq!(rows.len(), expected.len(), "{said:?}");
    for pupil in expected {
        let files: BTreeSet<_> = pupil.files.iter().map(|it| format!("class/{}", it.0)).collect();
        let row = rows.iter().find(|row| {
            let own: BTreeSet<String> = serde_json::from_value(row["files"].clone()).unwrap();
            own == files && (!has_list || row["pupil"] == pupil.name)
        });
        let row = row.unwrap_or_else(|| panic!("no row has exactly {files:?}: {said:?}"));
        let may_be_blank = pupil.work.contains(&Work::Pasted)
            || has_part_points && pupil.work.contains(&Work::Wrong);
        for (work, task) in pupil.work.iter().zip(row["tasks"].as_object().unwrap().values()) {
            let is_true = task["points"] == work.true_mark(has_part_points);
            let may_be_blank = match work {
                Work::Right => false,
                // A document that is named for this task might hold a better program.
                Work::Slip => pupil.has_swapped_names && pupil.work.contains(&Work::Pasted),
                _ => may_be_blank,
            };
            assert!(is_true || may_be_blank && task["points"].is_null(), "{row}");
        }
    }
}

fn check_forms(forms: &[Form]) {
    let project = homework();
    for (&form, seed) in forms.iter().flat_map(|form| (0..SEEDS).map(move |seed| (form, seed))) {
        let random = &mut Random(1000 * form as u64 + seed);
        let (is_ordinary, has_part_points) = (seed % 2 == 0, seed % 4 >= 2);
        let class = random_class(random, form, if is_ordinary { &ORDINARY } else { &AWKWARD });
        let files = class.iter().flat_map(|pupil| &pupil.files);
        new_class(&project, &Vec::from_iter(files.map(|(path, text)| (path.as_str(), *text))));
        project.write("list.txt", Vec::from_iter(class.iter().map(|pupil| pupil.name)).join("\n"));
        for has_list in [true, false] {
            let list = if has_list { "--pupils list.txt" } else { "" };
            let part_points = if has_part_points { "--part-points" } else { "" };
            let said = grade(&project, &format!("--json {list} {part_points}"));
            eprintln!("{form:?}, seed {seed} {list}: exit code {:?}", said.code);
            if said.code == Some(2) && !(is_ordinary && has_list) {
                assert_eq!(said.tells("cannot tell whose these files are").stdout, "");
            } else {
                check_rows(&said, &class, has_list, has_part_points);
            }
        }
    }
}

#[test]
fn marks_are_true_or_blank_when_pupils_name_the_files() {
    check_forms(&[Form::Folders, Form::PlainNames, Form::FolderForEachTask]);
}

#[test]
fn marks_are_true_or_blank_in_downloads_with_exact_names() {
    check_forms(&[Form::Moodle, Form::MoodleWithoutFolders, Form::Canvas, Form::Blackboard]);
}

#[test]
fn marks_are_true_or_blank_in_other_downloads() {
    check_forms(&[Form::Teams, Form::GitHubClassroom, Form::GoogleForms]);
}
