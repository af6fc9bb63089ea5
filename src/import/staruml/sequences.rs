//! StarUML's sequence diagrams.
//!
//! The model lists messages and fragments apart, each in the order of their making. So the picture is read from the top down.

use itertools::Itertools;

use super::element::Element;
use crate::diagnostic::Result;
use crate::import::diagrams::{Diagram, SequenceBuilder};
use crate::model::Bounds;
use crate::model::interaction::MessageKind;

/// What begins at some height.
enum Drawn<'a> {
    Fragment(Element<'a>, Bounds),
    /// One that is not its fragment's first.
    Operand(Element<'a>),
    Reference(Element<'a>),
    Message(Element<'a>),
}

pub fn read(interaction: Element) -> Result<Diagram> {
    let diagram = interaction.children("ownedElements").find(|one| one.kind().ends_with("Diagram"));
    if diagram.is_some_and(|diagram| diagram.kind() != "UMLSequenceDiagram") {
        return Ok(Diagram::Other("a communication or timing diagram".into(), interaction.source()));
    }
    let mut builder = SequenceBuilder::new(name_of(interaction), &interaction.source());
    let lifelines =
        interaction.children("participants").filter(|one| one.kind() == "UMLLifeline" && one.view().is_some());
    let left = |lifeline: &Element| lifeline.bounds().map_or(0.0, |bounds| bounds.x);
    for lifeline in lifelines.sorted_by(|a, b| left(a).total_cmp(&left(b))) {
        builder.lifeline(lifeline.id(), Some(&heading_of(lifeline)), &lifeline.source());
    }
    interaction.notes().for_each(|note| builder.note(note.text("text"), &note.source()));
    let mut open: Vec<Bounds> = Vec::new();
    for (y, drawn) in from_the_top(interaction, &mut builder) {
        while open.pop_if(|frame| frame.y + frame.height < y).is_some() {
            builder.close(&interaction.source())?;
        }
        match drawn {
            Drawn::Fragment(fragment, bounds) => {
                let operator = Some(fragment.text("interactionOperator")).filter(|word| !word.is_empty());
                let guard = fragment.children("operands").next().map_or("", |first| first.text("guard"));
                builder.open(&format!("{} {guard}", operator.unwrap_or("seq")), &fragment.source())?;
                open.push(bounds);
            }
            Drawn::Operand(operand) => builder.divide("operand", operand.text("guard"), &operand.source())?,
            Drawn::Reference(reference) => {
                builder.reference(reference.get("refersTo").map_or(reference.name(), name_of), &reference.source());
            }
            Drawn::Message(message) => {
                let is_beside = |frame: &Bounds| {
                    let middles =
                        ["source", "target"].map(|end| message.get(end)?.bounds().map(|own| own.x + own.width / 2.0));
                    middles.iter().flatten().all(|x| *x < frame.x || *x > frame.x + frame.width)
                };
                if open.last().is_some_and(is_beside) {
                    builder
                        .warnings
                        .assume(&message.source(), "this message is beside a fragment, and is read as part of it");
                }
                add_message(&mut builder, message);
            }
        }
    }
    open.iter().try_for_each(|_| builder.close(&interaction.source()))?;
    builder.finish()
}

/// Its diagram's, unless only the interaction was given a name.
fn name_of(interaction: Element<'_>) -> &str {
    let diagrams = interaction.children("ownedElements").filter(|one| one.kind() == "UMLSequenceDiagram");
    let mut names = diagrams.map(Element::name).chain([interaction.name()]);
    names.find(|name| !pattern!(r"^((SequenceDiagram|Interaction)\d*)?$").is_match(name)).unwrap_or(interaction.name())
}

fn heading_of(lifeline: Element) -> String {
    match lifeline.get("represent").map_or("", |role| role.name_in("type")) {
        "" => lifeline.name().into(),
        class => format!("{} : {class}", lifeline.name()),
    }
}

fn from_the_top<'a>(interaction: Element<'a>, builder: &mut SequenceBuilder) -> Vec<(f64, Drawn<'a>)> {
    let (mut all, mut undrawn) = (Vec::new(), Vec::new());
    for fragment in interaction.children("fragments") {
        match (fragment.kind(), fragment.bounds()) {
            ("UMLCombinedFragment", Some(bounds)) => {
                all.push((bounds.y, Drawn::Fragment(fragment, bounds)));
                for operand in fragment.children("operands").skip(1) {
                    match operand.bounds() {
                        Some(own) => {
                            all.push((own.y.max(bounds.y).min(bounds.y + bounds.height), Drawn::Operand(operand)))
                        }
                        None => undrawn.push(operand),
                    }
                }
            }
            ("UMLInteractionUse", Some(bounds)) => all.push((bounds.y, Drawn::Reference(fragment))),
            (kind, Some(_)) => builder.warnings.assume(&fragment.source(), format!("this `{kind}` is left out")),
            (_, None) => undrawn.push(fragment),
        }
    }
    let has_picture = interaction.children("messages").any(|message| message.view().is_some());
    for message in interaction.children("messages") {
        match message.first_point() {
            Some((_, y)) => all.push((y, Drawn::Message(message))),
            None if has_picture => undrawn.push(message),
            None => {
                builder
                    .warnings
                    .assume(&interaction.source(), "no message is drawn, so they are read in the order of the file");
                all.push((0.0, Drawn::Message(message)));
            }
        }
    }
    for element in undrawn {
        builder.warnings.assume(&element.source(), "an element that is in the model but on no diagram is left out");
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

fn add_message(builder: &mut SequenceBuilder, message: Element) {
    let ends = ["source", "target"].map(|end| {
        let lifeline = message.get(end).filter(|end| end.kind() == "UMLLifeline")?;
        Some(builder.lifeline(lifeline.id(), Some(&heading_of(lifeline)), &lifeline.source()))
    });
    if ends == [None, None] {
        return builder.warnings.assume(&message.source(), "this message touches no lifeline, and is left out");
    }
    let name = Some(message.name_in("signature")).filter(|name| !name.is_empty()).unwrap_or(message.name());
    let parts = [
        ("[", message.text("guard"), "] "),
        ("", message.text("assignmentTarget"), " = "),
        ("", name, ""),
        ("(", message.text("arguments"), ")"),
    ];
    let label: String =
        parts.iter().filter(|part| !part.1.is_empty()).flat_map(|part| [part.0, part.1, part.2]).collect();
    let kind = match message.text("messageSort") {
        "asynchCall" | "asynchSignal" => MessageKind::Asynchronous,
        "reply" => MessageKind::Return,
        "createMessage" => MessageKind::Create,
        "deleteMessage" => MessageKind::Destroy,
        _ => MessageKind::Call,
    };
    builder.message(ends, &label, kind, &message.source());
}
