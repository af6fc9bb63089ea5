//! Folders of models.

use serde_json::Value;

use crate::{Desk, sample};

/// Five models, a broken one, and two files that are none.
fn library() -> Desk {
    let desk = Desk::new();
    desk.write("in/a/door.xmi", sample("xmi-samples/door.xmi"))
        .write("in/b/door.xmi", sample("xmi-samples/door.xmi"))
        .write("in/broken.xmi", &sample("xmi-samples/door.xmi")[..900])
        .write("in/coffee.xml", sample("xmi-samples/coffee-machine.xml"))
        .write("in/dishwasher.uml", sample("xmi-samples/dishwasher.uml"))
        .write("in/portal.md", sample("usecase-samples/1-consistent/portal.md"))
        .write("in/pom.xml", "<project/>")
        .write("in/notes.txt", "Call the plumber.");
    desk
}

#[test]
fn a_bad_file_stops_nothing_and_the_summary_is_true() {
    let desk = library();
    let done = desk.run(&["translate", "in"]);
    let counts = "files 6, models 5, errors 1, assumptions 2; files passed over 2; outputs written 25,";
    done.says(2, &["in/broken.xmi:", counts]);
    assert!(
        ["a/door.pml", "b/door.il", "coffee.smv", "in.pml"].iter().all(|file| desk.path("out").join(file).exists())
    );
    assert!(!desk.path("out/broken.pml").exists());

    let json: Value = serde_json::from_str(&desk.run(&["check", "in", "--format", "json"]).stdout).unwrap();
    let results = json["models"].as_array().unwrap().iter().flat_map(|model| model["results"].as_array().unwrap());
    for verdict in ["holds", "violated"] {
        let count = results.clone().filter(|result| result["verdict"] == verdict).count();
        assert!(count > 0 && json["summary"][verdict] == count, "{}", json["summary"]);
    }
}

#[test]
fn the_order_does_not_depend_on_the_jobs_and_a_pipe_gets_no_progress_bar() {
    let desk = library();
    let [alone, together] = ["1", "6"].map(|jobs| desk.run(&["check", "in", "--jobs", jobs]));
    assert_eq!((&alone.stdout, &alone.stderr), (&together.stdout, &together.stderr));
    assert!(alone.stdout.contains("in/coffee.xml") && !alone.stderr.contains(['\r', '\x1b']));
}

#[test]
fn the_shards_together_are_the_batch() {
    let desk = library();
    std::fs::remove_file(desk.path("in/broken.xmi")).unwrap();
    let inputs = |more: &[&str]| -> Vec<String> {
        let models = desk.json(&[&["inspect", "in"], more].concat());
        models.as_array().unwrap().iter().map(|model| model["input"].to_string()).collect()
    };
    let (mut whole, shards) = (inputs(&[]), ["1/3", "2/3", "3/3"].map(|shard| inputs(&["--shard", shard])));
    assert_eq!(shards.each_ref().map(Vec::len), [2, 2, 1]);
    let mut joined = shards.concat();
    joined.sort();
    whole.sort();
    assert_eq!(joined, whole);
    desk.run(&["inspect", "in", "--shard", "9/9"]).says(0, &["models 0"]);
    desk.run(&["inspect", "in", "--shard", "0/3"]).says(2, &["--shard"]);
}

#[test]
fn two_inputs_never_write_one_output() {
    let desk = library();
    desk.write("in/b/Door.uml", sample("xmi-samples/dishwasher.uml"));
    desk.run(&["translate", "in/a/door.xmi", "in/b/Door.uml"]).says(2, &["is also that of in/a/door.xmi"]);
    assert!(desk.read("out/door.pml").contains("turnKey") && !desk.path("out/Door.map.json").exists());
}

#[test]
fn an_output_folder_inside_the_input_is_not_read_back() {
    let desk = Desk::new();
    desk.write("in/call.mpr", sample("msc-samples/phone-call.mpr"));
    desk.run(&["paths", "in", "-o", "in/paths"]).says(0, &["files 1,", "unchanged 0"]);
    desk.run(&["paths", "in", "-o", "in/paths"]).says(0, &["files 1,", "outputs written 0"]);
}

#[test]
fn a_file_is_replaced_only_when_it_changed() {
    let (desk, door) = (Desk::new(), sample("xmi-samples/door.xmi"));
    desk.write("door.xmi", &door).run(&["translate", "door.xmi"]).says(0, &[]);
    let promela = || std::fs::File::options().append(true).open(desk.path("out/door.pml")).unwrap();
    promela().set_modified(std::time::UNIX_EPOCH).unwrap();
    let is_untouched = || promela().metadata().unwrap().modified().unwrap() == std::time::UNIX_EPOCH;
    desk.run(&["translate", "door.xmi"]).says(0, &["up to date"]);
    assert!(is_untouched());
    desk.write("door.xmi", door.replace("push", "pull")).run(&["translate", "door.xmi"]).says(0, &[]);
    assert!(!is_untouched());
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 5);
}

#[test]
fn inputs_with_one_output_are_in_one_shard() {
    let desk = Desk::new();
    desk.write("in/a.xmi", sample("xmi-samples/door.xmi")).write("in/a.xml", sample("xmi-samples/coffee-machine.xml"));
    desk.run(&["translate", "in", "--shard", "1/2"]).says(2, &["is also that of in/a.xmi"]);
}

#[test]
fn a_file_with_the_name_of_a_model_is_never_passed_over() {
    let desk = library();
    desk.write("in/empty.xmi", "").write("in/typo.mpr", "mscdocumnt d;").write("in/pointer.drawio", "oid 12");
    desk.write("in/portal.md~", sample("usecase-samples/2-inconsistent/portal.md"));
    let json: Value = serde_json::from_str(&desk.run(&["inspect", "in", "--format", "json"]).stdout).unwrap();
    let failed: Vec<_> = json["errors"].as_array().unwrap().iter().map(|error| &error["source"]["file"]).collect();
    assert_eq!(failed, ["in/broken.xmi", "in/empty.xmi", "in/pointer.drawio", "in/typo.mpr"]);
    assert_eq!(json["passed_over"], serde_json::json!(["in/notes.txt", "in/pom.xml"]));
    assert_eq!(json["summary"]["models"], 5, "a backup is no model");
}

#[test]
fn each_model_gets_a_report_of_its_own_and_no_input_is_lost() {
    let desk = library();
    desk.run(&["check", "in", "--report", "run.html"]).says(2, &["wrote run.a.door.html", "wrote run.b.door.html"]);
    desk.run(&["check", "in", "--report", "run.html"]).says(2, &["run.coffee.html is up to date"]);
    desk.write("cases/portal.md", sample("usecase-samples/1-consistent/portal.md"));
    desk.run(&["check", "cases", "--save", "cases/portal.md"]).says(2, &["this is an input"]);
    assert_eq!(desk.read("cases/portal.md"), sample("usecase-samples/1-consistent/portal.md"));
}

#[cfg(unix)]
#[test]
fn a_link_and_a_pipe_are_written_through() {
    let desk = library();
    desk.write("kept.html", "old");
    std::os::unix::fs::symlink("kept.html", desk.path("link.html")).unwrap();
    desk.run(&["check", "in/a/door.xmi", "--report", "link.html"]).says(0, &[]);
    assert!(desk.path("link.html").is_symlink() && desk.read("kept.html").contains("<html"));

    let pipe = desk.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    desk.run(&["check", "in/a/door.xmi", "--report", "pipe"]).says(0, &[]);
    assert!(!desk.path("pipe").is_file() && reader.join().unwrap().contains("<html"));
}

#[test]
fn excluded_and_generated_folders_are_entered_only_when_named() {
    let (desk, door) = (Desk::new(), sample("xmi-samples/door.xmi"));
    for path in ["in/a.xmi", "in/old/b.xmi", "in/c.draft.xmi", "in/node_modules/d.xmi", "in/target/e.xmi"] {
        desk.write(path, &door);
    }
    desk.write("in/target/CACHEDIR.TAG", "");
    let names = |arguments: &[&str]| {
        let models = desk.json(&[&["inspect"], arguments].concat());
        Vec::from_iter(models.as_array().unwrap().iter().map(|model| model["name"].as_str().unwrap().to_string()))
    };
    assert_eq!(names(&["in"]), ["a", "c.draft", "b"]);
    assert_eq!(names(&["in", "--exclude", "old/", "--exclude", "*.draft.xmi"]), ["a"]);
    assert_eq!(names(&["in/node_modules", "in/target"]), ["d", "e"]);
}

#[test]
fn a_file_that_looks_like_a_model_is_named_when_it_is_passed_over() {
    let desk = library();
    desk.write("in/lift.eap", "").write("in/classes.uml", "<uml:Model xmlns:uml='u'/>");
    let done = desk.run(&["check", "in"]);
    done.says(2, &["export it as XMI):\n  in/lift.eap\n", "no state machine in this file):\n  in/classes.uml\n"]);
    assert!(!done.stdout.contains("pom.xml") && !done.stdout.contains("notes.txt"));
}
