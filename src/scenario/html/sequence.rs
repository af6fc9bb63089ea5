//! A sequence diagram as SVG: its heads, which stay in view, and its rows.

use std::fmt::Write;

use super::{escaped, shortened, width_of};
use crate::scenario::Row;

const ROW_HEIGHT: f64 = 30.0;
const MARGIN: f64 = 30.0;
const MAX_COLUMNS: usize = 38;

/// Each row may have the step from which on it is shown. `cast` are the participants to draw.
pub fn draw(
    participants: &[String],
    shown_participants: &[usize],
    rows: &[(Option<usize>, &Row)],
    loop_start: Option<usize>,
) -> String {
    let column = |participant: &usize| shown_participants.iter().position(|other| other == participant);
    let names: Vec<String> = shown_participants.iter().map(|at| shortened(&participants[*at], 24)).collect();
    let axes = axes(&names, rows, &column);
    let width = axes[names.len()] + MARGIN;
    let (mut body, mut y, mut frames, mut loop_top) = (String::new(), 8.0, Vec::new(), None);
    for (position, (step, row)) in rows.iter().enumerate() {
        let shown = step.map(|step| format!(r#" data-step="{step}""#)).unwrap_or_default();
        loop_top = loop_top.or((loop_start.is_some() && *step >= loop_start).then_some(y));
        let inset = 4.0 + 6.0 * frames.len().min(8) as f64;
        match row {
            Row::Arrow { key, from, to, label, dashed } => {
                let Some((from, to)) = column(from).zip(column(to)).map(|(from, to)| (axes[from], axes[to])) else {
                    continue;
                };
                let (path, class, x) = if from == to {
                    (format!("M{from:.0} {:.0}h24v14h-24", y + 8.0), "inner", from + 30.0)
                } else {
                    // The middle of a long arrow may be out of view, so its label stays near its head.
                    let reach = width_of(&shortened(label, MAX_COLUMNS)) / 2.0 + 2.0 * MARGIN;
                    (format!("M{from:.0} {:.0}H{to:.0}", y + 22.0), "", from.midpoint(to).clamp(to - reach, to + reach))
                };
                let (key, dashed) = (
                    key.map(|key| format!(r#" data-key="{key}""#)).unwrap_or_default(),
                    if *dashed { " dashed" } else { "" },
                );
                let text = format!(
                    r#"<text class="{class}" x="{x:.0}" y="{:.0}">{}</text>"#,
                    y + 17.0,
                    escaped(&shortened(label, MAX_COLUMNS))
                );
                let _ = write!(
                    body,
                    "\n<g class=\"edge{dashed}\"{key}{shown}><title>{}</title><path d=\"{path}\"/>{text}</g>",
                    escaped(label)
                );
            }
            Row::State { on, label } => {
                let (Some(at), text) = (column(on), shortened(label, 24)) else { continue };
                // The states of one step share a row.
                let shares = position > 0
                    && matches!(rows[position - 1], (before, Row::State { .. }) if before == *step)
                    && y > ROW_HEIGHT;
                y -= if shares { ROW_HEIGHT } else { 0.0 };
                let (x, half) = (axes[at], width_of(&text) / 2.0 + 6.0);
                let tag = format!(
                    r#"<rect x="{:.0}" y="{:.0}" width="{:.0}" height="18" rx="9"/>"#,
                    x - half,
                    y + 6.0,
                    2.0 * half
                );
                let _ = write!(
                    body,
                    "\n<g class=\"tag\"{shown}><title>{}</title>{tag}<text x=\"{x:.0}\" y=\"{:.0}\">{}</text></g>",
                    escaped(label),
                    y + 19.0,
                    escaped(&text)
                );
            }
            Row::Frame { key, label } | Row::Separator { key, label } => {
                let line = matches!(row, Row::Separator { .. }).then(|| {
                    format!(
                        r#"<line x1="{:.0}" x2="{:.0}" y1="{y:.0}" y2="{y:.0}"/>"#,
                        inset - 6.0,
                        width - inset + 6.0,
                        y = y + 6.0
                    )
                });
                frames.extend(line.is_none().then_some(y + 6.0));
                let text = format!(
                    r#"<text class="inner" x="{:.0}" y="{:.0}">{}</text>"#,
                    inset + 6.0,
                    y + 21.0,
                    escaped(&shortened(label, 70))
                );
                let _ = write!(
                    body,
                    "\n<g class=\"edge operand\" data-key=\"{key}\">{}{text}</g>",
                    line.unwrap_or_default()
                );
            }
            Row::End => {
                let (top, inset) = (frames.pop().unwrap_or(y), 4.0 + 6.0 * frames.len().min(8) as f64);
                let _ = write!(
                    body,
                    r#"<rect class="frame" x="{inset:.0}" y="{top:.0}" width="{:.0}" height="{:.0}"/>"#,
                    width - 2.0 * inset,
                    y + 8.0 - top
                );
                y -= ROW_HEIGHT - 10.0;
            }
        }
        y += ROW_HEIGHT;
    }
    if let Some(step) = loop_start {
        let top = loop_top.unwrap_or(y) + 2.0;
        y += ROW_HEIGHT;
        let frame =
            format!(r#"<rect class="frame" x="4" y="{top:.0}" width="{:.0}" height="{:.0}"/>"#, width - 8.0, y - top);
        let _ = write!(
            body,
            r#"<g class="edge" data-step="{step}">{frame}<text class="inner" x="10" y="{:.0}">↻ repeats forever</text></g>"#,
            y - 8.0
        );
    }
    let (mut heads, mut lines, height) = (String::new(), String::new(), y + 12.0);
    for (name, x) in names.iter().zip(&axes) {
        let half = width_of(name) * 0.55 + 8.0;
        let _ = write!(
            heads,
            r#"<rect class="body" x="{:.0}" y="3" width="{:.0}" height="26"/><text class="name" x="{x:.0}" y="20">{}</text>"#,
            x - half,
            2.0 * half,
            escaped(name)
        );
        let _ = write!(lines, r#"<line class="lifeline" x1="{x:.0}" x2="{x:.0}" y2="{height:.0}"/>"#);
    }
    format!(
        r#"<svg class="heads" width="{width:.0}" height="30">{heads}</svg><svg width="{width:.0}" height="{height:.0}">{lines}{body}</svg>"#
    )
}

/// Where each lifeline is, and last where the diagram ends. Each gap is as wide as its labels need.
fn axes(names: &[String], rows: &[(Option<usize>, &Row)], column: &impl Fn(&usize) -> Option<usize>) -> Vec<f64> {
    let mut halves: Vec<f64> = names.iter().map(|name| width_of(name) * 0.55 + 14.0).collect();
    let mut gaps = vec![0.0_f64; names.len()];
    for (_, row) in rows {
        match row {
            Row::State { on, label } => column(on)
                .into_iter()
                .for_each(|at| halves[at] = halves[at].max(width_of(&shortened(label, 24)) / 2.0 + 10.0)),
            Row::Arrow { from, to, label, .. } => {
                let Some((from, to)) = column(from).zip(column(to)) else { continue };
                let spanned = from.min(to)..from.max(to).max(from.min(to) + 1);
                let share = (width_of(&shortened(label, MAX_COLUMNS)) * 0.9 + if from == to { 36.0 } else { 20.0 })
                    / spanned.len() as f64;
                gaps[spanned].iter_mut().for_each(|gap| *gap = gap.max(share));
            }
            _ => {}
        }
    }
    let widths = gaps.iter().enumerate().map(|(at, gap)| gap.max(halves[at] + halves.get(at + 1).unwrap_or(&0.0)));
    std::iter::once(MARGIN + halves.first().unwrap_or(&0.0))
        .chain(widths)
        .scan(0.0, |x, gap| Some((*x += gap, *x).1))
        .collect()
}
