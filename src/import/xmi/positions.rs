//! Where the author drew each state. No standard says how that is kept, so each tool has its own way:
//!
//! | Tool | A shape | Its place |
//! |---|---|---|
//! | Enterprise Architect, Visual Paradigm | Has a `subject` | `geometry`, as `Left=1;Top=2;Right=3;Bottom=4;` or `x,y,width,height` |
//! | MagicDraw | `mdElement` | A child `geometry` |
//! | astah | `…Presentation` | A child `location`, with `width` and `height` |
//! | Poseidon | `GraphNode` | Children `position` and `size`, measured from the node around it |
//! | UML DI | Has a `modelElement` | A child `bounds` |
//! | Papyrus | `children`, in the `.notation` file beside the model | A child `layoutConstraint`, measured from the shape around it |
//!
//! Positions have no bearing on a verdict. So what cannot be read here is passed over, and the report lays it out itself.

use itertools::Itertools;
use roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

use super::node::{last_segment, plain_attribute, xmi_attribute};
use super::reader::Reader;
use crate::diagnostic::Warnings;
use crate::import::context::Context;
use crate::import::file::File;
use crate::import::xml::{self, Xml};
use crate::model::Bounds;

struct Shape<'a> {
    /// The id of the element that it shows.
    subject: &'a str,
    bounds: Bounds,
    diagram: Option<NodeId>,
}

pub fn read(reader: &mut Reader, file: &File, context: &Context) {
    let own = reader.files.root().node.descendants().filter(Node::is_element);
    place(reader, own.filter_map(shape_in_model).collect());

    let path = file.path().with_extension("notation");
    let notation = context.admit(&path).ok().filter(|_| !file.is_in_memory()).and_then(|real| File::open(&real).ok());
    if let Some(notation) = notation
        && let Ok(text) = xml::text(&notation, &mut Warnings::default())
        && let Ok(xml) = Xml::parse(&text, &notation.source())
    {
        place(reader, xml.document.descendants().filter_map(shape_in_notation).collect());
    }
}

/// A state may be on several diagrams. The one that shows the most states counts.
fn place(reader: &mut Reader, shapes: Vec<Shape>) {
    let root = reader.files.root();
    let shown =
        shapes.iter().filter_map(|shape| Some((shape, *reader.vertices.get(&root.by_id(shape.subject)?.key())?)));
    let shown = shown.collect_vec();
    let sizes: FxHashMap<_, _> = shown.iter().map(|(shape, _)| shape.diagram).counts().into_iter().collect();
    for (shape, (machine, vertex)) in
        shown.into_iter().sorted_by_key(|(shape, _)| std::cmp::Reverse(sizes[&shape.diagram]))
    {
        reader.model.machines[machine].vertices[vertex].bounds.get_or_insert(shape.bounds);
    }
}

fn shape_in_model<'a>(node: Node<'a, 'a>) -> Option<Shape<'a>> {
    let (subject, [x, y, width, height]) = match last_segment(node) {
        "mdElement" => {
            (reference(child(node, "elementID")?)?, numbers(child(node, "geometry")?.text()?).collect_array()?)
        }
        "GraphNode" => {
            let positions = node.ancestors().filter_map(|outer| pair(outer, "position"));
            let [x, y] = positions.fold([0.0; 2], |[x, y], [right, down]| [x + right, y + down]);
            let [width, height] = pair(node, "size")?;
            (reference(child(node, "semanticModel")?)?, [x, y, width, height])
        }
        "bounds" => {
            let shape = node.parent_element()?;
            let subject =
                plain_attribute(shape, "modelElement").or_else(|| reference(child(shape, "modelElement")?))?;
            (subject, attributes(node))
        }
        tag if tag.ends_with("Presentation") => {
            let ([x, y], [.., width, height]) = (pair(node, "location")?, attributes(node));
            (reference(child(node, "semanticModel")?)?, [x, y, width, height])
        }
        _ => {
            let geometry = plain_attribute(node, "geometry")?;
            let [x, y, third, fourth] = numbers(geometry).next_array()?;
            let has_corners = geometry.starts_with("Left=");
            let bounds = if has_corners { [x, y, third - x, fourth - y] } else { [x, y, third, fourth] };
            (plain_attribute(node, "subject")?, bounds)
        }
    };
    let is_diagram = |outer: &Node| ["diagram", "Diagram", "ownedDiagram", "filePart"].contains(&last_segment(*outer));
    let diagram = node.ancestors().find(is_diagram).map(|diagram| diagram.id());
    Some(Shape { subject, bounds: Bounds { x, y, width: width.abs(), height: height.abs() }, diagram })
}

fn shape_in_notation<'a>(node: Node<'a, 'a>) -> Option<Shape<'a>> {
    let constraint = |shape| child(shape, "layoutConstraint").map(attributes);
    let (_, subject) = plain_attribute(child(node, "element")?, "href")?.split_once('#')?;
    let [.., width, height] = constraint(node)?;
    let [x, y] =
        node.ancestors().filter_map(constraint).fold([0.0; 2], |[x, y], [right, down, ..]| [x + right, y + down]);
    let diagram = node.ancestors().find(|outer| last_segment(*outer) == "Diagram").map(|diagram| diagram.id());
    // A size of -1 is left to the tool.
    Some(Shape { subject, bounds: Bounds { x, y, width: width.max(0.0), height: height.max(0.0) }, diagram })
}

fn child<'a>(node: Node<'a, 'a>, role: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.is_element() && last_segment(*child) == role)
}

/// The first id that is referred to in or under a node.
fn reference<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    node.descendants()
        .find_map(|inner| xmi_attribute(inner, "idref").or_else(|| plain_attribute(inner, "href")?.strip_prefix('#')))
}

fn numbers(text: &str) -> impl Iterator<Item = f64> {
    text.split([',', ';', '=']).filter_map(|word| word.trim().parse().ok())
}

/// The two `XMI.field`s under a role.
fn pair<'a>(node: Node<'a, 'a>, role: &str) -> Option<[f64; 2]> {
    child(node, role)?.children().filter_map(|field| field.text()).flat_map(numbers).collect_array()
}

fn attributes(node: Node) -> [f64; 4] {
    ["x", "y", "width", "height"]
        .map(|name| plain_attribute(node, name).and_then(|text| text.parse().ok()).unwrap_or(0.0))
}
