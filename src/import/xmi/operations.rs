//! Operations with their bodies, and signals.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::element::{Element, Key};
use super::properties::attributes;
use super::quirks;
use super::reader::Reader;
use crate::model::{Operation, Parameter, Signal, Text};

/// The behaviour that implements each operation.
pub type Methods<'a> = FxHashMap<Key, Element<'a>>;

#[derive(PartialEq)]
enum Direction {
    In,
    InOut,
    Out,
    Return,
}

fn direction(parameter: Element) -> Direction {
    match parameter.keyword("kind").or_else(|| parameter.keyword("direction")).unwrap_or_default().as_str() {
        "return" => Direction::Return,
        "out" => Direction::Out,
        "inout" => Direction::InOut,
        _ => Direction::In,
    }
}

fn parameters(owner: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    owner.found("parameter").chain(owner.found("ownedParameter")).chain(attributes(owner))
}

/// An activity has no text, and its name is only its operation's.
fn method_text(method: Element) -> Option<Text> {
    let uml1 = || method.written("body").find_map(Element::body);
    Text::new(method.body().or_else(uml1)?, &method.source())
}

/// The names of the elements around it, without that of the user's own model.
fn package_of(element: Element) -> Option<String> {
    let mut outer = element.ancestors().filter(|outer| !outer.name().is_empty()).collect_vec();
    outer.pop_if(|outermost| outermost.kind() == "Model" && !element.is_imported());
    (!outer.is_empty()).then(|| outer.into_iter().rev().map(Element::name).join("::"))
}

impl<'a> Reader<'a> {
    /// Those that name their operation. The link may also be written the other way only.
    pub(super) fn methods(&self) -> Methods<'a> {
        let behaviors = self.files.everywhere(&["Method", "OpaqueBehavior", "FunctionBehavior"]);
        behaviors.into_iter().filter_map(|method| Some((method.optional("specification")?.key(), method))).collect()
    }

    pub(super) fn operations(&self, class: Element<'a>, methods: &Methods<'a>) -> Vec<Operation> {
        let uml1 = class.found("feature").filter(|feature| matches!(feature.kind(), "Operation" | "Reception"));
        let all = uml1.chain(class.found("ownedOperation")).chain(class.found("ownedReception"));
        all.map(|operation| self.operation(operation, methods)).collect()
    }

    fn operation(&self, element: Element<'a>, methods: &Methods<'a>) -> Operation {
        let mut operation = self.signature(element);
        let result = parameters(element).find(|parameter| direction(*parameter) == Direction::Return);
        let is_void = |result: &Element| result.optional("type").is_some_and(|ty| ty.name() == "void");
        operation.returns = result.filter(|result| !is_void(result)).map(|result| self.single_type(result));

        let mut methods = element.found("method").chain(methods.get(&element.key()).copied());
        let recorded = || Text::new(quirks::enterprise_architect::body(element)?, &element.source());
        let has_outputs = parameters(element).any(|one| matches!(direction(one), Direction::Out | Direction::InOut));
        if let Some(body) = methods.find_map(method_text).or_else(recorded).filter(|_| !has_outputs) {
            (operation.body, operation.body_source) = (Some(body.text), body.source);
        }
        operation
    }

    /// The name and the inputs of an operation, a reception, an event or a signal.
    pub(super) fn signature(&self, element: Element<'a>) -> Operation {
        let inputs = parameters(element).filter(|one| matches!(direction(*one), Direction::In | Direction::InOut));
        let inputs = inputs.map(|input| Parameter { name: input.name(), ty: self.single_type(input) });
        Operation::new(element.name().trim_end_matches("()").into(), inputs.collect())
    }

    pub(super) fn signals(&mut self) {
        for element in self.files.everywhere(&["Signal"]) {
            let Operation { name, parameters, .. } = self.signature(element);
            let signal = Signal { name, package: package_of(element), parameters, generals: Vec::new() };
            self.signals.insert(element.key(), self.model.signals.push(signal));
        }
        for (special, general) in self.generalisations(&self.signals) {
            self.model.signals[special].generals.push(general);
        }
        let own = self.model.signals.map(|signal| signal.parameters.clone());
        for signal in self.model.signals.ids() {
            let generals = self.model.signal_lineage(signal).into_iter().skip(1).rev();
            let inherited = generals.flat_map(|general| &own[general]).unique_by(|parameter| &parameter.name);
            let is_redefined = |inherited: &Parameter| own[signal].iter().any(|own| own.name == inherited.name);
            let inherited = inherited.filter(|parameter| !is_redefined(parameter));
            self.model.signals[signal].parameters = inherited.chain(&own[signal]).cloned().collect();
        }
    }
}
