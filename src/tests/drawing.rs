//! A short notation for sequence diagrams, drawn as a draw.io file.
//!
//! ```text
//! page Main          A -> B : call        A ~> B : asynchronous        ? -> B : found        A -> ? : lost
//! A --> B : reply
//! alt [x > 0]        (any operator; what follows is its frame's label)
//! -- [else]          (a separator, and the next guard)
//! end
//! ```

use itertools::Itertools;
use quick_xml::escape::escape;

fn shape(label: &str, style: &str, [x, y, width, height]: [usize; 4]) -> String {
    let geometry = format!(r#"<mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/>"#);
    format!(r#"value="{}" style="{style}" vertex="1">{geometry}"#, escape(label))
}

fn edge(label: &str, style: &str, [from, to]: [usize; 2], y: usize) -> String {
    let ends = format!(r#"<mxPoint x="{from}" y="{y}" as="sourcePoint"/><mxPoint x="{to}" y="{y}" as="targetPoint"/>"#);
    format!(r#"value="{}" style="{style}" edge="1"><mxGeometry as="geometry">{ends}</mxGeometry>"#, escape(label))
}

fn page(text: &str) -> String {
    let (name, lines) = text.split_once('\n').unwrap();
    let lines =
        lines.lines().map(|line| line.split_whitespace().collect_vec()).filter(|words| !words.is_empty()).collect_vec();
    let is_message = |words: &[&str]| words.get(1).is_some_and(|arrow| ["->", "~>", "-->"].contains(arrow));
    let names = lines.iter().filter(|words| is_message(words)).flat_map(|words| [words[0], words[2]]);
    let names = names.filter(|name| *name != "?").unique().collect_vec();
    let axis = |name: &str| names.iter().position(|other| *other == name).map_or(100, |at| 200 * at + 300);
    let mut cells = names
        .iter()
        .map(|name| shape(name, "shape=umlLifeline", [axis(name) - 50, 0, 100, 100 + 80 * lines.len()]))
        .collect_vec();
    let mut open = Vec::new();
    for (row, words) in lines.iter().enumerate() {
        let (y, rest) = (80 * row + 80, |from: usize| words.get(from..).unwrap_or_default().join(" "));
        let sides = |depth: usize| [10 * depth, 200 * names.len() + 400 - 10 * depth];
        match words[0] {
            _ if is_message(words) => cells.push(edge(
                &rest(4),
                match words[1] {
                    "~>" => "endArrow=open",
                    "-->" => "dashed=1",
                    _ => "",
                },
                [axis(words[0]), axis(words[2])],
                y,
            )),
            "--" => cells.extend([
                edge("", "endArrow=none;dashed=1", sides(open.len() - 1), y),
                shape(&rest(1), "text", [80, y + 5, 80, 20]),
            ]),
            "end" => {
                let (label, top): (String, usize) = open.pop().unwrap();
                let [left, right] = sides(open.len());
                cells.push(shape(&label, "shape=umlFrame", [left, top, right - left, y - top]));
            }
            _ => open.push((rest(0), y)),
        }
    }
    let cells = cells.iter().enumerate().map(|(id, cell)| format!("<mxCell id=\"c{id}\" {cell}</mxCell>\n")).join("");
    format!("<diagram name=\"{name}\"><mxGraphModel><root>\n{cells}</root></mxGraphModel></diagram>")
}

pub fn to_drawio(text: &str) -> String {
    format!("<mxfile>{}</mxfile>", text.split("page ").skip(1).map(page).join("\n"))
}
