//! The report, in headless Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Desk, Done, project, sample};

const HELPERS: &str = r#"
    const seen = [];
    const texts = (selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent);
    const see = (selector) => seen.push(texts(selector));
    const click = (selector) => document.querySelector(selector).click();
    const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));"#;

/// Makes a report, acts on it as the script says, and gives what that has seen.
fn seen(desk: &Desk, arguments: &[&str], script: &str) -> Value {
    desk.json(&[arguments, &["--report=report.html"]].concat());
    let page = desk.read("report.html");
    assert!(!["http:", "https:", " src=", "@import"].iter().any(|sign| page.contains(sign)));
    let tell = "document.documentElement.textContent = encodeURIComponent(JSON.stringify(seen));";
    let driver = format!("<script>{HELPERS}(async () => {{ {script} {tell} }})();</script></body>");
    desk.write("driven.html", page.replace("</body>", &driver));
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--dump-dom", "--virtual-time-budget=20000", "--host-resolver-rules=MAP * ~NOTFOUND"]);
    chromium.args([
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    // Chromium refuses to start its sandbox as root.
    chromium.args((desk.shell("id -u").stdout.trim() == "0").then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", desk.path("profile").display())).arg(desk.path("driven.html"));
    let dumped = Done::of(&mut chromium).says(0, &["<html lang=\"en\">%5B"]).stdout.clone();
    let told = dumped.split(['<', '>']).find(|part| part.starts_with("%5B")).unwrap();
    serde_json::from_str(&percent_encoding::percent_decode_str(told).decode_utf8_lossy()).unwrap()
}

#[test]
fn it_steps_by_mouse_and_keyboard_and_names_stay_text() {
    const NAME: &str = r#"</script><img onerror="a">'<!--"#;
    let (desk, escaped) = (Desk::new(), quick_xml::escape::escape(NAME));
    desk.write("door.xmi", sample("xmi-samples/door.xmi").replace(r#"name="Open""#, &format!("name=\"{escaped}\"")));
    let script = r##"
        see("img"); see(".current .name");
        click("#forward"); see(".current .name"); see(".node.visited .name"); see("main .fired title");
        press("ArrowLeft"); see("#counter"); see("aside .edge:not(.future) title");
        press("End"); see("aside .edge:not(.future) title");
        click("#steps li"); press(" "); await wait(5000); see("#counter"); see("#play");"##;
    assert_eq!(
        seen(&desk, &["witness", "door.xmi", "-p", "EF !(Door in Closed)"], script),
        json!([
            [],
            ["Closed"],
            [NAME],
            ["Closed"],
            ["push [!locked]"],
            ["step 0 of 1"],
            [],
            ["push"],
            ["step 1 of 1"],
            ["Play"]
        ])
    );
}

#[test]
fn it_marks_a_loop_and_shows_values_and_verdicts() {
    let arguments =
        ["check", &project("xmi-samples/door.xmi"), "-p", "locks: EF Door.locked", "-p", "opens: AF Door in Open"];
    let script = r##"
        see(".verdict"); press("End"); seen.push(texts("#caption")[0].includes("forever"), texts(".repeats").length > 0);
        click(".scenario + .scenario"); press("End"); see(".changed span"); see(".repeats");"##;
    assert_eq!(
        seen(&Desk::new(), &arguments, script),
        json!([["holds", "holds", "violated"], true, true, ["Door.locked", "true"], []])
    );
}

#[test]
fn it_lights_a_use_case_step_and_a_message() {
    let use_cases = ["check", &project("usecase-samples/2-inconsistent")];
    assert_eq!(
        seen(&Desk::new(), &use_cases, r#"press("End"); see("p.current"); see(".node.current .name");"#),
        json!([["3 The portal books the plot. #use:plot"], ["3"]])
    );
    let drawing = ["witness", &project("drawio-samples/atm.drawio"), "-p", "EF received(enterPIN)"];
    assert_eq!(
        seen(&Desk::new(), &drawing, r#"press("End"); see("main .visited title"); see("main .fired title");"#),
        json!([["1. insertCard(card)"], ["2. enterPIN(pin)"]])
    );
}
