//! The cells of a page, with plain labels and absolute coordinates.
//!
//! draw.io stores every shape, edge, group and layer as an `mxCell`, with coordinates relative to its parent and a label that
//! may be HTML. What a cell looks like is in its style, a list of `key=value;`.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::container::Page;
use super::geometry::{Point, Rect};
use crate::arena::{Arena, Id};
use crate::diagnostic::{Result, Source, one_line};
use crate::import::xml::Xml;

const MAX_GROUPING: usize = 200;
/// Beyond this, a coordinate is taken to be missing.
const MAX_PIXELS: f64 = 1e9;
const DEFAULT_HEAD: f64 = 40.0;

#[derive(Default)]
pub struct Cell {
    pub source: Source,
    /// An edge's includes those of its children.
    pub label: String,
    /// The label with its line breaks.
    pub text: String,
    pub link: Option<String>,
    style: String,
    pub parent: Option<Id<Cell>>,
    /// Whether it is a shape of its own: no edge, layer, group, or label of an edge.
    pub is_shape: bool,
    pub is_edge: bool,
    pub is_hidden: bool,
    /// Whether it is folded up, so that its children are not where their coordinates say.
    pub is_collapsed: bool,
    pub rect: Rect,
    /// What an edge's source and target are glued to.
    pub glued: [Option<Id<Cell>>; 2],
    /// Where they are if they are not.
    pub loose: [Option<Point>; 2],
    pub waypoints: Vec<Point>,
    /// How far an edge's label was dragged from the edge.
    pub label_offset: Point,
}

impl Cell {
    pub fn style(&self, key: &str) -> Option<&str> {
        self.style.rsplit(';').find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        number(self.style(key))
    }

    /// The `shape`, or the name that its style starts with.
    pub fn shape(&self) -> &str {
        self.style("shape").or_else(|| self.style.split(';').find(|entry| !entry.contains('='))).unwrap_or_default()
    }

    pub fn is_lifeline(&self) -> bool {
        self.is_shape && self.shape() == "umlLifeline"
    }

    pub fn is_actor(&self) -> bool {
        self.is_shape && matches!(self.shape(), "umlActor" | "actor")
    }

    pub fn is_note(&self) -> bool {
        self.is_shape && matches!(self.shape(), "note" | "note2")
    }

    /// Whether it is only its label.
    pub fn is_text(&self) -> bool {
        let is_bare = self.shape().is_empty() && self.style("strokeColor") == Some("none");
        self.is_shape && !self.label.is_empty() && (is_bare || matches!(self.shape(), "text" | "edgeLabel"))
    }

    pub fn is_activation(&self) -> bool {
        let is_bar = self.rect.width() <= 20.0 || (self.rect.width() <= 40.0 && self.rect.height() > self.rect.width());
        let is_plain = matches!(self.shape(), "" | "rect") && !self.is_text();
        self.is_shape
            && is_plain
            && (is_bar || self.style("perimeter") == Some("orthogonalPerimeter") && self.rect.width() <= 60.0)
    }

    pub fn is_dashed(&self) -> bool {
        self.style("dashed") == Some("1")
    }

    /// About where its letters are. The box of a text is often much larger.
    pub fn lettering(&self) -> Rect {
        let size = self.number("fontSize").unwrap_or(12.0).clamp(4.0, 100.0);
        let room = if self.style("whiteSpace") == Some("wrap") { self.rect.width().max(size) } else { f64::MAX };
        let lines = self.text.lines().map(str::trim).filter(|line| !line.is_empty());
        let widths: Vec<f64> = lines.map(|line| line.chars().count() as f64 * size / 2.0).collect();
        let width = widths.iter().copied().fold(0.0, f64::max).min(room);
        let height = widths.iter().map(|line| (line / room).ceil().max(1.0) * size * 1.25).sum::<f64>();
        let share = |key| match self.style(key) {
            Some("left" | "top") => 0.0,
            Some("right" | "bottom") => 1.0,
            None if self.shape() == "text" => 0.0,
            _ => 0.5,
        };
        let (across, down) = (share("align"), share("verticalAlign"));
        let shift = Point { x: (0.5 - across) * width, y: (0.5 - down) * (height + size / 2.0) };
        self.rect.at(across, down).plus(shift).around(width / 2.0, height / 2.0)
    }

    /// The box with a lifeline's name or icon.
    pub fn head(&self) -> Rect {
        Rect { bottom: self.rect.top + self.number("size").unwrap_or(DEFAULT_HEAD).max(0.0), ..self.rect }
    }
}

fn number(text: Option<&str>) -> Option<f64> {
    text?.parse().ok().filter(|value: &f64| value.abs() <= MAX_PIXELS)
}

fn point(node: Node, x: &str, y: &str) -> Point {
    Point { x: number(node.attribute(x)).unwrap_or(0.0), y: number(node.attribute(y)).unwrap_or(0.0) }
}

fn child<'a, 'b>(node: Node<'a, 'b>, role: &str) -> Option<Node<'a, 'b>> {
    node.children().find(|child| child.attribute("as") == Some(role))
}

/// Tags go before entities are decoded, or `List&lt;T&gt;` would lose its end.
fn plain_text(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_string();
    for part in parts {
        match part.split_once('>').filter(|_| part.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c))) {
            Some((tag, after)) => {
                let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default().to_lowercase();
                if ["br", "div", "p", "li", "td", "hr", "pre", "h1", "h2", "h3"].contains(&&*name) {
                    text.push('\n');
                }
                text.push_str(after);
            }
            None => text.extend(["<", part]),
        }
    }
    html_escape::decode_html_entities(&text).into()
}

pub fn read(page: &Page) -> Result<Arena<Cell>> {
    if page.xml.is_empty() {
        return Ok(Arena::default());
    }
    let xml = Xml::parse(&page.xml, &page.source).map_err(|error| page.error(&error.message))?;
    // A wrapper around a cell carries its id and its label.
    let holder =
        |node: Node<'_, '_>| node.parent_element().filter(|outer| !outer.has_tag_name("root")).unwrap_or(node).id();
    let nodes = xml.document.descendants().filter(|node| node.has_tag_name("mxCell"));
    let nodes: Vec<(Node, Node)> =
        nodes.filter_map(|node| Some((node, xml.document.get_node(holder(node))?))).collect();
    let ids: FxHashMap<&str, Id<Cell>> =
        nodes.iter().enumerate().filter_map(|(at, (_, holder))| Some((holder.attribute("id")?, Id::at(at)))).collect();
    let cell = |&(node, holder): &(Node, Node)| {
        let in_page = xml.source(holder);
        let place =
            if page.is_plain { page.source.advanced(in_page.line, in_page.column) } else { page.source.clone() };
        let linked = |role| ids.get(node.attribute(role)?).copied();
        let mut cell = Cell {
            source: Source { id: holder.attribute("id").unwrap_or_default().into(), ..place },
            link: holder.attribute("link").map(String::from),
            style: node.attribute("style").unwrap_or_default().into(),
            parent: linked("parent"),
            is_edge: node.attribute("edge") == Some("1"),
            is_hidden: node.attribute("visible") == Some("0"),
            is_collapsed: node.attribute("collapsed") == Some("1"),
            glued: [linked("source"), linked("target")],
            ..Cell::default()
        };
        cell.is_shape = node.attribute("vertex") == Some("1") && cell.shape() != "group";
        let label = holder.attribute("label").or_else(|| node.attribute("value")).unwrap_or_default();
        let is_html =
            cell.style("html") == Some("1") || cell.style("whiteSpace") == Some("wrap") && label.contains("</");
        // The numbers that `--highlight` adds are no part of a label.
        let label = if cell.style("umlcheckMark").is_some() { "" } else { label };
        cell.text = if is_html { plain_text(label) } else { label.into() }.replace('\u{a0}', " ");
        cell.label = one_line(&cell.text);
        if let Some(geometry) = child(node, "geometry") {
            measure(&mut cell, geometry);
        }
        cell
    };
    let mut cells: Arena<Cell> = nodes.iter().map(cell).collect();
    place(&mut cells).ok_or_else(|| {
        page.error(&format!("cells are grouped in a circle, or more than {MAX_GROUPING} deep, which is the limit"))
    })?;
    Ok(cells)
}

fn measure(cell: &mut Cell, geometry: Node) {
    cell.label_offset = child(geometry, "offset").map(|node| point(node, "x", "y")).unwrap_or_default();
    if cell.is_edge {
        cell.loose = ["sourcePoint", "targetPoint"].map(|role| child(geometry, role).map(|node| point(node, "x", "y")));
        let waypoints = child(geometry, "points").into_iter().flat_map(|list| list.children().filter(Node::is_element));
        cell.waypoints = waypoints.map(|node| point(node, "x", "y")).collect();
    } else {
        let corner = point(geometry, "x", "y");
        cell.rect = Rect::between(corner, corner.plus(point(geometry, "width", "height")));
    }
}

/// Makes coordinates absolute, and gives each edge the labels of its children.
fn place(cells: &mut Arena<Cell>) -> Option<()> {
    let mut surroundings = Vec::new();
    for cell in cells.values() {
        let (mut origin, mut is_hidden) = (Point::default(), cell.is_hidden);
        for (depth, outer) in std::iter::successors(cell.parent, |outer| cells[*outer].parent).enumerate() {
            if depth == MAX_GROUPING {
                return None;
            }
            (origin, is_hidden) = (origin.plus(cells[outer].rect.at(0.0, 0.0)), is_hidden || cells[outer].is_hidden);
        }
        surroundings.push((origin, is_hidden));
    }
    for (id, (origin, is_hidden)) in cells.ids().zip(surroundings) {
        let cell = &mut cells[id];
        cell.rect = Rect::between(cell.rect.at(0.0, 0.0).plus(origin), cell.rect.at(1.0, 1.0).plus(origin));
        if cell.number("rotation").is_some_and(|degrees| (degrees.abs() % 180.0 - 90.0).abs() < 5.0) {
            cell.rect = cell.rect.centre().around(cell.rect.height() / 2.0, cell.rect.width() / 2.0);
        }
        cell.loose.iter_mut().flatten().chain(&mut cell.waypoints).for_each(|point| *point = point.plus(origin));
        cell.is_hidden = is_hidden;
        cell.is_shape &= !is_hidden;
        if let Some(edge) = cell.parent.filter(|parent| cells[*parent].is_edge) {
            cells[id].is_shape = false;
            let label = std::mem::take(&mut cells[id].label);
            let gap = if cells[edge].label.is_empty() || label.is_empty() { "" } else { " " };
            if cells[edge].label.is_empty() {
                cells[edge].label_offset = cells[id].label_offset;
            }
            cells[edge].label.extend([gap, &label]);
            let text = std::mem::take(&mut cells[id].text);
            cells[edge].text.extend(["\n", &text]);
        }
    }
    Some(())
}
