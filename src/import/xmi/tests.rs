//! The structure around a machine, as each metamodel and tool spells it.

use std::path::Path;

use super::*;
use crate::diagnostic::Warning;
use crate::model::{Class, ConnectorEnd, DataType, Event, Multiplicity, SlotValue, System};

const UML2_MACHINE: &str = r#"<packagedElement xmi:type="uml:StateMachine"><region><subvertex xmi:id="s" name="S"/></region></packagedElement>"#;

fn read_text(text: &str) -> (System, Vec<Warning>) {
    let context = Context {
        readable: &[],
        excluded: &[],
        semantics: Default::default(),
        settings: &Default::default(),
        pages: &[],
    };
    let imported = read(&File::in_memory(Path::new("m.xmi"), text.as_bytes()), &context).unwrap().remove(0).unwrap();
    let Content::Machines(system) = imported.content else { panic!("XMI holds state machines") };
    (system, imported.warnings.into_sorted())
}

fn uml2_with_warnings(elements: &str) -> (System, Vec<Warning>) {
    read_text(&format!(r#"<uml:Model xmlns:uml="u" xmlns:xmi="x" name="M">{UML2_MACHINE}{elements}</uml:Model>"#))
}

fn uml2(elements: &str) -> System {
    let (system, warnings) = uml2_with_warnings(elements);
    assert_eq!(warnings, []);
    system
}

fn uml1(elements: &str) -> System {
    let machine = "<UML:StateMachine><UML:StateMachine.top><UML:CompositeState><UML:CompositeState.subvertex>
        <UML:SimpleState name='S'/></UML:CompositeState.subvertex></UML:CompositeState></UML:StateMachine.top></UML:StateMachine>";
    read_text(&format!("<XMI xmlns:UML='u'><UML:Model name='M'>{machine}{elements}</UML:Model></XMI>")).0
}

fn class<'a>(system: &'a System, name: &str) -> &'a Class {
    &system.classes[system.class_named(name).unwrap()]
}

/// Each attribute as UML would print it.
fn attributes(system: &System, name: &str) -> Vec<String> {
    let attributes = class(system, name).attributes.iter().map(|one| {
        let Multiplicity { lower, upper } = one.multiplicity;
        let mut text = format!("{}[{lower}..{}]", one.name, upper.map_or("*".into(), |upper| upper.to_string()));
        text.extend(one.initial.iter().map(|initial| format!(" = {}", initial.text)));
        let flags = [
            (one.is_static, " static"),
            (one.read_only, " readOnly"),
            (one.composite, " part"),
            (one.is_port, " port"),
        ];
        text.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag));
        text
    });
    attributes.collect()
}

#[test]
fn uml2_attributes_have_their_modifiers() {
    let system = uml2(
        r#"<packagedElement xmi:type="uml:Class" xmi:id="A" name="A">
          <ownedAttribute name="MAX" isStatic="true" isReadOnly="true"><defaultValue xmi:type="uml:LiteralInteger"/></ownedAttribute>
          <ownedAttribute name="on" aggregation="composite"><defaultValue xmi:type="uml:LiteralBoolean" name="flag"/></ownedAttribute>
          <ownedAttribute name="buffer[4]" type="int"/>
          <ownedAttribute name="peers" type="A"><lowerValue xmi:type="uml:LiteralInteger"/><upperValue value="-1"/></ownedAttribute>
          <ownedAttribute type="B" aggregation="composite"><lowerValue value="2"/><upperValue value="2"/></ownedAttribute>
          <ownedAttribute type="B" aggregation="composite" association="x"/>
          <ownedPort name="in" aggregation="composite" type="B"/>
        </packagedElement>
        <packagedElement xmi:type="uml:Class" xmi:id="B" name="B"/>"#,
    );
    let expected = [
        "MAX[1..1] = 0 static readOnly",
        "on[1..1] = false",
        "buffer[4..4]",
        "peers[0..*]",
        "B[2..2] part",
        "B_2[1..1] part",
        "in[1..1] port",
    ];
    assert_eq!(attributes(&system, "A"), expected);
    assert_eq!(class(&system, "A").attributes[2].ty, DataType::Int);
}

#[test]
fn uml1_marks_the_whole_and_keeps_bodies_in_methods() {
    let system = uml1(
        "<UML:Class xmi.id='A' name='A'><UML:Classifier.feature>
          <UML:Attribute name='n' ownerScope='classifier' changeability='frozen' initialValue='3'/>
          <UML:Operation xmi.id='op' name='bump'/>
          <UML:Method specification='op'><UML:Method.body><UML:ProcedureExpression body='n++'/></UML:Method.body></UML:Method>
        </UML:Classifier.feature></UML:Class>
        <UML:Class xmi.id='B' name='B'/>
        <UML:Association><UML:Association.connection>
          <UML:AssociationEnd name='whole' participant='A' aggregation='composite'/>
          <UML:AssociationEnd name='wheels' participant='B'><UML:AssociationEnd.multiplicity><UML:Multiplicity>
            <UML:Multiplicity.range><UML:MultiplicityRange lower='2' upper='4'/></UML:Multiplicity.range>
          </UML:Multiplicity></UML:AssociationEnd.multiplicity></UML:AssociationEnd>
        </UML:Association.connection></UML:Association>",
    );
    assert_eq!(attributes(&system, "A"), ["n[1..1] = 3 static readOnly", "wheels[2..4] part"]);
    assert_eq!(attributes(&system, "B"), [""; 0]);
    assert_eq!(class(&system, "A").roles[0].multiplicity, Multiplicity { lower: 2, upper: Some(4) });
    assert_eq!(class(&system, "A").operations[0].body.as_deref(), Some("n++"));
}

#[test]
fn a_body_is_found_from_either_side() {
    let system = uml2(
        r#"<packagedElement xmi:type="uml:Class" name="A">
          <ownedOperation name="f" method="mf"><ownedParameter direction="return" type="int"/></ownedOperation>
          <ownedOperation name="g" xmi:id="g"/>
          <ownedOperation name="h" xmi:id="h"/>
          <ownedOperation name="writes" method="mf"><ownedParameter name="x" direction="out"/></ownedOperation>
          <ownedOperation name="drawn" method="activity"/>
          <ownedBehavior xmi:type="uml:OpaqueBehavior" xmi:id="mf"><body>return 1;</body></ownedBehavior>
          <ownedBehavior xmi:type="uml:OpaqueBehavior" specification="g" body="n = 2"/>
          <ownedBehavior xmi:type="uml:Activity" xmi:id="activity" name="drawn"/>
        </packagedElement>
        <xmi:Extension><operation xmi:idref="h"><behaviour/><code value="n = 3"/></operation></xmi:Extension>"#,
    );
    let operations = &class(&system, "A").operations;
    let bodies = Vec::from_iter(operations.iter().map(|operation| operation.body.as_deref()));
    assert_eq!(bodies, [Some("return 1;"), Some("n = 2"), Some("n = 3"), None, None]);
    assert_eq!((&operations[0].returns, &operations[1].returns), (&Some(DataType::Int), &None));
}

#[test]
fn connectors_join_parts_and_ports() {
    let (system, warnings) = uml2_with_warnings(
        r#"<packagedElement xmi:type="uml:Class" xmi:id="A" name="A"><ownedPort xmi:id="out" name="out"/>
          <ownedAttribute xmi:id="inner" name="b" type="B" aggregation="composite"/></packagedElement>
        <packagedElement xmi:type="uml:Class" xmi:id="B" name="B"/>
        <packagedElement xmi:type="uml:Association" xmi:id="uses">
          <ownedEnd name="server" type="B"/><ownedEnd name="client" type="A"/></packagedElement>
        <packagedElement xmi:type="uml:Class" name="Top"><ownedPort xmi:id="edge" name="edge"/>
          <ownedAttribute xmi:id="a" name="a" type="A" aggregation="composite"/>
          <ownedAttribute xmi:id="b" name="b" type="B" aggregation="composite"/>
          <ownedConnector type="uses"><end role="a"/><end role="b"/></ownedConnector>
          <ownedConnector><end role="out" partWithPort="a"/><end role="edge"/></ownedConnector>
          <ownedConnector><end role="out"/><end role="b"/></ownedConnector>
          <ownedConnector name="deep"><end role="inner"/><end role="a"/></ownedConnector>
        </packagedElement>"#,
    );
    let show = |ConnectorEnd { part, port, role }: &ConnectorEnd| {
        [part, port, role].map(|name| name.as_deref().unwrap_or("-")).join(" ")
    };
    let ends = class(&system, "Top").connectors.iter().flat_map(|connector| &connector.ends);
    assert_eq!(Vec::from_iter(ends.map(show)), ["a - client", "b - server", "a out -", "- edge -", "a out -", "b - -"]);
    let messages = Vec::from_iter(warnings.iter().map(|warning| &*warning.message));
    assert_eq!(messages, ["the connector `deep` does not join parts or ports of `Top`, and is left out"]);
}

#[test]
fn a_trigger_knows_its_signal_and_ports() {
    let system = uml2(
        r#"<packagedElement xmi:type="uml:Class" name="A"><ownedPort xmi:id="p" name="front"/></packagedElement>
        <packagedElement xmi:type="uml:Signal" xmi:id="general" name="halt"><ownedAttribute name="code"/></packagedElement>
        <packagedElement name="Plant"><packagedElement name="Pump">
          <packagedElement xmi:type="uml:Signal" xmi:id="special" name="halt">
            <generalization general="general"/><ownedAttribute name="level"/></packagedElement>
        </packagedElement></packagedElement>
        <packagedElement xmi:type="uml:SignalEvent" xmi:id="e" signal="special"/>
        <transition source="s" target="s"><trigger event="e" port="p"/><trigger event="e"/><trigger event="e"/></transition>"#,
    );
    let triggers = &system.machines.values().next().unwrap().transitions.values().next().unwrap().triggers;
    assert_eq!(Vec::from_iter(triggers.iter().map(|trigger| trigger.ports.join(","))), ["front", ""]);
    assert!(matches!(&triggers[0].event, event @ Event::Message(_) if event.to_string() == "halt(code, level)"));
    let lineage = system.signal_lineage(triggers[0].signal.unwrap());
    let packages = Vec::from_iter(lineage.into_iter().map(|signal| system.signals[signal].package.as_deref()));
    assert_eq!(packages, [Some("Plant::Pump"), None]);
}

#[test]
fn a_slot_holds_objects_and_texts() {
    let system = uml2(
        r#"<packagedElement xmi:type="uml:Class" xmi:id="A" name="A"><ownedAttribute xmi:id="f" name="f"/></packagedElement>
        <packagedElement xmi:type="uml:InstanceSpecification" xmi:id="a" name="a" classifier="A"><slot definingFeature="f">
          <value xmi:type="uml:InstanceValue" instance="a"/><value xmi:type="uml:LiteralInteger"/><value body="a"/>
        </slot></packagedElement>"#,
    );
    let values = system.objects[0].slots[0].values.iter();
    let values = Vec::from_iter(values.map(|value| (matches!(value, SlotValue::Object(_)), &*value.text().text)));
    assert_eq!(values, [(true, "a"), (false, "0"), (false, "a")]);
}
