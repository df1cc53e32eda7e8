//! The class's list, as teachers type it and as spreadsheets save it.

use super::homework::{L, T, grade, hand_in, homework, totals, with_list};
use crate::support::Project;
use serde_json::json;

fn class() -> Project {
    let project = homework();
    hand_in(&project, &[("Ana Horvat/l.sh", L), ("Ivo Kovač/t.sh", T)]);
    project
}

#[test]
fn a_register_gives_the_same_pupils_as_a_plain_list() {
    let project = class();
    let stored =
        |name| Project::ours().read(format!("tools/cp-cli/tests/programs/marking/lists/{name}"));
    let lists = [
        &*stored("header.csv"),
        &stored("numbered.txt"),
        "Popis\n\n1) Ana Horvat\n2) Ivo Kovač",
        "7-B sinf\nAna Horvat\nIvo Kovač",
        "5;Ana Horvat\n1;Ivo Kovač",
        "Ana Horvat\nIvo Kovač\nKovač Ivo = ivek",
        "1 Ana Horvat\n2 Ivo Kovač",
        "1;Ana;Horvat;7.b;ana@example.com\n2;Ivo;Kovač;7.b;\n3;;;;",
        "Razred 7.b;;\n;;\nR. br.;Ime i prezime učenika;Mjesto\n1.;Ana Horvat;Split\n2.;Ivo Kovač;Pula",
        "Име\tПрезиме\tТатково име\nAna\tHorvat\tIvo\nIvo\tKovač\tMarko",
        "First name,Last name,Groups\nAna,Horvat,\"a, b\"\nIvo,Kovač,a",
        "№;O‘quvchining F.I.Sh.;Manzil\n1;Ana Horvat;Xiva\n2;Ivo Kovač;Xiva",
        "Ime i prezime učenika/ce;;Mjesto\nAna Horvat;5;Split\nIvo Kovač;;Pula",
        "1;Ana Horvat;+998 90 000 00 00\n2;Ivo Kovač;+998 90 000 00 01",
        "Mjesto;Ime;Prezime\nSplit;Ana;Horvat\nIvo Kovač",
        "R. br.;Ime;Prezime\n1;Ana;Horvat\n2. Ivo Kovač",
        "Wer,E-mail\nAna Horvat,ana@example.com\nIvo Kovač,ivo@example.com",
    ];
    for list in lists {
        let expected = json!([["Ana Horvat", 100], ["Ivo Kovač", 100]]);
        assert_eq!(totals(&with_list(&project, list)), expected, "{list}");
    }
    let with_spellings = stored("e-mail.csv") + "Horvat, Ana = anci, Ана\n";
    for list in [&*stored("e-mail.csv"), &with_spellings, "Horvat, Ana\nKovač, Ivo = ivo, Иво"]
    {
        let expected = json!([["Horvat, Ana", 100], ["Kovač, Ivo", 100]]);
        assert_eq!(totals(&with_list(&project, list)), expected, "{list}");
    }
    let said = with_list(&project, "Name,Login\nFirst Pupil,horvat\nSecond Pupil,kovac");
    assert_eq!(totals(&said), json!([["First Pupil", 100], ["Second Pupil", 100]]));
}

#[test]
fn every_listed_pupil_gets_a_row_and_a_feedback_file() {
    let project = class();
    hand_in(&project, &[("receipt.txt", ""), ("L/gayrat.sh", L)]);
    let list = "\u{FEFF}Ivo Kovač\r\n\r\nGʻayrat \r\nAna Horvat\r\n../Marko";
    project.write("class/list.txt", Vec::from_iter(list.encode_utf16().flat_map(u16::to_le_bytes)));
    let said = grade(&project, "--json --pupils class/list.txt --feedback out");
    let expected =
        json!([["Ivo Kovač", 100], ["Gʻayrat", 100], ["Ana Horvat", 100], ["../Marko", 0]]);
    assert_eq!(totals(said.tells("fit no pupil: receipt.txt\n")), expected);
    assert!(project.read("out/.._Marko.txt").starts_with("../Marko: 0 of 200"));
}

#[test]
fn a_fault_in_the_list_is_blamed_on_the_list() {
    let project = class();
    let rows: [(&[u8], _); 13] = [
        (b"Ivi\xE6", "save it as UTF-8"),
        (b"Ana\n\n\nana", "line 4: ana is listed twice"),
        (b"Ana = a\nAna = b", "line 2: Ana is listed twice"),
        (b"Ana;Horvat;Split\nIvo;Kovac;Pula", "line 1: cannot tell which columns"),
        (b"Ana Horvat;Split\nIvo Kovac;Pula", "cannot tell which columns"),
        (b"Name;Town\nAna Horvat;Split\n;Pula", "line 3: it has no name"),
        (b"\"Ana Horvat\nIvo Kovac", "quote that is not closed"),
        // Merged cells in the header
        (b"No;Name;;Class\n1;Ana;Horvat;7b", "line 2: \"Horvat\" is in a column that has no title"),
        (b"Name;\nAna;Horvat", "line 2: \"Horvat\" is in a column that has no title"),
        // A second header, a footer, and a pupil who was added later
        (b"No;Name;Name\n;Prezime;Ime\n1;Horvat;Ana", "line 2 has no row number"),
        (b"No;Name\n1;Ana Horvat\n;\n;Ukupno: 1", "line 4 has no row number"),
        (b"No;Name\n1;Ana Horvat\nIvo Kovac", "as in `2. Ivo Kovac`"),
        (b"Name\n", "it names no pupil"),
    ];
    for (list, cause) in rows {
        let said = with_list(&project, list);
        assert!(!said.exits(2).tells("the list list.txt").tells(cause).stderr.contains("l.sh"));
    }
}
