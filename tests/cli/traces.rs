//! `trace`, on what Spin and NuSMV write when users run them.

use crate::{Desk, Done, sample};

const PROPERTIES: [&str; 4] = ["-p", "shut: AG !(Door in Open)", "-p", "opens: G F Door in Open"];

fn translated() -> Desk {
    let desk = Desk::new();
    desk.write("door.xmi", sample("xmi-samples/door.xmi"));
    desk.run(&[&["translate", "door.xmi", "-o", "."], &PROPERTIES[..]].concat()).says(0, &[]);
    desk
}

fn told(desk: &Desk, checker: &str, file: &str) -> Done {
    desk.run(&[&["trace", "door.xmi", "--from", checker, file], &PROPERTIES[..]].concat())
}

fn is_refused_after_a_change(desk: &Desk, checker: &str, file: &str) {
    desk.write("door.xmi", sample("xmi-samples/door.xmi").replace("<body>!locked", "<body>locked"));
    told(desk, checker, file).says(2, &["another version of the model"]);
}

#[test]
fn a_spin_trail_and_its_replay() {
    let desk = translated();
    desk.shell("spin -a door.pml && gcc -o pan pan.c && ./pan -a -N opens");
    told(&desk, "spin", "door.pml.trail").says(0, &["From here on, forever:", "on turnKey"]);
    desk.shell("./pan -a -N shut && spin -t door.pml > replay.txt && cp door.pml.trail alone.trail");
    for file in ["door.pml.trail", "alone.trail", "replay.txt"] {
        told(&desk, "spin", file).says(0, &["for shut", "Closed -> Open on push [!locked]  (door.xmi:14)"]);
    }
    for file in ["door.pml.trail", "alone.trail", "replay.txt"] {
        is_refused_after_a_change(&desk, "spin", file);
    }
}

#[test]
fn nusmv_text_and_xml() {
    let desk = translated();
    desk.write("commands", "go\ncheck_invar\nshow_traces -p 4 -o run.xml\nquit\n");
    desk.shell("NuSMV door.smv > run.txt && NuSMV -source commands door.smv");
    told(&desk, "nusmv", "run.txt").says(0, &["From here on, forever:", "Trace 2, for shut"]);
    told(&desk, "nusmv", "run.xml").says(0, &["Closed -> Open on push"]);
    told(&desk, "nusmv", "door.smv").says(2, &["there is no trace of nusmv"]);
    is_refused_after_a_change(&desk, "nusmv", "run.txt");
    is_refused_after_a_change(&desk, "nusmv", "run.xml");
}

#[test]
fn uppaal_text() {
    let desk = translated();
    desk.write("run.txt", sample("tests/cli/door-opens.uppaal.txt"));
    told(&desk, "uppaal", "run.txt").says(0, &["for shut", "Closed -> Open on push"]);
    is_refused_after_a_change(&desk, "uppaal", "run.txt");
}
