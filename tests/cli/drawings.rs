//! Sequence diagrams from draw.io.

use std::io::Write;

use base64::Engine;
use flate2::write::{DeflateEncoder, ZlibEncoder};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{Desk, project, sample};

const ALL_CHECKERS: &str = "--with=builtin,spin,nusmv";

fn atm() -> String {
    sample("drawio-samples/atm.drawio")
}

pub fn mermaid(contents: impl AsRef<[u8]>) -> String {
    Desk::new().write("drawing", contents).run(&["inspect", "drawing", "--format=mermaid"]).says(0, &[]).stdout.clone()
}

pub fn page(cells: &[String]) -> String {
    format!("<mxGraphModel><root>{}</root></mxGraphModel>", cells.join("\n"))
}

pub fn shape(label: &str, style: &str, [x, y, width, height]: [i32; 4]) -> String {
    let geometry = format!(r#"<mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/>"#);
    format!(r#"<mxCell id="s{x}-{y}" value="{label}" style="{style}" vertex="1">{geometry}</mxCell>"#)
}

pub fn edge(label: &str, style: &str, [x, y, to_x, to_y]: [i32; 4]) -> String {
    let ends =
        format!(r#"<mxPoint x="{x}" y="{y}" as="sourcePoint"/><mxPoint x="{to_x}" y="{to_y}" as="targetPoint"/>"#);
    format!(
        r#"<mxCell id="e{x}-{y}" value="{label}" style="{style}" edge="1"><mxGeometry as="geometry">{ends}</mxGeometry></mxCell>"#
    )
}

pub fn pair(top: i32, label: &str) -> Vec<String> {
    let lifeline = |name, x| shape(name, "shape=umlLifeline", [x, top, 100, 200]);
    vec![lifeline("A", 0), lifeline("B", 200), edge(label, "", [50, top + 80, 250, top + 80])]
}

#[test]
fn the_atm_is_right_in_both_layouts() {
    for layout in ["--layout=per-lifeline", "--layout=per-event"] {
        assert_eq!(Desk::new().verdicts(&[&project("drawio-samples/atm.drawio"), layout, ALL_CHECKERS]), ["holds"; 18]);
    }
}

#[test]
fn the_papers_queries_work_as_they_stand() {
    let queries = [
        "E<> UserDSuccess_8.received",
        "A[] ATMDInsertCard_1.received imply UserSInsertCard_1.sent",
        "E<> UserDFailed_6.received && UserDSuccess_8.received",
    ];
    let (atm, options) = (project("drawio-samples/atm.drawio"), queries.map(|query| format!("-p{query}")));
    let verdicts = Desk::new().verdicts(&[&atm, "--layout=per-event", &options[0], &options[1], &options[2]]);
    assert_eq!(verdicts, ["holds", "holds", "holds", "violated"]);
    assert!(sample("golden/per-event/atm.uppaal.xml").contains(r#"<location id="UserDSuccess_8.received""#));
}

#[test]
fn a_guard_that_is_never_true_is_blamed() {
    let desk = Desk::new();
    desk.write("atm.drawio", atm().replace("[else]", "[tries &amp;gt; 3]"));
    desk.run(&["check", "atm.drawio", ALL_CHECKERS])
        .says(1, &["message 8 `success`", "it needs the guard [tries > 3]"]);
}

#[test]
fn every_container_reads_alike() {
    let (plain, encoded) = (atm(), |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string());
    let model = &plain[plain.find("<mxGraphModel").unwrap()..plain.find("</diagram>").unwrap()];
    let mut packer = DeflateEncoder::new(Vec::new(), Default::default());
    packer.write_all(encoded(model).as_bytes()).unwrap();
    let packed = plain.replace(model, &base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap()));
    let png = |kind: &[u8], data: &[u8]| {
        [b"\x89PNG\r\n\x1a\n", &(data.len() as u32).to_be_bytes()[..], kind, data, b"crc!"].concat()
    };
    let mut zipper = ZlibEncoder::new(b"mxfile\0\0".to_vec(), Default::default());
    zipper.write_all(encoded(&packed).as_bytes()).unwrap();
    let wrapped = plain.replacen(
        r#"<mxCell id="m1" value="insertCard(card)""#,
        r#"<UserObject id="m1" label="&lt;b&gt;insertCard&lt;/b&gt;(card)"><mxCell"#,
        1,
    );
    let (before, after) = wrapped.split_at(wrapped.find("<mxCell id=\"m2\"").unwrap());
    for contents in [
        model.into(),
        packed.clone().into_bytes(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(),
        format!("{before}</UserObject>{after}").into_bytes(),
        format!(r#"<svg content="{}"/>"#, quick_xml::escape::escape(&packed)).into_bytes(),
        png(b"tEXt", format!("mxfile\0{}", encoded(&plain)).as_bytes()),
        png(b"zTXt", &zipper.finish().unwrap()),
    ] {
        assert_eq!(mermaid(contents), mermaid(&plain));
    }
    assert!(
        mermaid(&plain)
            .contains("  alt !valid\n    L2-->>L1: (6) failed\n    L2-)L3: (7) blockCard(card)\n  else else\n")
    );
    Desk::new()
        .write("a.drawio", packed.replacen("page\">\n    ", "page\">AAAA", 1))
        .run(&["check", "a.drawio"])
        .says(2, &["on the page `ATM`"]);
    Desk::new()
        .write("a.drawio", &plain[..2000])
        .run(&["check", "a.drawio"])
        .says(2, &["on the page `ATM`", "cut off"]);
}

#[test]
fn a_drawing_by_hand_is_read_as_a_person_would() {
    let cells = [
        shape("Client", "", [0, 0, 100, 40]),
        edge("", "endArrow=none;dashed=1", [50, 40, 50, 400]),
        shape("", "shape=umlActor", [285, -20, 30, 60]),
        shape("Clerk", "text", [260, -45, 80, 20]),
        shape("", "line;direction=south", [295, 40, 10, 360]),
        edge("", "", [56, 100, 292, 103]),
        shape("order", "text", [140, 78, 60, 20]),
        shape("", "", [20, 130, 330, 200]),
        shape("Alt", "text", [20, 130, 40, 20]),
        shape("[in stock]", "text", [70, 135, 80, 20]),
        edge("goods", "startArrow=classic;endArrow=none", [50, 200, 300, 200]),
        edge("", "endArrow=none;dashed=1", [20, 230, 350, 230]),
        edge("sorry", "dashed=1", [300, 300, 50, 300]),
    ];
    let expected = "participant L1 as Client\n  participant L2 as Clerk\n  L1->>L2: (1) order\n  alt in stock\n    L2->>L1: (2) goods\n  else\n    L2-->>L1: (3) sorry\n  end\n";
    assert_eq!(mermaid(page(&cells)), format!("sequenceDiagram\n  {expected}"));
}

#[test]
fn each_diagram_is_a_model_and_nothing_is_lost_in_silence() {
    let stacked =
        page(&[pair(0, "first"), pair(300, "second"), vec![edge("stray", "", [120, 150, 170, 150])]].concat());
    let flow = page(&[
        shape("Start", "", [0, 0, 80, 40]),
        shape("Stop", "", [0, 100, 80, 40]),
        edge("", "", [40, 40, 40, 100]),
    ]);
    let desk = Desk::new();
    desk.write(
        "d.drawio",
        format!(
            r#"<mxfile><diagram name="Two/of us">{stacked}</diagram><diagram name="Flow">{flow}</diagram></mxfile>"#
        ),
    );
    let stray = "the arrow `stray` (page `Two/of us`, cell e120-150, at 120, 150) touches no lifeline";
    desk.run(&["translate", "d.drawio"]).says(0, &[stray, "the page `Flow` holds no sequence diagram"]);
    assert!(
        desk.read("out/d.Two-of-us.pml").contains("First_1") && desk.read("out/d.Two-of-us.2.pml").contains("Second_1")
    );
}

#[test]
fn a_ref_reads_another_file_and_refuses_a_circle() {
    let referring = |label, name: &str| {
        page(&[pair(0, label), vec![shape(&format!("ref {name}"), "shape=umlFrame", [10, 100, 280, 60])]].concat())
    };
    let desk = Desk::new();
    desk.write("a.drawio", referring("outer", "b")).write("b.drawio", page(&pair(0, "inner")));
    assert_eq!(desk.verdicts(&["a.drawio", "-p", "AG (sent(inner) -> received(outer))"]), ["holds"; 2]);
    desk.write("b.drawio", referring("inner", "a")).run(&["check", "a.drawio"]).says(2, &["references go in a circle"]);
}

#[test]
fn a_highlighted_copy_marks_the_trace_and_reads_like_the_original() {
    let desk = Desk::new();
    let check = |copy| desk.run(&["check", "atm.drawio", "-p", "AG !received(success)", "--highlight", copy]);
    desk.write("atm.drawio", atm());
    check("copy.drawio").says(1, &["[cell m8]"]);
    let copy = desk.read("copy.drawio");
    let is_red = |id: &str| {
        copy.lines().any(|line| line.contains(&format!(r#"<mxCell id="{id}""#)) && line.contains("strokeWidth=3"))
    };
    assert!(is_red("m8") && !is_red("m6") && copy.contains(r#"id="mark1-m8" value=" 6 ""#), "{copy}");
    assert_eq!(mermaid(&copy), mermaid(atm()));
    check("atm.drawio").says(2, &["is an input"]);
}
