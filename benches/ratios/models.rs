//! Models of each kind, in any size.

use itertools::Itertools;

pub fn all() -> Vec<(String, String)> {
    let mut files = vec![("philosophers-6.xmi".into(), philosophers(6))];
    for scale in [1, 10] {
        files.extend([
            (format!("regions-{}.xmi", 100 * scale), regions(100 * scale)),
            (format!("messages-{}.drawio", 300 * scale), drawing(300 * scale)),
            (format!("use-cases-{}.md", 30 * scale + 1), use_cases(10 * scale)),
            (format!("ring-{}.mpr", 10_000 * scale), ring(10_000 * scale)),
        ]);
    }
    files
}

fn xmi(elements: &str) -> String {
    let standard = "http://www.omg.org/spec";
    format!(
        "<uml:Model xmlns:xmi='{standard}/XMI/20131001' xmlns:uml='{standard}/UML/20131001'>\n{elements}</uml:Model>\n"
    )
}

fn element(tag: &str, kind: &str, name: &str, inside: &str) -> String {
    format!("<{tag} xmi:type='uml:{kind}' xmi:id='{name}' name='{name}'>\n{inside}</{tag}>\n")
}

fn class(name: &str, members: &str, region: &str) -> String {
    let machine = element("ownedBehavior", "StateMachine", &format!("{name}Machine"), region);
    element("packagedElement", "Class", name, &format!("{members}{machine}"))
}

/// It starts in the source of its first transition. Each is a source, a target, a trigger and an effect.
fn region(transitions: &[[&str; 4]], inside_states: &str) -> String {
    let first = transitions[0][0];
    let states = transitions.iter().map(|[from, ..]| from).unique();
    let states = states.map(|name| element("subvertex", "State", name, inside_states)).join("");
    let transitions = transitions.iter().map(|[from, to, trigger, effect]| {
        let trigger = if trigger.is_empty() { String::new() } else { format!("<trigger name='{trigger}'/>") };
        let effect = if effect.is_empty() {
            String::new()
        } else {
            format!("<effect xmi:type='uml:OpaqueBehavior' body='{effect}'/>")
        };
        format!("<transition source='{from}' target='{to}'>{trigger}{effect}</transition>\n")
    });
    format!(
        "<region>\n<subvertex xmi:type='uml:Pseudostate' xmi:id='to{first}'/><transition source='to{first}' target='{first}'/>\n{states}{}</region>\n",
        transitions.format("")
    )
}

/// One of them reaches for the other fork first, so they never deadlock.
fn philosophers(count: usize) -> String {
    let diner = [
        ["Thinking", "Hungry", "", "early.take(self)"],
        ["Hungry", "HalfReady", "granted", "late.take(self)"],
        ["HalfReady", "Eating", "granted", ""],
        ["Eating", "Thinking", "", "early.release(); late.release()"],
    ];
    let fork = [
        ["Down", "Up", "take", "asker.granted()"],
        ["Up", "Down", "release", ""],
        ["Up", "Promised", "take", ""],
        ["Promised", "Up", "release", "asker.granted()"],
    ];
    let hands = "<ownedAttribute name='early' type='Fork'/><ownedAttribute name='late' type='Fork'/>";
    let take = element("ownedOperation", "Operation", "take", "<ownedParameter name='asker' type='Diner'/>");
    let object = |name: String, class, slots: String| {
        element("packagedElement", "InstanceSpecification", &name, &format!("<classifier xmi:idref='{class}'/>{slots}"))
    };
    let slot =
        |hand, fork| format!("<slot name='{hand}'><value xmi:type='uml:InstanceValue' instance='fork{fork}'/></slot>");
    let seats = (0..count).map(|seat| {
        let (early, late) = if seat == 0 { (1, 0) } else { (seat, (seat + 1) % count) };
        object(format!("diner{seat}"), "Diner", slot("early", early) + &slot("late", late))
            + &object(format!("fork{seat}"), "Fork", String::new())
    });
    xmi(&[class("Diner", hands, &region(&diner, "")), class("Fork", &take, &region(&fork, "")), seats.collect()]
        .concat())
}

/// Orthogonal regions of five states, which all react to one event.
fn regions(count: usize) -> String {
    let lamps = (0..count).map(|lamp| {
        let states = (0..5).map(|phase| format!("Lamp{lamp}Phase{phase}")).collect_vec();
        let effect = |phase| if phase == 0 { "beat = (beat + 1) % 4" } else { "" };
        region(&(0..5).map(|phase| [&states[phase], &states[(phase + 1) % 5], "tick", effect(phase)]).collect_vec(), "")
    });
    let beat = "<ownedAttribute name='beat' type='int'><defaultValue xmi:type='uml:LiteralInteger'/></ownedAttribute>";
    let machine = region(&[["Lit", "Lit", "restart", ""]], &lamps.collect::<String>());
    xmi(&(element("packagedElement", "PrimitiveType", "int", "") + &class("Display", beat, &machine)))
}

/// Messages passed round five lifelines. Of every ten, two are in an optional fragment.
fn drawing(count: usize) -> String {
    let shape = |label: &str, shape, [x, y, width, height]: [usize; 4]| {
        format!(
            "value='{label}' style='shape={shape}' vertex='1'><mxGeometry x='{x}' y='{y}' width='{width}' height='{height}' as='geometry'/>"
        )
    };
    let (axis, row) = (|lifeline| 200 * (lifeline % 5) + 150, |message| 80 * message + 100);
    let lifelines = (0..5).map(|n| shape(&format!("Node{n}"), "umlLifeline", [axis(n) - 50, 0, 100, row(count)]));
    let frames = (5..count)
        .step_by(10)
        .map(|n| shape(&format!("opt [wanted{}]", n % 3), "umlFrame", [20, row(n) - 40, 1100, 150]));
    let arrows = (0..count).map(|n| {
        let point = |lifeline, end| format!("<mxPoint x='{}' y='{}' as='{end}Point'/>", axis(lifeline), row(n));
        format!(
            "value='pass{n}' edge='1'><mxGeometry as='geometry'>{}{}</mxGeometry>",
            point(n, "source"),
            point(n + 1, "target")
        )
    });
    let cells = lifelines
        .chain(frames)
        .chain(arrows)
        .enumerate()
        .map(|(id, cell)| format!("<mxCell id='c{id}' {cell}</mxCell>\n"));
    format!("<mxfile><diagram><mxGraphModel><root>\n{}</root></mxGraphModel></diagram></mxfile>\n", cells.format(""))
}

/// A login, and then independent groups of three. The last use case lacks its precedence.
fn use_cases(groups: usize) -> String {
    let use_case = |number: usize, after: usize, notes: &[String]| {
        let steps = notes.iter().zip(3..).map(|(note, step)| format!("{step}. The system goes on. {note}\n")).join("");
        format!(
            "\n## Use case: UC{number} - Task {number}\n\nPreceding: UC{after}\n\nMain success scenario:\n\
             1. The clerk asks. #use:session\n2. The system looks it up.\n{steps}\nExtensions:\n\
             - 2a. The request is unclear.\n  - 2a1. Use case resumes at step 1.\n"
        )
    };
    let group = |group| {
        let (first, used) = (3 * group + 2, format!("#use:item{group}"));
        use_case(first, 1, &[format!("#create:item{group}")])
            + &use_case(first + 1, first, &[format!("#open:lock{group}"), used.clone(), format!("#close:lock{group}")])
            + &use_case(first + 2, if group + 1 == groups { 1 } else { first }, &[used])
    };
    "## Use case: UC1 - Log in\n\nMain success scenario:\n1. The clerk logs in. #create:session\n".to_string()
        + &(0..groups).map(group).join("")
}

/// A token that goes round ten stations.
fn ring(count: usize) -> String {
    let station = |own: usize| {
        let events = (0..count).filter_map(|hop| match (hop % 10, (hop + 1) % 10) {
            (from, to) if from == own => Some(format!("out hop{hop} to S{to};\n")),
            (from, to) => (to == own).then(|| format!("in hop{hop} from S{from};\n")),
        });
        format!("S{own}: instance;\n{}endinstance;\n", events.format(""))
    };
    format!("msc Ring;\n{}endmsc;\n", (0..10).map(station).format(""))
}
