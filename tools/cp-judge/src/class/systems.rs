//! The names that Moodle, Canvas and Blackboard give to the files that pupils upload.

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum System {
    Moodle,
    Canvas,
    Blackboard,
}

#[derive(PartialEq, Debug)]
pub struct SystemName<'a> {
    pub system: System,
    /// Blackboard gives a login in place of a name.
    pub pupil: &'a str,
    /// The pupil's number. Blackboard has none.
    pub number: &'a str,
    /// The time of the upload. Only Blackboard has it.
    pub attempt: &'a str,
    /// The name that the pupil gave the file. It is empty for a folder that the system made.
    pub own_name: &'a str,
}

impl<'a> SystemName<'a> {
    /// `name` is the whole name of one file or folder.
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::moodle(name).or_else(|| Self::blackboard(name)).or_else(|| Self::canvas(name))
    }

    /// `Ana Horvat_123_assignsubmission_file`, and then `_f.py` in a download without folders.
    fn moodle(name: &'a str) -> Option<Self> {
        let (start, end) = name.split_once("_assignsubmission_")?;
        let (pupil, number) = start.rsplit_once('_').filter(|(_, number)| is_number(number))?;
        let own_name = end.split_once('_').map_or("", |(_kind, own_name)| own_name);
        Some(Self { system: System::Moodle, pupil, number, attempt: "", own_name })
    }

    /// `homework_login_attempt_2027-01-02-10-11-12_f.py`. The attempt's receipt ends in `12.txt`.
    fn blackboard(name: &'a str) -> Option<Self> {
        let (start, end) = name.split_once("_attempt_")?;
        let (_homework, pupil) = start.split_once('_')?;
        let (attempt, rest) = end.split_at_checked("2027-01-02-10-11-12".len())?;
        let is_time = attempt.split('-').filter(|part| is_number(part)).count() == 6;
        let own_name = rest.strip_prefix('_').unwrap_or(name);
        is_time.then_some(Self { system: System::Blackboard, pupil, number: "", attempt, own_name })
    }

    /// `horvatana_101_9001_f.py`, or `horvatana_101_text.html`. `_LATE` may follow the name.
    fn canvas(name: &'a str) -> Option<Self> {
        let (pupil, rest) = name.split_once('_')?;
        let (number, rest) = rest.strip_prefix("LATE_").unwrap_or(rest).split_once('_')?;
        let own_name = match rest.split_once('_') {
            Some((file_number, own_name)) if is_number(file_number) => own_name,
            _ if ["text.html", "link.html"].contains(&rest) => rest,
            _ => return None,
        };
        let name = Self { system: System::Canvas, pupil, number, attempt: "", own_name };
        is_number(number).then_some(name)
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[test]
fn a_systems_name_gives_the_pupil_the_number_and_the_files_own_name() {
    let rows = [
        ("Ana Horvat_12_assignsubmission_file_", Some(("Ana Horvat", "12", ""))),
        ("Ana_12_assignsubmission_file_my_f.py", Some(("Ana", "12", "my_f.py"))),
        ("horvatana_LATE_101_9001_1_f.py", Some(("horvatana", "101", "1_f.py"))),
        ("horvatana_101_text.html", Some(("horvatana", "101", "text.html"))),
        ("Dz 1_a_horvat_attempt_2027-01-02-10-11-12_f.py", Some(("a_horvat", "", "f.py"))),
        ("ana_1_f.py", None),
        ("ana_second_attempt_at_the_hardest_task.py", None),
    ];
    for (name, expected) in rows {
        let parsed = SystemName::parse(name);
        assert_eq!(parsed.map(|it| (it.pupil, it.number, it.own_name)), expected, "{name}");
    }
}
