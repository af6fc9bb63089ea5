//! Decides CTL on the whole graph of a network, and explains a failure by a run.
//!
//! Each part of a formula is *labelled*, innermost first, with the nodes at which it holds. All operators come down to
//! three: `EX`, `E[p U q]`, and `EG`, which alone speaks of endless runs and so alone heeds fairness. Where one of the
//! three holds, some path shows it. An explanation follows such paths from the start, down through the formula, and ends
//! where what is left speaks of all runs at once.

use std::rc::Rc;

use super::fairness::Mark;
use super::{Edge, Explored, FairComponents, Graph, Interpreter, Node};
use crate::ir::Temporal;

pub struct Ctl<'a> {
    interpreter: &'a Interpreter<'a>,
    explored: &'a Explored,
    reversed: Graph,
    /// Those of each label of the graph.
    marks: Vec<Vec<Mark>>,
}

/// A path from the initial state.
#[derive(Default)]
pub struct Explanation {
    pub edges: Vec<Edge>,
    /// The edges from this one on repeat forever.
    pub loop_start: Option<usize>,
}

impl Explanation {
    fn end(&self) -> Node {
        self.edges.last().map_or(0, |edge| edge.target)
    }
}

/// A formula of states, with its truth at each node.
struct Labelled {
    truths: Vec<bool>,
    operator: Operator,
}

type Operand = Rc<Labelled>;

enum Operator {
    Atom,
    Not(Operand),
    /// "And" or "or".
    Junction([Operand; 2]),
    ExistsNext(Operand),
    /// With its goal.
    ExistsUntil(Operand),
    ExistsAlways(Operand),
}

impl Labelled {
    fn new(truths: impl Iterator<Item = bool>, operator: Operator) -> Operand {
        Rc::new(Self { truths: truths.collect(), operator })
    }

    fn at(&self, node: Node) -> bool {
        self.truths[node as usize]
    }
}

fn not(inner: &Operand) -> Operand {
    Labelled::new(inner.truths.iter().map(|truth| !truth), Operator::Not(inner.clone()))
}

fn and(left: &Operand, right: &Operand) -> Operand {
    let truths = left.truths.iter().zip(&right.truths).map(|(left, right)| *left && *right);
    Labelled::new(truths, Operator::Junction([left.clone(), right.clone()]))
}

fn or(left: &Operand, right: &Operand) -> Operand {
    let truths = left.truths.iter().zip(&right.truths).map(|(left, right)| *left || *right);
    Labelled::new(truths, Operator::Junction([left.clone(), right.clone()]))
}

impl<'a> Ctl<'a> {
    /// The search must have kept all edges, and met no step that fails.
    pub fn new(interpreter: &'a Interpreter<'a>, explored: &'a Explored, marks: Vec<Vec<Mark>>) -> Self {
        Self { interpreter, explored, reversed: explored.graph.reversed(), marks }
    }

    /// Why a formula is false of the network, or `Some(None)` if it is true. Nothing if it is not CTL.
    pub fn refute(&self, formula: &Temporal) -> Option<Option<Explanation>> {
        let labelled = self.label(&formula.before_start())?;
        Some((!labelled.at(0)).then(|| {
            let mut explanation = Explanation::default();
            self.explain(&labelled, &mut explanation);
            explanation
        }))
    }

    fn label(&self, formula: &Temporal) -> Option<Operand> {
        Some(match formula {
            Temporal::Atom(condition) => {
                Labelled::new(self.explored.map(|state| self.interpreter.holds(condition, state)), Operator::Atom)
            }
            Temporal::And(sides) => and(&self.label(&sides[0])?, &self.label(&sides[1])?),
            Temporal::Or(sides) => or(&self.label(&sides[0])?, &self.label(&sides[1])?),
            Temporal::Exists(path) => self.label_exists(path)?,
            Temporal::All(path) => not(&self.label_exists(&!(**path).clone())?),
            _ => return None,
        })
    }

    fn label_exists(&self, path: &Temporal) -> Option<Operand> {
        Some(match path {
            Temporal::Next(inner) => self.exists_next(self.label(inner)?),
            Temporal::Eventually(goal) => self.exists_until(|_| true, self.label(goal)?),
            Temporal::Always(kept) => self.exists_always(self.label(kept)?),
            Temporal::Until(sides) => {
                let meanwhile = self.label(&sides[0])?;
                self.exists_until(|node| meanwhile.at(node), self.label(&sides[1])?)
            }
            Temporal::Not(until) => {
                let Temporal::Until(sides) = &**until else { return None };
                let (broken, unmet) = (not(&self.label(&sides[0])?), not(&self.label(&sides[1])?));
                or(&self.exists_until(|node| unmet.at(node), and(&broken, &unmet)), &self.exists_always(unmet.clone()))
            }
            _ => return None,
        })
    }

    fn exists_next(&self, inner: Operand) -> Operand {
        let graph = &self.explored.graph;
        let truths = graph.nodes().map(|node| graph.edges(node).iter().any(|edge| inner.at(edge.target)));
        Labelled::new(truths, Operator::ExistsNext(inner.clone()))
    }

    fn exists_until(&self, meanwhile: impl Fn(Node) -> bool, goal: Operand) -> Operand {
        let distances = self.reversed.distances(|node| goal.at(node), meanwhile);
        Labelled::new(distances.iter().map(Option::is_some), Operator::ExistsUntil(goal))
    }

    fn exists_always(&self, kept: Operand) -> Operand {
        let loops = self.loops_within(&kept);
        let distances = self.reversed.distances(|node| loops.contains(node), |node| kept.at(node));
        Labelled::new(distances.iter().map(Option::is_some), Operator::ExistsAlways(kept))
    }

    fn loops_within(&self, kept: &Labelled) -> FairComponents<'_> {
        FairComponents::new(&self.explored.graph, &self.marks, |node| kept.at(node))
    }

    /// Adds what a path can show of why the formula has its truth at the explanation's end.
    fn explain(&self, formula: &Labelled, so_far: &mut Explanation) {
        let (graph, here, length) = (&self.explored.graph, so_far.end(), so_far.edges.len());
        let mut walk_to = |is_goal: &dyn Fn(Node) -> bool| {
            if !is_goal(here) {
                let path = graph.shortest_path(here, |edge| formula.at(edge.target), |edge| is_goal(edge.target));
                so_far.edges.extend(path.unwrap_or_default());
            }
        };
        match &formula.operator {
            Operator::Atom => {}
            Operator::Not(inner) => self.explain(inner, so_far),
            Operator::Junction(sides) => {
                for side in sides.iter().filter(|side| side.at(here) == formula.at(here)) {
                    if so_far.edges.len() == length {
                        self.explain(side, so_far);
                    }
                }
            }
            _ if !formula.at(here) => {}
            Operator::ExistsNext(inner) => {
                so_far.edges.extend(graph.edges(here).iter().find(|edge| inner.at(edge.target)));
                self.explain(inner, so_far);
            }
            Operator::ExistsUntil(goal) => {
                walk_to(&|node| goal.at(node));
                self.explain(goal, so_far);
            }
            Operator::ExistsAlways(kept) => {
                let loops = self.loops_within(kept);
                walk_to(&|node| loops.contains(node));
                so_far.loop_start = Some(so_far.edges.len());
                so_far.edges.extend(loops.loop_from(so_far.end()));
            }
        }
    }
}
