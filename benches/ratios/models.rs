//! Models of each kind, in any size.

use itertools::Itertools;

pub fn all() -> Vec<(String, String)> {
    let mut files = vec![
        ("philosophers-6.xmi".into(), philosophers(6, false)),
        ("philosophers-50.xmi".into(), philosophers(50, false)),
        ("philosophers-50-stuck.xmi".into(), philosophers(50, true)),
        ("unrelated-40.xmi".into(), dials(40)),
        ("digital-clock.xmi".into(), clock()),
        ("four-trains.uml".into(), crossing(4, 1)),
        ("gate-fine-observer.uml".into(), crossing(2, 100)),
        ("pipeline-30.xmi".into(), pipeline(30)),
        ("bus-10.xmi".into(), bus(10)),
        ("token-ring-30.xmi".into(), token_ring(30)),
    ];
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

/// They never deadlock if one of them reaches for the other fork first.
fn philosophers(count: usize, are_alike: bool) -> String {
    let diner = [
        ["Thinking", "Hungry", "", "early.take(self)"],
        ["Hungry", "WantsSecond", "granted", "late.take(self)"],
        ["WantsSecond", "Eating", "granted", ""],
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
        let (early, late) = if seat == 0 && !are_alike { (1, 0) } else { (seat, (seat + 1) % count) };
        object(format!("p{seat}"), "Diner", slot("early", early) + &slot("late", late))
            + &object(format!("fork{seat}"), "Fork", String::new())
    });
    xmi(&[class("Diner", hands, &region(&diner, "")), class("Fork", &take, &region(&fork, "")), seats.collect()]
        .concat())
}

/// A class with one object. Each line of the table is `source, target, trigger, effect`.
fn machine(name: &str, members: &str, table: &str) -> String {
    let row = |line: &str| {
        let mut cells = line.splitn(4, ',').map(str::trim);
        let [from, to, trigger, effect] = std::array::from_fn(|_| cells.next().unwrap_or_default());
        [from.to_string(), to.into(), trigger.into(), effect.into()]
    };
    let rows = table.lines().map(row).collect_vec();
    let region = region(&rows.iter().map(|row| row.each_ref().map(String::as_str)).collect_vec(), "");
    // Ids must differ between machines, though names need not.
    let own_ids = ["xmi:id='", "source='", "target='"]
        .iter()
        .fold(region, |text, key| text.replace(key, &format!("{key}{name}.")));
    class(name, members, &own_ids)
}

fn counter(name: &str) -> String {
    format!("<ownedAttribute name='{name}'><defaultValue xmi:type='uml:LiteralInteger'/></ownedAttribute>")
}

fn dials(count: usize) -> String {
    let table = (0..5).map(|at| format!("At{at}, At{}, turn", (at + 1) % 5)).join("\n");
    xmi(&(0..count).map(|dial| machine(&format!("Dial{dial}"), "", &table)).join(""))
}

/// It counts the time of day, which nothing depends on.
fn clock() -> String {
    let table = "Showing, Showing, after(1000 ms), s = (s + 1) % 60; if (s == 0) m = (m + 1) % 60
        Showing, Setting, press
        Setting, Setting, after(30 ms), h = (h + 1) % 24
        Setting, Showing, release";
    xmi(&machine("Clock", &["s", "m", "h"].map(counter).concat(), table))
}

/// A level crossing. One of its times is a unit off, so that none can be divided by `scale`.
fn crossing(trains: usize, scale: usize) -> String {
    let after = |time: usize| format!("after({})", time * scale);
    let train = format!(
        "Far, Near, come, g.approach()\nNear, Crossing, {}\nCrossing, Gone, {}, g.leave()\nGone, Far, {}",
        after(16),
        after(6),
        after(2)
    );
    let gate = format!(
        "Open, Lowering, approach, n = 1\nLowering, Lowering, approach, n++\nLowering, Closed, after({})
        Closed, Closed, approach, n++\nClosed, Closed, leave, n--\nClosed, Open, when(n == 0)",
        3 * scale + 1
    );
    xmi(&((1..=trains).map(|at| machine(&format!("t{at}"), "", &train)).join("") + &machine("g", &counter("n"), &gate)))
}

/// Each stage takes the next item when the one after it has taken the last.
fn pipeline(stages: usize) -> String {
    let stage = |at: usize| {
        let table = match (at, format!("s{}", at + 1), format!("s{}", at.saturating_sub(1))) {
            (0, next, _) => format!("Making, Waiting, , {next}.item()\nWaiting, Making, free"),
            (_, _, before) if at + 1 == stages => format!("Idle, Busy, item\nBusy, Idle, , {before}.free()"),
            (_, next, before) => format!(
                "Idle, Sent, item, {next}.item(); {before}.free()\nSent, Idle, free\nSent, Holding, item
                Holding, Sent, free, {next}.item(); {before}.free()"
            ),
        };
        machine(&format!("s{at}"), "", &table)
    };
    xmi(&(0..stages).map(stage).join(""))
}

/// The bus polls its clients in turn, and each works by itself meanwhile.
fn bus(clients: usize) -> String {
    let client =
        "Idle, Reading, polled, Bus.done()\nReading, Working\nWorking, Writing\nWriting, Checking\nChecking, Idle";
    let turns =
        (0..clients).map(|at| format!("At{at}, For{at}, , c{at}.polled()\nFor{at}, At{}, done", (at + 1) % clients));
    xmi(&((0..clients).map(|at| machine(&format!("c{at}"), "", client)).join("")
        + &machine("Bus", "", &turns.format("\n").to_string())))
}

/// Each station works by itself after it has passed the token on.
fn token_ring(stations: usize) -> String {
    let station = |at: usize| {
        let pass = format!("Holding, Working, , n{}.token()", (at + 1) % stations);
        let rest = "Working, Tidying\nTidying, Idle\nIdle, Holding, token";
        machine(&format!("n{at}"), "", &if at == 0 { format!("{pass}\n{rest}") } else { format!("{rest}\n{pass}") })
    };
    xmi(&(0..stations).map(station).join(""))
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
