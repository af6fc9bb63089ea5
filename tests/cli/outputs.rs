//! The files that `translate` writes.

use std::collections::HashSet;

use crate::{Desk, project, sample};

#[test]
fn no_input_is_overwritten() {
    let (desk, door) = (Desk::new(), sample("xmi-samples/door.xmi"));
    desk.write("door.il", &door).run(&["translate", "door.il", "-o", "."]).says(2, &["is an input"]);
    assert_eq!(desk.read("door.il"), door);
}

#[test]
fn the_command_in_each_header_runs_the_checker() {
    let desk = Desk::new();
    desk.run(&["translate", &project("xmi-samples/coffee-machine.xml"), "-o", "."]).says(0, &[]);
    for (file, margin, verdict) in
        [("coffee-machine.pml", " *   ", "errors: 0"), ("coffee-machine.smv", "--   ", "is false")]
    {
        let text = desk.read(file);
        let commands: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix(margin)).take(2).collect();
        desk.shell(&commands.join("\n")).says(0, &[verdict]);
    }
}

#[test]
fn uppaal_locations_do_not_overlap() {
    let desk = Desk::new();
    desk.run(&["translate", &project("xmi-samples/dishwasher.uml")]).says(0, &[]);
    let text = desk.read("out/dishwasher.uppaal.xml");
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&text, options).unwrap();
    let mut cells = HashSet::new();
    for location in document.descendants().filter(|node| node.has_tag_name("location")) {
        let cell = ["x", "y"].map(|axis| location.attribute(axis).unwrap().parse::<i32>().unwrap() / 60);
        assert!(cells.insert((location.parent().unwrap().id(), cell)), "{location:?}");
    }
    assert!(cells.len() > 5);
}

#[test]
fn output_is_linear_in_the_regions() {
    let sizes = [20, 200].map(|count| {
        let region = |n| {
            format!(
                r#"<region><subvertex xmi:type="uml:State" xmi:id="a{n}" name="A{n}"/><subvertex xmi:type="uml:State" xmi:id="b{n}" name="B{n}"/>
                <transition source="a{n}" target="b{n}" name="tick"/><transition source="b{n}" target="a{n}" name="tick"/></region>"#
            )
        };
        let regions: String = (1000..1000 + count).map(region).collect();
        let desk = Desk::new();
        desk.write("m.xmi", format!(r#"<uml:StateMachine xmlns:uml="u" xmlns:xmi="x" name="M">{regions}</uml:StateMachine>"#));
        desk.run(&["translate", "m.xmi"]).says(0, &[]);
        ["pml", "smv", "uppaal.xml", "il"].map(|ending| desk.read(&format!("out/m.{ending}")).len())
    });
    assert!(sizes[0].iter().zip(sizes[1]).all(|(small, large)| large < small * 11), "{sizes:?}");
}
