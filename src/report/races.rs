//! A chart's races in its own terms. The types are the JSON format, and the library's interface.
//!
//! Text tells each cause once: the message that can come early, what it overtakes, and what would stop that. Races are
//! found with every arrow asynchronous. Causes that do no harm among calls and replies, as most arrows are, share one line.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::advice::listed;
use super::chart::{MAX_SHOWN, along, notes};
use super::text::passage;
use super::{Line, Passage};
use crate::chart::{self, Cause, Chart, Remedy};
use crate::diagnostic::Source;
use crate::export::drawio::Mark;
use crate::model::interaction::{End, MessageKind};

/// Of the events that one cause overtakes, so many are told.
const MAX_OVERTAKEN: usize = 3;

/// The races of a chart or a sequence diagram.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Races {
    /// The first 1,000.
    pub races: Vec<Race>,
    /// How many there are.
    pub count: usize,
    /// Why there may be more.
    pub bounded: Option<String>,
    /// Each of `races` is in exactly one.
    pub causes: Vec<RaceCause>,
    #[serde(skip)]
    passages: Vec<(String, Passage)>,
    /// For each cause.
    #[serde(skip)]
    pub(crate) explanations: Vec<Passage>,
    #[serde(skip)]
    pub(crate) marks: Vec<Mark>,
}

/// Two events of one process, which are drawn in an order that nothing enforces.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Race {
    /// The name of the process.
    pub process: String,
    /// The label of the message that is drawn first.
    pub first: String,
    /// The label of the message that can arrive before that.
    pub second: String,
    /// Why it can.
    pub why: String,
    /// Where the two events are.
    pub sources: [Source; 2],
    /// The charts and operands that lead to it.
    pub path: Vec<String>,
    /// The author's notes on the two messages.
    pub notes: Vec<String>,
}

/// Races that one change would remove.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct RaceCause {
    /// Positions in [`Races::races`].
    pub races: Vec<usize>,
    /// The change, as a sentence.
    pub remedy: String,
    /// Whether it does no harm if the arrows that are drawn as calls and replies are such.
    #[serde(rename = "minor")]
    pub is_minor: bool,
}

impl Race {
    fn new(chart: &Chart, race: &chart::Race) -> Self {
        let [first, second] = [race.first, race.second].map(|(id, _)| &chart.model.messages[id]);
        Self {
            process: chart.model.name_of(second.to).into(),
            first: first.label.clone(),
            second: second.label.clone(),
            why: race.why.clone(),
            sources: [first.source_of(race.first.1).clone(), second.source_of(race.second.1).clone()],
            path: race.path.clone(),
            notes: [&first.notes[..], &second.notes].concat(),
        }
    }
}

impl Races {
    pub(crate) fn of(chart: &Chart) -> Self {
        let (model, found) = (chart.model, chart.races());
        let mut marks = Vec::new();
        for (cause, number) in found.causes.iter().zip(1..) {
            let messages = races_of(&found, cause).flat_map(|race| [race.first.0, race.second.0]).unique();
            marks.extend(messages.map(|id| Mark::on(&model.messages[id], number)));
        }
        let cause = |cause: &Cause| RaceCause {
            races: cause.races.clone(),
            remedy: remedy(chart, cause),
            is_minor: races_of(&found, cause).all(|race| is_minor(chart, race)),
        };
        let causes = found.causes.iter().map(cause).collect_vec();
        let passages = passages(chart, &found, &causes);
        Self {
            races: found.listed.iter().map(|race| Race::new(chart, race)).collect(),
            count: found.count,
            causes,
            passages,
            explanations: found.causes.iter().map(|cause| passage_of(chart, &found, cause)).collect(),
            marks,
            bounded: found.incomplete,
        }
    }

    pub(crate) fn text(&self) -> String {
        let mut out = format!("  {}\n", self.headline());
        out.extend(self.bounded.iter().map(|why| format!("  The search is not complete: {why}.\n")));
        self.passages.iter().for_each(|(number, one)| passage(one, number, &mut out));
        out
    }

    fn headline(&self) -> String {
        let causes = match self.causes.len() {
            1 => "1 cause".into(),
            count => format!("{count} causes"),
        };
        match self.count {
            0 => "no race".into(),
            1 => "1 race".into(),
            count if count > self.races.len() => format!("{count} races; the first {} have {causes}", self.races.len()),
            count => format!("{count} races, with {causes}"),
        }
    }
}

/// What text tells, each with its number. Of the calls that can come early at one lifeline, the first stands for all.
fn passages(chart: &Chart, found: &chart::Races, causes: &[RaceCause]) -> Vec<(String, Passage)> {
    let model = chart.model;
    let titles = |group: &[usize]| {
        listed(&group.iter().map(|at| model.title_of(found.causes[*at].early.0)).unique().collect_vec())
    };
    let (minor, major): (Vec<_>, Vec<_>) = (0..causes.len()).partition(|at| causes[*at].is_minor);
    let mut groups = IndexMap::<_, Vec<usize>>::new();
    for at in major {
        let early = &model.messages[found.causes[at].early.0];
        groups.entry((early.to, (early.kind == MessageKind::Asynchronous).then_some(at))).or_default().push(at);
    }
    let mut passages = Vec::new();
    for group in groups.values().take(MAX_SHOWN) {
        let mut lines = passage_of(chart, found, &found.causes[group[0]]).lines;
        lines.extend((group.len() > 1).then(|| Line::detail(format!("likewise {}", titles(&group[1..])), None)));
        passages.push((format!("{}.", group[0] + 1), lines.into()));
    }
    let mut add = |text| passages.push((String::new(), vec![Line::main(text, None)].into()));
    let untold: usize = groups.values().skip(MAX_SHOWN).map(Vec::len).sum();
    if untold > 0 {
        add(format!("and {untold} more causes, which --format json shows"));
    }
    if !minor.is_empty() {
        add(format!("these can come early, which does no harm among calls and replies: {}", titles(&minor)));
    }
    passages.extend(notes(model).filter(|_| !groups.is_empty()).map(|note| (String::new(), note)));
    passages
}

/// A call waits until its receiver has done its own work, and a caller takes its reply and nothing else. So what counts is
/// a message that overtakes a call or a signal from another lifeline. What comes from outside is drawn when it is due.
fn is_minor(chart: &Chart, race: &chart::Race) -> bool {
    let [first, early] = [race.first, race.second].map(|(id, _)| &chart.model.messages[id]);
    let is_own_work = race.first.1 == End::Send || first.from == first.to;
    let is_reply = first.kind == MessageKind::Return || early.kind == MessageKind::Return;
    early.kind != MessageKind::Asynchronous && (is_own_work || is_reply || early.from.is_none())
}

fn races_of<'a>(found: &'a chart::Races, cause: &'a Cause) -> impl Iterator<Item = &'a chart::Race> + Clone {
    cause.races.iter().map(|position| &found.listed[*position])
}

pub(super) fn passage_of(chart: &Chart, found: &chart::Races, cause: &Cause) -> Passage {
    let (model, races) = (chart.model, races_of(found, cause));
    let early = &model.messages[cause.early.0];
    let (title, sender, process) = (model.title_of(cause.early.0), model.name_of(early.from), model.name_of(early.to));
    let followers = match races.clone().map(|race| race.second).unique().count() - 1 {
        0 => String::new(),
        count => format!(", and {count} more after it,"),
    };
    let headline = format!("{title} from {sender}{followers} can reach {process} early:");
    let mut lines = vec![Line::main(headline, Some(early.source_of(End::Receive)))];

    let overtaken = races.clone().map(|race| race.first).unique().collect_vec();
    let (untold, told) = overtaken.split_at(overtaken.len().saturating_sub(MAX_OVERTAKEN));
    for (text, source) in told.iter().map(|event| chart.describe(*event)) {
        lines.push(Line::detail(format!("before {text}"), Some(&source)));
    }
    if !untold.is_empty() {
        lines.push(Line::detail(format!("and before {} more of its events", untold.len()), None));
    }
    let messages = told.iter().chain([&cause.early]).map(|(id, _)| &model.messages[*id]);
    lines.extend(messages.flat_map(|message| &message.notes).map(|note| Line::detail(format!("note: {note}"), None)));
    if let Some(race) = races.take_while(|race| race.second == cause.early).last() {
        lines.push(Line::detail(format!("because {}", race.why), None));
        lines.extend(along(&race.path));
    }
    lines.push(Line::detail(format!("remedy: {}", remedy(chart, cause)), None));
    lines.into()
}

fn remedy(chart: &Chart, cause: &Cause) -> String {
    let (model, early) = (chart.model, &chart.model.messages[cause.early.0]);
    let (sender, process) = (model.name_of(early.from), model.name_of(early.to));
    let [last, early] = [cause.last_overtaken, cause.early].map(|(id, _)| id.index() + 1);
    match cause.remedy {
        Remedy::AwaitExisting => format!("let {sender} receive message {last} before it sends message {early}"),
        Remedy::Acknowledge => format!(
            "add a message from {process} to {sender} after message {last}, and let {sender} wait for it before it sends message {early}"
        ),
        Remedy::AcceptAnyOrder => {
            format!("no added message can enforce this order; let {process} accept any, as a coregion says")
        }
    }
}
