use super::{holds, inspected, reported};

const RING: &str = "## UC1: Ring\n1. Ann rings.\n2. Bob opens.\n\n";

#[test]
fn titles() {
    inspected(&reported("id-after-title.md"), &["UC2 Water the beds", "UC1 Vent the roof"], &["no use case"]);
    inspected(&reported("title-without-colon.txt"), &["UC8 Sweep the yard"], &[]);
    for title in ["## Ring [UC7]", "## 2.1 Ring - UC7", "**Ring (UC7)**", "Use case: Ring (UC7)", "# Ring\n\nUC7"] {
        inspected(&format!("{title}\n\n1. Ann rings.\n"), &["UC7 Ring"], &["UC1"]);
    }
}

#[test]
fn formulas_take_ids_with_hyphens() {
    holds(&reported("hyphen-id.md"), "EF done(UC-1)");
    for id in ["UC-08", "UC-010", "UC-1-2", "UC-DOOR-BELL-3"] {
        holds(&RING.replace("UC1", id), &format!("EF done({id})"));
        holds(&RING.replace("UC1", id), &format!("EF {id} in 2"));
    }
}

#[test]
fn tables_and_fields() {
    inspected(&reported("table-rows.md"), &["Hire a kayak"], &["waterproof", "holds a tag"]);
    inspected(&reported("outcome-noise.md"), &["prints a tag"], &["not read"]);
    inspected(&reported("markdown-inline.md"), &["2*3 tiles <by hand>"], &["[p]"]);
    for table in [
        "| Name | Ring |\n|-|-|\n| Main flow | 1. Ann rings.<br>2. Bob opens. |\n| Owner | 1. Cy |",
        "<table>\n<tr><td>Name</td><td>Ring</td></tr>\n<tr><td>Main flow</td><td><ol><li>Ann rings.</li><li>Bob opens.</li></ol></td></tr>",
        "<h2>Ring</h2>\n\nMain flow\n\nStep | Action\n--- | ---\n1 | Ann <kbd>rings</kbd>.\n2 | Bob opens.",
    ] {
        inspected(table, &["UC1 Ring", "Ann rings.", "Bob opens."], &["Cy", "not read"]);
    }
}

#[test]
fn what_is_not_followed_is_warned_of() {
    inspected(&reported("gap-in-numbers.md"), &["there is no step 2 before step 3"], &[]);
    inspected(&reported("hand-off.md"), &["only refers to UC2"], &[]);
    inspected(&reported("shared-edge-cases.md"), &["the branch `A-1` is not read"], &[]);
    for (rest, warning) in [
        ("Extensions:\n1a. Nobody is in.\n1a1. Ann waits.\n1a3. Ann goes.", "there is no step 1a2"),
        ("### Error cases\nAnn may trip.", "`Error cases` is not read"),
        ("# Appendix\n2a. The door sticks.", "the branch `2a` is not read"),
        ("## UC2: Go\n1. Ann goes.\n# Extensions\n1a. It rains.", "given to `Go` alone"),
    ] {
        inspected(&format!("{RING}{rest}"), &[warning], &[]);
    }
}

#[test]
fn a_hand_off_does_not_come_back() {
    let text =
        format!("{RING}Extensions:\n1a. Nobody is in. #trace:out\n1a1. Continue with UC2.\n## UC2: Go\n1. Ann goes.");
    inspected(&text, &["hands over to UC2"], &[]);
    holds(&text, "EF active(UC2)");
    holds(&text, "AG !(out && UC1 in 2)");
}
