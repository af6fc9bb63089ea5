//! Where each tool's XMI says that its states were drawn.

use serde_json::{Value, json};

use crate::{Desk, project, sample};

fn bounds_of(desk: &Desk, model: &str, state: &str) -> Value {
    desk.json(&["check", model, "--with=builtin", "--save=saved.json"]);
    let saved: Value = serde_json::from_str(&desk.read("saved.json")).unwrap();
    let nodes = saved["graphs"][0]["nodes"].as_array().unwrap();
    nodes.iter().find(|node| node["label"] == state).unwrap()["bounds"].clone()
}

#[test]
fn each_tool_has_its_own_way() {
    let fields = |a, b| format!("<XMI.field>{a}</XMI.field><XMI.field>{b}</XMI.field>");
    let east = r#"<State xmi.idref="east"/>"#;
    let shapes = [
        r#"<element subject="east" geometry="Left=10;Top=20;Right=40;Bottom=60;"/>"#.into(),
        r#"<DiagramElement subject="east" geometry="10,20,30,40"/>"#.into(),
        r#"<mdElement><elementID xmi:idref="east"/><geometry>10, 20, 30, 40</geometry></mdElement>"#.into(),
        r#"<ownedElement modelElement="east"><bounds x="10" y="20" width="30" height="40"/></ownedElement>"#.into(),
        format!(
            r#"<StatePresentation width="30" height="40"><UPresentation.semanticModel>{east}</UPresentation.semanticModel>
               <JomtPresentation.location>{}</JomtPresentation.location></StatePresentation>"#,
            fields(10, 20)
        ),
        format!(
            "<GraphNode><GraphElement.position>{}</GraphElement.position><GraphNode>
               <GraphElement.position>{}</GraphElement.position><GraphNode.size>{}</GraphNode.size>
               <GraphElement.semanticModel>{east}</GraphElement.semanticModel></GraphNode></GraphNode>",
            fields(7, 15),
            fields(3, 5),
            fields(30, 40)
        ),
        // The diagram with the most states counts.
        r#"<diagram><element subject="east" geometry="1,1,1,1"/></diagram>
           <diagram><element subject="east" geometry="10,20,30,40"/><element subject="west" geometry="1,1,1,1"/></diagram>"#
            .into(),
    ];
    for shape in shapes {
        let (desk, end) = (Desk::new(), format!("<xmi:Extension>{shape}</xmi:Extension></uml:Model>"));
        desk.write("row.uml", sample("tests/page/models/row.uml").replace("</uml:Model>", &end));
        assert_eq!(bounds_of(&desk, "row.uml", "East"), json!([10, 20, 30, 40]), "{shape}");
    }
}

#[test]
fn papyrus_measures_from_the_shape_around_and_a_broken_layout_is_passed_over() {
    let (desk, model) = (Desk::new(), "tests/page/models/row.uml");
    assert_eq!(bounds_of(&desk, &project(model), "East"), json!([430, 148, 80, 40]));
    desk.write("row.uml", sample(model)).write("row.notation", "<notation:Diagram");
    assert_eq!(bounds_of(&desk, "row.uml", "East"), Value::Null);
}
