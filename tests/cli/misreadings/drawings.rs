use super::{holds, inspected, reported};
use crate::Desk;
use crate::drawings::{edge, mermaid, page, pair, shape};

/// The body as Mermaid, on one line and without the numbers of messages.
fn outline(contents: &str) -> String {
    let text = mermaid(contents);
    let lines = text.lines().skip(1).filter(|line| !line.contains("participant"));
    let words =
        lines.map(|line| line.split_whitespace().filter(|word| !word.starts_with('(')).collect::<Vec<_>>().join(" "));
    words.collect::<Vec<_>>().join(" | ")
}

/// Lifelines at 50 and 250 that reach down to 200, the message `go` at 80, and more.
fn with(cells: &[String]) -> String {
    page(&[&pair(0, "go"), cells].concat())
}

#[test]
fn the_reported_drawings() {
    let either = |guard: &str, other: &str| format!("alt {guard} | L1->>L2: open | {other} | L1->>L2: refuse | end");
    for (name, expected) in [
        ("label-stolen", "L1->>L2: unlock | L1->>L2: deposit"),
        ("swimlane-loop", "L1->>L2: unlock | loop every coin | L1->>L2: drop | end"),
        ("guard-overhangs-frame", &either("paid up", "else else")),
        ("if-with-divider", &either("has key", "else")),
        ("dot-and-head-reversed", "L2->>L1: balance"),
        ("lifeline-extended-by-line", "L1->>L2: unlock | L1->>L2: lock"),
        ("hidden-stub-arrow", "L1->>L2: ask | L2-->>L1: answer"),
    ] {
        assert_eq!(outline(&reported(&format!("{name}.drawio"))), expected, "{name}");
    }
    inspected(&reported("unknown-frame-silent.drawio"), &["`Lopp`", "names no operator"], &[]);
    inspected(&reported("box-on-lifeline.drawio"), &["`total > 0`", "lies on `Safe`"], &[]);
    inspected(&reported("create-read-as-return.drawio"), &["(creates"], &["(return"]);
}

#[test]
fn arrows_count_as_they_are_seen() {
    let line = |ends| edge("", "endArrow=none", ends);
    for (cells, expected) in [
        (vec![edge("", "", [51, 80, 250, 80])], ""),
        (vec![edge("", "strokeColor=none", [250, 120, 50, 120])], ""),
        (vec![edge("back", "startArrow=open;endArrow=dash", [50, 120, 250, 120])], " | L2-)L1: back"),
        (
            vec![line([50, 120, 120, 120]), line([120, 120, 120, 150]), edge("own", "", [120, 150, 50, 150])],
            " | L1->>L1: own",
        ),
        (
            vec![edge("3. b", "", [50, 120, 250, 120]), edge("2. a", "", [50, 128, 250, 128])],
            " | L1->>L2: 2. a | L1->>L2: 3. b",
        ),
        (vec![shape("", "shape=hexagon", [190, 110, 120, 30]), edge("in", "", [50, 125, 190, 125])], " | L1->>L2: in"),
        (
            vec![line([50, 230, 50, 400]), line([250, 200, 250, 400]), edge("on", "", [50, 350, 250, 350])],
            " | L1->>L2: on",
        ),
    ] {
        assert_eq!(outline(&with(&cells)), format!("L1->>L2: go{expected}"));
    }
}

#[test]
fn an_arrow_that_runs_along_its_lifeline_is_at_its_level_part() {
    let bend = r#"<Array as="points"><mxPoint x="100" y="150"/></Array></mxGeometry>"#;
    let late =
        edge("late", "edgeStyle=elbowEdgeStyle;elbow=vertical", [50, 60, 250, 150]).replace("</mxGeometry>", bend);
    assert_eq!(outline(&with(&[late])), "L1->>L2: go | L1->>L2: late");
}

#[test]
fn any_box_across_lifelines_can_be_a_frame() {
    let (area, message) = ([20, 100, 260, 90], edge("more", "", [50, 170, 250, 170]));
    for (cells, heading) in [
        (vec![shape("loop while open", "verticalAlign=top", area)], "loop while open"),
        (vec![shape("", "rounded=1", area), shape("opt", "text", [120, 102, 40, 20])], "opt"),
        (vec![shape("[tired]", "shape=umlFrame", area)], "opt tired"),
    ] {
        let drawing = with(&[cells, vec![message.clone()]].concat());
        assert_eq!(outline(&drawing), format!("L1->>L2: go | {heading} | L1->>L2: more | end"));
    }
}

#[test]
fn texts_that_are_not_read_are_named() {
    let texts = [shape("for each coin", "text", [60, 140, 90, 20]), shape("slow", "text", [270, 160, 40, 20])];
    inspected(&with(&texts), &["`for each coin`", "has no frame", "are not read: `slow`"], &[]);
}

#[test]
fn a_line_break_ends_a_statement_and_nothing_else() {
    holds(&reported("two-line-label.drawio"), "EF received(alarm)");
    for (label, read) in
        [("n++&#10;k--", "n++; k--"), ("f(a = 1,&#10;b = 2)", "f(a = 1, b = 2)"), ("n =&#10;f()", "n = f()")]
    {
        inspected(&page(&pair(0, label)), &[read], &[]);
    }
}

#[test]
fn neighbours_are_one_diagram_unless_they_look_apart() {
    let count = |drawing: String| {
        Desk::new().write("d.drawio", drawing).json(&["inspect", "d.drawio"]).as_array().unwrap().len()
    };
    let beside = |left| {
        let lifeline = |name, x| shape(name, "shape=umlLifeline", [x, 0, 100, 200]);
        with(&[lifeline("C", left), lifeline("D", left + 200), edge("too", "", [left + 50, 80, left + 250, 80])])
    };
    assert_eq!([beside(400), beside(600), reported("separate-diagrams-merged.drawio")].map(count), [1, 2, 3]);
}
