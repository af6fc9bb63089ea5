use super::{holds, inspected, reported, run};

#[test]
fn triggers_that_share_a_signal_keep_their_names_unless_it_is_sent() {
    let fan = reported("named-triggers.xml");
    holds(&fan, "EF (Fan in Fast && Fan in Still)");
    let sent = fan.replace(r#"name="On">"#, r#"name="On"><entry><body>send placeholder</body></entry>"#);
    inspected(&sent, &["on placeholder"], &["evFaster"]);
}

#[test]
fn prefixes_need_no_declaration() {
    let lamp = reported("argouml-project.uml");
    holds(&lamp, "EF Lamp in On");
    holds(&lamp.replace(r#" xmlns:UML="org.omg.xmi.namespace.UML""#, ""), "EF Lamp in On");
}

#[test]
fn a_name_is_read_or_warned_of() {
    let choice = reported("else-as-name.uml");
    for name in ["else", "ELSE", "Otherwise", "ok == false"] {
        holds(&choice.replace(r#""else""#, &format!("'{name}'")), "AG !(M in Other)");
    }
    inspected(&choice.replace(r#""else""#, "'no'"), &["the branch `no` has no guard"], &[]);
    inspected(&reported("initial-as-state.uml"), &["`fill` leaves a pseudostate"], &[]);
    let guarded = reported("postcondition-modelio.xmi").replace(r#"xmi:id="e71""#, r#"name="go [n > 0]""#);
    holds(&guarded, "AG !(M in B)");
}

#[test]
fn keywords_in_any_case_and_absent_flags() {
    let timers = reported("absolute-time.uml");
    inspected(&timers, &["absolute time"], &[]);
    let relative = timers.replace(r#"xmi:id="ev1""#, r#"xmi:id="ev1" isRelative="True""#);
    inspected(&relative, &["after(5 s)"], &["absolute"]);
    inspected(
        &reported("twin-names.uml").replace(r#"target="d1""#, r#"target="A" kind="INTERNAL""#),
        &["(internal)"],
        &[],
    );
}

#[test]
fn constraints_and_slots_are_not_dropped_in_silence() {
    let modelio = reported("postcondition-modelio.xmi");
    inspected(&modelio, &["the postcondition `n == 1` is not checked"], &[]);
    let rule = "<ownedRule><specification><body>n != 2</body></specification></ownedRule></region>";
    inspected(&modelio.replace("</region>", rule), &["the constraint `n != 2` is not checked"], &[]);
    inspected(&reported("slot-of-library.uml"), &["library.mdzip"], &["attribute ``"]);
}

#[test]
fn pseudostates_that_cannot_wait_or_have_no_default() {
    let history = reported("initial-to-history.uml");
    inspected(&history, &["its first state, `A`"], &[]);
    holds(&history, "EF M in B");
    let join = reported("join-from-exit-point.uml");
    holds(&join, "AG (M in E -> M.seen)");
    holds(&join, "EF M in E");
}

#[test]
fn advice_on_namesakes_can_be_followed() {
    run("check", &reported("twin-names.uml"), &["-p", "EF M in Done"]).says(2, &["rename one"]);
    let nested = reported("join-from-exit-point.uml").replace(r#"name="A1""#, r#"name="B""#);
    run("check", &nested, &["-p", "EF M in B"]).says(2, &["`M in O.A.B` or `M in O.B`"]);
    holds(&nested, "EF M in O.A.B");
    holds(&nested, "EF M in O.B");
}

#[test]
fn other_formats_are_told_from_xmi() {
    let gaphor = reported("native.gaphor");
    run("inspect", &gaphor, &[]).says(2, &["Gaphor's own format"]);
    run("inspect", &gaphor.replace("gaphor", "other"), &[]).says(2, &["the root `other`, not XMI"]);
}
